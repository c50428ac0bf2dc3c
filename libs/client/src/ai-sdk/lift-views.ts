import type { FilePart, ModelMessage } from 'ai';

/** Chat Completions would get a tool result's picture as base64 text. Every provider takes it in a user message. */
export function liftViews(message: ModelMessage): ModelMessage[] {
  if (message.role !== 'tool') return [message];
  const pictures: FilePart[] = [];
  const content = message.content.map((result) => {
    if (result.type !== 'tool-result' || result.toolName !== 'resource_view') return result;
    if (result.output.type !== 'content') return result;
    let value = '';
    for (const part of result.output.value) {
      if ('text' in part) value += part.text;
      else pictures.push(part as FilePart);
    }
    return { ...result, output: { type: 'text' as const, value } };
  });
  return [
    { ...message, content },
    ...(pictures.length > 0 ? [{ role: 'user' as const, content: pictures }] : []),
  ];
}
