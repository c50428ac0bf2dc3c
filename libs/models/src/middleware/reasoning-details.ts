import type { JSONValue, LanguageModelMiddleware } from 'ai';
import { z } from 'zod';
import type { SdkMessage, SdkModel } from '../model.ts';

type StreamPart =
  Awaited<ReturnType<SdkModel['doStream']>>['stream'] extends ReadableStream<infer Part> ? Part : never;
type Detail = Record<string, JSONValue>;

const chunkWithDetails = z.object({
  choices: z.array(
    z.object({ delta: z.object({ reasoning_details: z.array(z.record(z.string(), z.json())) }) }),
  ),
});
const PART_ID = 'reasoning-details';

/**
 * OpenRouter streams a model's signed reasoning as `reasoning_details`, and needs them back on the message that
 * called a tool: Gemini refuses the next request without them. They travel there in a reasoning part of their own.
 */
export const returnReasoningDetails: LanguageModelMiddleware = {
  transformParams: ({ params }) =>
    Promise.resolve({ ...params, includeRawChunks: true, prompt: params.prompt.map(withDetails) }),
  async wrapStream({ doStream }) {
    const result = await doStream();
    const details: Detail[] = [];
    const collect = new TransformStream<StreamPart, StreamPart>({
      transform(part, controller) {
        if (part.type === 'raw') {
          const pieces = chunkWithDetails.safeParse(part.rawValue).data?.choices[0]?.delta.reasoning_details;
          for (const piece of pieces ?? []) append(details, piece);
          return;
        }
        if (part.type === 'finish' && details.length > 0) {
          controller.enqueue({ type: 'reasoning-start', id: PART_ID });
          controller.enqueue({
            type: 'reasoning-end',
            id: PART_ID,
            providerMetadata: { openrouter: { details } },
          });
        }
        controller.enqueue(part);
      },
    });
    return { ...result, stream: result.stream.pipeThrough(collect) };
  },
};

/** The text of one block arrives in pieces, and its signature, which covers all of them, comes last. */
function append(details: Detail[], piece: Detail): void {
  const last = details.at(-1);
  const field = piece.type === 'reasoning.summary' ? 'summary' : 'text';
  const continues = last && last.type === piece.type && last.index === piece.index && !last.signature;
  if (!continues || piece.type === 'reasoning.encrypted') {
    details.push(piece);
    return;
  }
  const text = [last[field], piece[field]].filter((words) => typeof words === 'string').join('');
  const given = Object.entries(piece).filter(([, value]) => value !== null);
  Object.assign(last, Object.fromEntries(given), { [field]: text });
}

function withDetails(message: SdkMessage): SdkMessage {
  if (message.role !== 'assistant') return message;
  const details = message.content.map((part) => part.providerOptions?.openrouter?.details).find(Boolean);
  if (!details) return message;
  return {
    ...message,
    // The details hold the reasoning's text too.
    content: message.content.filter(({ type }) => type !== 'reasoning'),
    providerOptions: { ...message.providerOptions, openaiCompatible: { reasoning_details: details } },
  };
}
