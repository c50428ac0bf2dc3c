import type { UIMessage, UIMessageChunk } from 'ai';
import { EventSourceParserStream, type EventSourceMessage } from 'eventsource-parser/stream';
import { unreachable } from './error.ts';
import type { Schemas } from './types.ts';

/** The data parts that a turn adds to the AI SDK's own. */
type TurnData = { report: Schemas['TurnReport']; notice: Schemas['TurnNotice'] };

/** An answer's metadata, which comes with the end of its stream. */
type AnswerMetadata = Pick<Schemas['Message'], 'stopped' | 'usage'>;

export type TurnChunk = UIMessageChunk<AnswerMetadata, TurnData>;
export type AttacheUIMessage = UIMessage<AnswerMetadata, TurnData>;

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
