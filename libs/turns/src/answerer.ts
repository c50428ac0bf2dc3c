import { Injectable } from '@nestjs/common';
import { isStepCount, streamText, toUIMessageChunk, type ModelMessage, type UIMessageChunk } from 'ai';
import { InjectSettings, log, type Settings } from '#common';
import { classifyFailure, ModelRegistry, type Model } from '#models';
import { formatParts, type Prompt } from '#prompt';
import type { Outcome } from './leases.ts';
import { notice, noticeOfError, type Notice } from './notices.ts';
import type { PreparedPrompt } from './prompts.ts';
import { Toolbox } from './tools/toolbox.ts';
import { ToolUse } from './tools/tool-use.ts';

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
    const prompt = prepared.render();
    const toolUse = new ToolUse(
      this.toolbox,
      { conversationId, settings: prepared.settings, signal },
      {
        chars: prepared.toolRoom,
        picturesSent: prompt.pictures,
      },
    );
    const rounds = [''];
    let failure: Notice | undefined;
    const fail = (error: unknown) => {
      log.warn({ model: model.name, status: classifyFailure(error).status }, 'a model call failed');
      failure ??= noticeOfError(error, {
        firstCall: toolUse.calls.length === 0,
        carriedPictures: prompt.pictures.count > 0,
      });
    };

    try {
      for await (const part of this.call(question, prompt, toolUse)) {
        if (part.type === 'text-delta') rounds.push(String(rounds.pop()) + part.text);
        if (part.type === 'finish-step') rounds.push('');
        if (part.type === 'tool-error')
          toolUse.calls.push({ name: part.toolName, input: part.input, isError: true });
        if (part.type === 'error') fail(part.error);
        else if (part.type === 'abort') throw new Error('Stopped, or silent for too long');
        else {
          const chunk = toUIMessageChunk(part, { sendStart: false, sendFinish: false });
          if (chunk) write(chunk);
        }
      }
    } catch (error) {
      if (!signal.aborted) fail(error);
    }

    const text = rounds.filter((said) => said.trim()).join('\n\n');
    if (!text && !signal.aborted) failure ??= notice('model_error', 'The model gave no answer. Try again.');
    const answer = { id: answerId, role: 'assistant', text, toolCalls: toolUse.calls } as const;
    return { answer: text || toolUse.calls.length > 0 ? answer : undefined, notice: failure };
  }

  private call({ model, prepared, signal }: Question, prompt: Prompt, toolUse: ToolUse) {
    const silenceMs = this.settings.MODEL_SILENCE_S * 1000;
    return streamText({
      model: this.models.languageModel(model),
      ...toRequest(prompt),
      tools: toolUse.toolSet(),
      // Each result is sized to the room that those before it left.
      toolCallConcurrency: 1,
      stopWhen: isStepCount(MOST_ROUNDS),
      prepareStep: ({ stepNumber, responseMessages }) => {
        if (stepNumber === 0) return undefined;
        const { instructions, messages } = toRequest(prepared.render(toolUse.chars));
        const toolChoice = stepNumber === MOST_ROUNDS - 1 ? 'none' : undefined;
        return { instructions, messages: [...messages, ...responseMessages], toolChoice };
      },
      // Anthropic caches a prompt only when asked to.
      providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } },
      timeout: { firstChunkMs: silenceMs, chunkMs: silenceMs },
      abortSignal: signal,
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
