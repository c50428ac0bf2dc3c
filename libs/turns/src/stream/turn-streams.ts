import { Injectable } from '@nestjs/common';
import { createUIMessageStream } from 'ai';
import { Publisher, Subscriber } from '#common';
import { LeasesRepository, type Turn } from '#conversations';
import type { Chunk } from './chunks.ts';
import { StreamWriter } from './stream-writer.ts';
import { TurnChunksRepository } from './turn-chunks.repository.ts';

const LOST_TOUCH = 'The connection to this answer was lost. Reload the chat to see the rest.';

export const streamTopic = ({ id }: Turn): string => `stream ${id}`;

/** Lets any API pass on a turn's stream, whichever of them runs the turn. */
@Injectable()
export class TurnStreams {
  constructor(
    private readonly chunks: TurnChunksRepository,
    private readonly leases: LeasesRepository,
    private readonly publisher: Publisher,
    private readonly subscriber: Subscriber,
  ) {}

  writerFor(turn: Turn, show: (chunk: Chunk) => void): StreamWriter {
    return new StreamWriter(async (chunks, upTo) => {
      await this.chunks.save(turn, chunks, upTo);
      this.publisher.nudge(streamTopic(turn));
    }, show);
  }

  /** The running turn's stream from its start, or undefined when none runs. */
  async follow(conversationId: string, signal: AbortSignal): Promise<ReadableStream<Chunk> | undefined> {
    const turn = await this.leases.running(conversationId);
    if (!turn) return undefined;
    return createUIMessageStream({
      execute: async ({ writer }) => {
        for await (const chunk of this.chunksOf(turn, signal)) writer.write(chunk);
      },
      onError: () => LOST_TOUCH,
    });
  }

  private async *chunksOf(turn: Turn, signal: AbortSignal): AsyncGenerator<Chunk> {
    for (let passedOn = 0; ;) {
      const more = await this.subscriber.waitFor({ topic: streamTopic(turn), ms: Infinity, signal }, () =>
        this.after(turn, passedOn),
      );
      if (!more) throw new Error('This process is shutting down');
      yield* more;
      if (more.some(({ type }) => type === 'finish')) return;
      passedOn += more.length;
    }
  }

  /** Undefined while the turn runs and has nothing new. */
  private async after(turn: Turn, passedOn: number): Promise<Chunk[] | undefined> {
    const more = await this.chunks.read(turn, passedOn);
    if (more.length > 0) return more;
    if (await this.leases.isHeld(turn)) return undefined;
    // It may have ended since the first look. If its end is not there either, its chat has been deleted.
    const last = await this.chunks.read(turn, passedOn);
    return last.length > 0 ? last : [{ type: 'finish' }];
  }
}
