import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationShutdown, type OnModuleDestroy } from '@nestjs/common';
import { createUIMessageStream } from 'ai';
import { isOutage, log } from '#common';
import { Leases } from '#conversations';
import { SessionWatch, type Caller } from '#sessions';
import { Answerer } from './answer/answerer.ts';
import { interrupted } from './answer/notices.ts';
import type { Chunk } from './stream/chunks.ts';
import { TurnStreams } from './stream/turn-streams.ts';
import { lastChunks, TurnEnd, type Outcome } from './turn-end.ts';
import { TurnStart, type Draft, type StartedTurn } from './turn-start.ts';

/** How long turns may run on after SIGTERM. It leaves time to store them within the process's own drain. */
const DRAIN_MS = 20_000;
const STORE_ATTEMPTS = 30;

/** Runs a turn from the user's message to its stored answer or notice. */
@Injectable()
export class Turns implements OnModuleDestroy, OnApplicationShutdown {
  private readonly running = new Set<Promise<void>>();
  private readonly drained = new AbortController();

  constructor(
    private readonly turnStart: TurnStart,
    private readonly answerer: Answerer,
    private readonly turnEnd: TurnEnd,
    private readonly streams: TurnStreams,
    private readonly leases: Leases,
    private readonly sessionWatch: SessionWatch,
  ) {}

  onModuleDestroy(): void {
    setTimeout(() => this.drained.abort(), DRAIN_MS).unref();
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.allSettled(this.running);
  }

  /** Throws the turn's refusals. After that it runs to its end, whether or not anybody reads the stream. */
  async start(caller: Caller, conversationId: string, draft: Draft): Promise<ReadableStream<Chunk>> {
    const turn = await this.turnStart.accept(caller, conversationId, draft);
    return createUIMessageStream({
      execute: ({ writer }) => {
        const run = this.run(turn, (chunk) => writer.write(chunk)).finally(() => this.running.delete(run));
        this.running.add(run);
        return run;
      },
      onError: (error) => {
        log.error({ error }, 'could not store a turn');
        return interrupted().text;
      },
    });
  }

  private async run(turn: StartedTurn, show: (chunk: Chunk) => void): Promise<void> {
    const stop = new AbortController();
    using _lease = this.leases.hold(turn, () => stop.abort());
    using _session = this.sessionWatch.watch(turn.caller.sessionId, () => stop.abort());
    const stream = this.streams.writerFor(turn, show);
    stream.write({ type: 'start', messageId: randomUUID() });

    const signal = AbortSignal.any([stop.signal, this.drained.signal]);
    let outcome = await this.answerer.answer(turn, stream, signal).catch((error: unknown): Outcome => {
      if (signal.aborted) return { stopped: true };
      log.error({ error }, 'a turn failed');
      return { notice: interrupted() };
    });
    if (outcome.stopped && !stop.signal.aborted) outcome = { usage: outcome.usage, notice: interrupted() };

    await stream.close();
    await outlastingOutages(() => this.turnEnd.store(turn, stream, outcome));
    lastChunks(stream.chunks, outcome).forEach(show);
  }
}

/** An answer has been paid for, so storing it waits out a short absence of PostgreSQL. */
async function outlastingOutages(store: () => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await store();
      return;
    } catch (error) {
      if (!isOutage(error) || attempt > STORE_ATTEMPTS) throw error;
      await sleep(1000);
    }
  }
}
