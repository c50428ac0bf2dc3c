import type { LanguageModelMiddleware } from 'ai';
import type { SdkMessage } from '../model.ts';

type UserPart = Extract<SdkMessage, { role: 'user' }>['content'][number];
type Output = Extract<
  Extract<SdkMessage, { role: 'tool' }>['content'][number],
  { type: 'tool-result' }
>['output'];

const text = (words: string) => ({ type: 'text' as const, text: words });

/**
 * For servers that cannot be told to use no more tools. Ollama ignores `tool_choice`, and for Bedrock's Converse
 * the SDK would remove every tool result. So the last call of a turn has no tools, and the results as plain text.
 */
export const toolsAsText: LanguageModelMiddleware = {
  transformParams: ({ params }) =>
    Promise.resolve(
      params.toolChoice?.type === 'none'
        ? { ...params, tools: undefined, toolChoice: undefined, prompt: params.prompt.map(asText) }
        : params,
    ),
};

function asText(message: SdkMessage): SdkMessage {
  if (message.role === 'assistant') {
    const content = message.content.map((part) =>
      part.type === 'tool-call' ? text(`[Called ${part.toolName} with ${JSON.stringify(part.input)}]`) : part,
    );
    return { ...message, content };
  }
  if (message.role !== 'tool') return message;
  const content = message.content.flatMap((part) =>
    part.type === 'tool-result' ? [text(`[The result of ${part.toolName}:]`), ...partsOf(part.output)] : [],
  );
  return { role: 'user', content };
}

function partsOf(output: Output): UserPart[] {
  if (output.type === 'content') return output.value.filter((part) => part.type !== 'custom');
  if (output.type === 'execution-denied') return [];
  return [text(typeof output.value === 'string' ? output.value : JSON.stringify(output.value))];
}
