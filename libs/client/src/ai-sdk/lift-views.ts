import type { FilePart, ModelMessage } from 'ai';

/** Whoever serves them, these models refuse a user message right after a tool's. */
const MISTRAL_FAMILY = /(?:mi|mini|magi|code|dev)stral|[mp]ixtral/i;
const INTERJECTION: ModelMessage = { role: 'assistant', content: 'I will look at the pictures.' };

/** Chat Completions would get a tool result's picture as base64 text. Every provider takes it in a user message. */
export function liftViews(message: ModelMessage, modelId: string): ModelMessage[] {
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
  if (pictures.length === 0) return [{ ...message, content }];
  const between = MISTRAL_FAMILY.test(modelId) ? [INTERJECTION] : [];
  return [{ ...message, content }, ...between, { role: 'user', content: pictures }];
}
