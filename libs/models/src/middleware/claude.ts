import type { LanguageModelMiddleware } from 'ai';
import type { SdkCall } from '../model.ts';
import { cacheKeyOf } from '../providers/connection.ts';
import { providerOptions } from './provider-options.ts';

const FIRST_VERSION_WITH_BOUND_THINKING = 5.1;
const cacheControl = { type: 'ephemeral' };

/**
 * Newer Claude models bind each thinking block to everything before it, and refuse the request when that has
 * changed. History does change when it shrinks between tool calls, so they are asked to drop such blocks instead.
 */
export function dropStaleThinking(modelId: string): LanguageModelMiddleware {
  const [, major, minor = 0] = /claude-(?:[a-z]+-)?(\d+)(?:[-.](\d)(?!\d))?/.exec(modelId) ?? [];
  // A gateway's own name for a model tells no version, so there the option goes only along with thinking.
  const isBound = (call: SdkCall) =>
    major ? Number(`${major}.${minor}`) >= FIRST_VERSION_WITH_BOUND_THINKING : holdsThinking(call);
  return providerOptions('anthropic', (call) =>
    isBound(call) ? { thinking: { blockBinding: { prefixMismatchBehavior: 'drop_block' } } } : {},
  );
}

function holdsThinking({ prompt }: SdkCall): boolean {
  return prompt.some(
    ({ role, content }) => role === 'assistant' && content.some(({ type }) => type === 'reasoning'),
  );
}

/** Claude caches a prompt only when asked to. Anthropic's own API finds the end of the prompt by itself. */
export const cacheWholePrompt = providerOptions('anthropic', (call) =>
  cacheKeyOf(call) ? { cacheControl } : {},
);

/** On Bedrock and Vertex, the end of what is to be cached is marked on a message. */
export const cacheUpToLastMessage: LanguageModelMiddleware = {
  transformParams: ({ params }) => {
    const last = params.prompt.at(-1);
    if (!last || !cacheKeyOf(params)) return Promise.resolve(params);
    const marked = { ...last, providerOptions: { ...last.providerOptions, anthropic: { cacheControl } } };
    return Promise.resolve({ ...params, prompt: params.prompt.with(-1, marked) });
  },
};
