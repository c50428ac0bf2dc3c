import { Injectable } from '@nestjs/common';
import { streamText, toUIMessageChunk, type ModelMessage, type UIMessageChunk } from 'ai';
import { InjectSettings, log } from '#common';
import { classifyFailure, ModelRegistry, type Model } from '#models';
import { formatParts, type Prompt } from '#prompt';
import type { Settings } from '#settings';
import { Toolbox } from '#tools';
import { notice, noticeOfError, type Notice, type Outcome } from './notices.ts';
import { OpenParts } from './open-parts.ts';
import type { PreparedPrompt } from './prompts.ts';
import { ToolUse } from './tool-use.ts';

/** Model calls in one turn. The last may use no tool, so that it answers. */
const MOST_ROUNDS = 10;

export type Write = (chunk: UIMessageChunk) => void;

interface Question {
  answerId: string;
  conversationId: string;
  model: Model;
  prepared: PreparedPrompt;
  signal: AbortSignal;
  write: Write;
}

/** Calls the model, round after round while it uses tools, and passes on what it says. */
@Injectable()
export class Answerer {
  constructor(
    private readonly models: ModelRegistry,
    private readonly toolbox: Toolbox,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async answer(question: Question): Promise<Outcome> {
    const { answerId, conversationId, model, prepared, signal, write } = question;
    const toolUse = new ToolUse(
      this.toolbox,
      { conversationId, settings: prepared.settings, signal },
      prepared,
    );
    const rounds = [''];
    const openParts = new OpenParts();
    let failure: Notice | undefined;

    try {
      for await (const part of this.parts(question, toolUse)) {
        if (part.type === 'error') throw part.error;
        if (part.type === 'text-delta') rounds.push(String(rounds.pop()) + part.text);
        if (part.type === 'finish-step') rounds.push('');
        if (part.type === 'tool-error')
          toolUse.calls.push({ name: part.toolName, input: part.input, isError: true });
        const chunk = toUIMessageChunk(part, { sendStart: false, sendFinish: false });
        if (!chunk || chunk.type === 'custom') continue;
        openParts.note(chunk);
        write(chunk);
      }
    } catch (error) {
      if (!signal.aborted) {
        log.warn({ model: model.name, status: classifyFailure(error).status }, 'a model call failed');
        const carriedPictures = prepared.prompt.pictures.count > 0;
        failure = noticeOfError(error, { firstCall: toolUse.calls.length === 0, carriedPictures });
      }
    }
    for (const end of openParts.ends()) write(end);

    const text = rounds.filter((said) => said.trim()).join('\n\n');
    if (!text && !signal.aborted) failure ??= notice('model_error', 'The model gave no answer. Try again.');
    const answer = { id: answerId, role: 'assistant', text, toolCalls: toolUse.calls } as const;
    return { answer: text || toolUse.calls.length > 0 ? answer : undefined, notice: failure };
  }

  /** The SDK's own time-outs start only once the provider has begun to answer, so the silence is timed here. */
  private async *parts(question: Question, toolUse: ToolUse) {
    const hangUp = new AbortController();
    const silence = setTimeout(() => {
      if (!toolUse.isRunning) hangUp.abort();
    }, this.settings.MODEL_SILENCE_S * 1000);
    try {
      for await (const part of this.call(
        question,
        toolUse,
        AbortSignal.any([question.signal, hangUp.signal]),
      )) {
        if (part.type === 'abort') throw new Error('Stopped, or silent for too long');
        silence.refresh();
        yield part;
      }
    } finally {
      clearTimeout(silence);
      hangUp.abort();
    }
  }

  private call({ model, prepared }: Question, toolUse: ToolUse, abortSignal: AbortSignal) {
    let isLastRound = false;
    return streamText({
      model: this.models.languageModel(model),
      ...toRequest(prepared.prompt),
      tools: toolUse.toolSet(),
      // Each result is sized to the room that those before it left.
      toolCallConcurrency: 1,
      stopWhen: () => isLastRound,
      prepareStep: ({ stepNumber, responseMessages }) => {
        if (stepNumber === 0) return undefined;
        isLastRound = toolUse.isSpent || stepNumber === MOST_ROUNDS - 1;
        const { instructions, messages } = toRequest(prepared.withRoomFor(toolUse.chars));
        const toolChoice = isLastRound ? 'none' : undefined;
        return { instructions, messages: [...messages, ...responseMessages], toolChoice };
      },
      // Anthropic caches a prompt only when asked to.
      providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } },
      abortSignal,
      // Errors arrive in the stream too. The default would print them, with the request.
      onError: () => undefined,
    }).stream;
  }
}

function toRequest({ instructions, messages }: Prompt): { instructions: string; messages: ModelMessage[] } {
  const alternating: { role: 'user' | 'assistant'; content: ReturnType<typeof formatParts<'ai-sdk'>> }[] = [];
  for (const { role, parts } of messages) {
    const content = formatParts('ai-sdk', parts);
    const last = alternating.at(-1);
    // A turn that failed leaves two user messages in a row, which many local models' templates refuse.
    if (last?.role === role) last.content.push(...content);
    else alternating.push({ role, content });
  }
  return { instructions, messages: alternating };
}
