import { Injectable } from '@nestjs/common';
import { InjectSettings, Metrics } from '#common';
import { Messages, MessagesRepository, type Usage } from '#conversations';
import { ModelRegistry, type Abilities, type Model } from '#models';
import type { FileReport } from '#prompt';
import type { Settings } from '#settings';
import { Toolbox } from '#tools';
import { TurnContext } from '../context/turn-context.ts';
import { Prompts } from '../prompts.ts';
import { answerIn } from '../stream/chunks.ts';
import type { StreamWriter } from '../stream/stream-writer.ts';
import type { Outcome } from '../turn-end.ts';
import type { StartedTurn } from '../turn-start.ts';
import { contextSmall, messageTooLong, noticeOf, picturesNotSeen, type Notice } from './notices.ts';
import { Rounds } from './rounds.ts';
import { ToolUse } from './tool-use.ts';

/** A context up to this size holds only a few pages. */
const SMALL_CONTEXT_TOKENS = 8192;
const FINISH_REASONS = { answer: 'stop', length: 'length', filter: 'content-filter' } as const;

/** Has the model answer a turn: plans the prompt, calls the model, and says what came of it. */
@Injectable()
export class Answerer {
  constructor(
    private readonly models: ModelRegistry,
    private readonly prompts: Prompts,
    private readonly history: Messages,
    private readonly messages: MessagesRepository,
    private readonly toolbox: Toolbox,
    private readonly metrics: Metrics,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async answer(turn: StartedTurn, stream: StreamWriter, signal: AbortSignal): Promise<Outcome> {
    const { id, conversationId, model, files, isRegenerate } = turn;
    const settings = await this.prompts.settingsFor(turn.caller);
    if (!settings.model.sees && files.some(({ pixels }) => pixels)) return { notice: picturesNotSeen(turn) };

    await this.models.load(model, signal);
    const abilities = await this.models.abilities(model);
    const entries = await this.prompts.withChoices(
      await this.history.summaries(conversationId),
      settings,
      signal,
    );
    const context = await TurnContext.of(
      await this.prompts.preparer(entries, signal),
      settings,
      await this.prompts.tokenLimitFor(turn.caller),
    );
    // Any other server is left to judge for itself, as the estimate may be too high.
    if (!context.fits && abilities.truncatesSilently) return { notice: messageTooLong() };

    let report: FileReport[] = [];
    const tellReport = async () => {
      ({ report } = context.prompt);
      await this.messages.keepReport(id, report);
      // A part with the same id takes the place of the earlier one.
      stream.write({ type: 'data-report', id: 'report', data: { messageId: id, report } });
    };
    await tellReport();

    const rounds = new Rounds(this.models, {
      conversationId,
      model,
      context,
      toolUse: new ToolUse(this.toolbox, { conversationId, signal }, context),
      silenceMs: this.settings.MODEL_SILENCE_S * 1000,
      signal,
      write: (chunk) => stream.write(chunk),
      onNewPrompt: tellReport,
    });
    const ending = await rounds.run().finally(() => this.count(model, rounds.usage));

    const hasText = Boolean(answerIn(stream.chunks)?.text);
    const carriedPictures = context.prompt.pictures.count > 0;
    const own = report.filter(({ resourceId }) => files.some((file) => file.resourceId === resourceId));
    return {
      notice:
        noticeOf(ending, { hasText, carriedPictures, isRegenerate }) ??
        (hasText ? smallContextNotice(abilities, own) : undefined),
      stopped: ending.by === 'signal',
      usage: rounds.usage,
      finishReason: (FINISH_REASONS as Partial<Record<string, Outcome['finishReason']>>)[ending.by],
    };
  }

  private count({ name }: Model, usage: Usage | null): void {
    if (!usage) return;
    this.metrics.modelTokens.inc({ model: name, direction: 'input' }, usage.inputTokens);
    this.metrics.modelTokens.inc({ model: name, direction: 'output' }, usage.outputTokens);
  }
}

/** Ollama's default context is a small part of what its models can take, and few who run it know that. */
function smallContextNotice(
  { truncatesSilently, contextTokens = Infinity }: Abilities,
  report: FileReport[],
): Notice | undefined {
  const isCut = report.some(({ truncated, pagesNotShown }) => truncated || pagesNotShown.length > 0);
  return truncatesSilently && contextTokens <= SMALL_CONTEXT_TOKENS && isCut
    ? contextSmall(contextTokens)
    : undefined;
}
