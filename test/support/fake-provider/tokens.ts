import type { ModelRequest } from './wire.ts';

const PICTURE_TOKENS = 768;
/** A word of up to ten letters, up to three digits, a line break, or any other sign. */
const TOKEN = /[a-z]{1,10}|\d{1,3}|\n|\S/giu;

const count = (text: string) => text.match(TOKEN)?.length ?? 0;

/** The fake's own count, which shares nothing with the product's estimate. */
export function tokensOf({ system, text, toolResults, pictures, body }: ModelRequest): number {
  const tools = JSON.stringify(body.tools ?? body.toolConfig ?? '').replace(/\W+/g, ' ');
  return count([system, text, tools, ...toolResults].join('\n')) + pictures.length * PICTURE_TOKENS;
}

/** Ollama makes a message of each part, and silently drops messages from the front until the rest fits. */
export function truncateAsOllama(body: any, fits: (body: any) => boolean): any {
  const [system, ...rest] = body.messages.flatMap((message) =>
    Array.isArray(message.content)
      ? message.content.map((part) => ({ ...message, content: [part] }))
      : message,
  );
  const kept = () => ({ ...body, messages: [system, ...rest] });
  while (rest.length > 0 && !fits(kept())) rest.shift();
  return kept();
}
