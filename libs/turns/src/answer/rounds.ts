import { streamText, toUIMessageChunk, type FinishReason, type LanguageModelUsage } from 'ai';
import { log } from '#common';
import type { Usage } from '#conversations';
import { askToCache, classifyFailure, type Failure, type Model, type ModelRegistry } from '#models';
import { LEAST_CONTEXT_TOKENS } from '#settings';
import type { TurnContext } from '../context/turn-context.ts';
import type { Chunk } from '../stream/chunks.ts';
import type { ToolUse } from './tool-use.ts';

/** Model calls in one turn. The last may use no tool, so that it answers. */
const MOST_ROUNDS = 10;
/** Enough halvings to get from the largest context to the smallest. */
const MOST_RETRIES = 10;

/** What a provider may answer to a request's pictures. */
const REFUSALS: Failure['cause'][] = ['refused', 'too_large', 'no_images', 'filtered'];

/** Why the model's part of a turn ended. */
export type Ending =
  | { by: 'answer' | 'signal' | 'silence' | 'length' | 'filter' | 'too_many_rounds' }
  | { by: 'failure'; failure: Failure; isFirstRound: boolean };

export interface Question {
  conversationId: string;
  model: Model;
  context: TurnContext;
  toolUse: ToolUse;
  silenceMs: number;
  signal: AbortSignal;
  write: (chunk: Chunk) => void;
  /** Runs when the prompt has been planned anew, before it is sent. */
  onNewPrompt: () => Promise<void>;
}

/** Calls the model for one turn, round after round while it uses tools, and passes on what it says. */
export class Rounds {
  /** Over all rounds. Null until the provider tells. */
  usage: Usage | null = null;
  private round = 1;
  private retries = 0;
  /** Whether the user has seen anything of this round. If so, it cannot be made again. */
  private hasBegun = false;
  private fellSilent = false;

  constructor(
    private readonly models: ModelRegistry,
    private readonly question: Question,
  ) {}

  async run(): Promise<Ending> {
    const { model, signal } = this.question;
    for (;;) {
      try {
        const ending = await this.runRound();
        if (ending) return ending;
        this.round++;
      } catch (error) {
        if (signal.aborted) return { by: 'signal' };
        const failure = classifyFailure(error);
        const { cause, status, code } = failure;
        log.warn(
          { model: model.name, cause: this.fellSilent ? 'silence' : cause, status, code },
          'a model call failed',
        );
        if (this.fellSilent) return { by: 'silence' };
        if (!(await this.mend(failure))) return { by: 'failure', failure, isFirstRound: this.round === 1 };
        await this.question.onNewPrompt();
      }
    }
  }

  /** Gives undefined when the model has called tools and another round follows. */
  private async runRound(): Promise<Ending | undefined> {
    const { conversationId, model, context, toolUse, signal, silenceMs, write } = this.question;
    const isLast = toolUse.isSpent || this.round === MOST_ROUNDS;
    this.hasBegun = false;

    // The SDK's own time-outs start only once the provider has begun to answer, so the silence is timed here.
    const hangUp = new AbortController();
    const silence = setTimeout(() => {
      this.fellSilent = !toolUse.isRunning;
      if (this.fellSilent) hangUp.abort();
    }, silenceMs);
    using atEnd = new DisposableStack();
    atEnd.defer(() => clearTimeout(silence));
    atEnd.defer(() => hangUp.abort());

    const result = streamText({
      model: this.models.languageModel(model),
      ...context.request(),
      tools: toolUse.toolSet(),
      toolChoice: isLast ? 'none' : undefined,
      // Each result is sized to what those before it have left.
      toolCallConcurrency: 1,
      providerOptions: askToCache(conversationId),
      abortSignal: AbortSignal.any([signal, hangUp.signal]),
      // Errors arrive in the stream too. The default would print them, with the request.
      onError: () => undefined,
    });

    let finishReason: FinishReason = 'error';
    let calledTools = false;
    for await (const part of result.stream) {
      if (part.type === 'error') throw part.error;
      if (part.type === 'abort') throw new Error('The call was given up');
      silence.refresh();
      calledTools ||= part.type === 'tool-call';
      this.hasBegun ||= part.type === 'text-delta' || part.type === 'tool-input-start' || calledTools;
      if (part.type === 'finish-step') {
        // A stream that just stops has no reason of the provider's.
        finishReason = part.finishReason === 'other' && !part.rawFinishReason ? 'error' : part.finishReason;
        this.count(part.usage);
      }
      const chunk = toUIMessageChunk(part, { sendStart: false, sendFinish: false });
      if (chunk && chunk.type !== 'custom') write(chunk);
    }

    if (finishReason === 'error') throw new Error('The stream ended before the answer did');
    if (finishReason === 'length') return { by: 'length' };
    if (finishReason === 'content-filter') return { by: 'filter' };
    if (!calledTools) return { by: 'answer' };
    if (isLast) return { by: 'too_many_rounds' };
    context.add(await result.responseMessages);
    return undefined;
  }

  /** Changes the request so that the provider may take it. False when nothing can be done. */
  private async mend({ cause, contextTokens }: Failure): Promise<boolean> {
    const { model, context } = this.question;
    if (this.hasBegun || this.retries++ === MOST_RETRIES) return false;
    if (cause === 'stale_thinking') return context.dropReasoning();
    if (cause === 'no_tools') {
      this.models.learn(model, { tools: false });
      return context.dropTools();
    }
    if (REFUSALS.includes(cause) && (await context.dropFigures())) return true;
    // One file that a filter objects to must not fail every later turn of its chat.
    if (cause === 'filtered') return context.dropEarlierFiles();
    const stated = contextTokens && contextTokens >= LEAST_CONTEXT_TOKENS ? contextTokens : undefined;
    if (stated) this.models.learn(model, { contextTokens: stated });
    const isTextTooLarge = cause === 'too_large' && context.prompt.pictures.count === 0;
    return (cause === 'overflow' || isTextTooLarge) && context.shrink(stated);
  }

  private count({ inputTokens, outputTokens }: LanguageModelUsage): void {
    if (inputTokens === undefined && outputTokens === undefined) return;
    this.usage = {
      inputTokens: (this.usage?.inputTokens ?? 0) + (inputTokens ?? 0),
      outputTokens: (this.usage?.outputTokens ?? 0) + (outputTokens ?? 0),
    };
  }
}
