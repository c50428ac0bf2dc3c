import type { UIMessage, UIMessageChunk } from 'ai';
import { EventSourceParserStream, type EventSourceMessage } from 'eventsource-parser/stream';
import { unreachable } from './error.ts';
import type { Schemas } from './types.ts';

/** The data parts that a turn adds to the AI SDK's own. */
type TurnData = { report: Schemas['TurnReport']; notice: Schemas['TurnNotice'] };

export type TurnChunk = UIMessageChunk<unknown, TurnData>;
export type AttacheUIMessage = UIMessage<unknown, TurnData>;

export function readTurn(body: Response['body']): ReadableStream<TurnChunk> {
  if (!body) throw unreachable();
  return body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .pipeThrough(
      new TransformStream<EventSourceMessage, TurnChunk>({
        transform({ data }, controller) {
          if (data !== '[DONE]') controller.enqueue(JSON.parse(data) as TurnChunk);
        },
      }),
    );
}
