import type { UIMessageChunk } from 'ai';
import { storable } from '#common';
import type { NewMessage, ToolCall } from '#conversations';

/** A piece of the AI SDK's UI message stream. */
export type Chunk = UIMessageChunk;

/** The answer that these chunks have shown. Undefined when they hold neither text nor a finished tool call. */
export function answerIn(chunks: readonly Chunk[]): NewMessage | undefined {
  let id: string | undefined;
  let earlierRounds = '';
  let round = '';
  const textSoFar = () => [earlierRounds, round].filter((said) => said.trim()).join('\n\n');
  const toolCalls: ToolCall[] = [];
  const running = new Map<string, Omit<ToolCall, 'isError'>>();

  for (const chunk of chunks) {
    if (chunk.type === 'start') id = chunk.messageId;
    else if (chunk.type === 'start-step') [earlierRounds, round] = [textSoFar(), ''];
    else if (chunk.type === 'text-delta') round += chunk.delta;
    else if (chunk.type === 'tool-input-available' || chunk.type === 'tool-input-error') {
      const textOffset = storable(textSoFar()).length;
      running.set(chunk.toolCallId, { name: chunk.toolName, input: chunk.input, textOffset });
    } else if (chunk.type === 'tool-output-available' || chunk.type === 'tool-output-error') {
      const call = running.get(chunk.toolCallId);
      const isError = chunk.type === 'tool-output-error' || (chunk.output as { isError: boolean }).isError;
      if (call) toolCalls.push({ ...call, isError });
    }
  }
  const text = textSoFar();
  return id && (text || toolCalls.length > 0) ? { id, role: 'assistant', text, toolCalls } : undefined;
}

/** The ends of the parts that have begun and not ended. `useChat` shows a part as streaming until its end comes. */
export function missingEnds(chunks: readonly Chunk[]): Chunk[] {
  const missing = new Map<string, Chunk>();
  for (const chunk of chunks) {
    if (chunk.type === 'text-start' || chunk.type === 'reasoning-start') {
      const type = chunk.type === 'text-start' ? 'text-end' : 'reasoning-end';
      missing.set(`${type} ${chunk.id}`, { type, id: chunk.id });
    } else if (chunk.type === 'text-end' || chunk.type === 'reasoning-end') {
      missing.delete(`${chunk.type} ${chunk.id}`);
    }
  }
  return [...missing.values()];
}
