import type { Message, TurnChunk } from '#client';

export type ToolCall = Message['toolCalls'][number] & { id?: string; isRunning?: boolean };

/** An answer as far as it has been streamed. */
export interface Answer {
  id: string;
  text: string;
  toolCalls: ToolCall[];
}

export const NO_ANSWER: Answer = { id: '', text: '', toolCalls: [] };

export function withChunk(answer: Answer, chunk: TurnChunk): Answer {
  switch (chunk.type) {
    case 'start':
      return { ...answer, id: chunk.messageId ?? '' };
    case 'start-step':
      return { ...answer, text: answer.text && `${answer.text}\n\n` };
    case 'text-delta':
      return { ...answer, text: answer.text + chunk.delta };
    case 'tool-input-available':
    case 'tool-input-error': {
      const input = chunk.input as ToolCall['input'];
      const { toolCallId: id, toolName: name } = chunk;
      const call = { id, name, input, textOffset: answer.text.length, isError: false, isRunning: true };
      return { ...answer, toolCalls: [...answer.toolCalls, call] };
    }
    case 'tool-output-available':
      return withResult(answer, chunk.toolCallId, (chunk.output as { isError: boolean }).isError);
    case 'tool-output-error':
      return withResult(answer, chunk.toolCallId, true);
    default:
      return answer;
  }
}

function withResult(answer: Answer, id: string, isError: boolean): Answer {
  const toolCalls = answer.toolCalls.map((call) =>
    call.id === id ? { ...call, isError, isRunning: false } : call,
  );
  return { ...answer, toolCalls };
}

/** The answer in the order in which it was given: each step is some tool calls, and the text that followed them. */
export function stepsOf({ text, toolCalls }: Answer): { calls: ToolCall[]; text: string }[] {
  const starts = [...new Set([0, ...toolCalls.map(({ textOffset }) => textOffset)])].sort((a, b) => a - b);
  return starts.map((start, index) => ({
    calls: toolCalls.filter(({ textOffset }) => textOffset === start),
    text: text.slice(start, starts[index + 1]).trim(),
  }));
}
