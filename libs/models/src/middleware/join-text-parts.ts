import type { LanguageModelMiddleware } from 'ai';
import type { SdkMessage } from '../model.ts';

/** Ollama makes a message of each part, and could then drop a file while it keeps the question about it. */
export const joinTextParts: LanguageModelMiddleware = {
  transformParams: ({ params }) => Promise.resolve({ ...params, prompt: params.prompt.map(joined) }),
};

function joined(message: SdkMessage): SdkMessage {
  if (message.role !== 'user') return message;
  const content: typeof message.content = [];
  for (const part of message.content) {
    const last = content.at(-1);
    if (last?.type === 'text' && part.type === 'text') last.text += `\n${part.text}`;
    else content.push({ ...part });
  }
  return { ...message, content };
}
