import type { LanguageModelMiddleware } from 'ai';
import type { SdkMessage } from '../model.ts';

type UserPart = Extract<SdkMessage, { role: 'user' }>['content'][number];

/** Whoever serves them, these models refuse a user message right after a tool's. */
const MISTRAL_FAMILY = /(?:mi|mini|magi|code|dev)stral|[mp]ixtral/i;
const INTERJECTION: SdkMessage = {
  role: 'assistant',
  content: [{ type: 'text', text: 'I will look at the pictures.' }],
};

/**
 * Chat Completions takes only text in a tool result, and the SDK would write a picture there as base64 text.
 * This leaves the text in the result, and moves the pictures to a user message after it.
 */
export const moveToolPictures: LanguageModelMiddleware = {
  transformParams: ({ params, model }) => {
    const between = MISTRAL_FAMILY.test(model.modelId) ? [INTERJECTION] : [];
    return Promise.resolve({
      ...params,
      prompt: params.prompt.flatMap((message) => split(message, between)),
    });
  },
};

function split(message: SdkMessage, between: SdkMessage[]): SdkMessage[] {
  if (message.role !== 'tool') return [message];
  const pictures: UserPart[] = [];
  const content = message.content.map((result) => {
    if (result.type !== 'tool-result' || result.output.type !== 'content') return result;
    const parts = result.output.value;
    pictures.push(...parts.filter((part) => part.type === 'file'));
    const value = parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
    return { ...result, output: { type: 'text' as const, value } };
  });
  if (pictures.length === 0) return [{ ...message, content }];
  const label = { type: 'text' as const, text: '[The pictures of the tool results above, in order:]' };
  return [{ ...message, content }, ...between, { role: 'user', content: [label, ...pictures] }];
}
