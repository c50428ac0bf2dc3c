import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { repeat, Subscriber } from '#common';
import { SessionsRepository } from './sessions.repository.ts';

const RECHECK_MS = 1000;

interface Watch {
  sessionId: string;
  onEnd: () => void;
}

/** Ends long-lived work with its session: at once through Redis, and within a second without it or on expiry. */
@Injectable()
export class SessionWatch implements OnModuleInit, OnApplicationShutdown {
  private readonly watches = new Set<Watch>();
  private readonly shutdown = new AbortController();

  constructor(
    private readonly sessions: SessionsRepository,
    private readonly subscriber: Subscriber,
  ) {}

  onModuleInit(): void {
    repeat('recheck sessions', RECHECK_MS, this.shutdown.signal, () => this.recheck());
  }

  onApplicationShutdown(): void {
    this.shutdown.abort();
  }

  watch(sessionId: string, onEnd: () => void): Disposable {
    const watch = { sessionId, onEnd };
    this.watches.add(watch);
    const listening = this.subscriber.listen(sessionId, () => this.end(watch));
    return {
      [Symbol.dispose]: () => {
        this.watches.delete(watch);
        listening[Symbol.dispose]();
      },
    };
  }

  private async recheck(): Promise<void> {
    const watches = [...this.watches];
    if (watches.length === 0) return;
    const live = await this.sessions.findLive(watches.map((watch) => watch.sessionId));
    const liveIds = new Set(live.map((session) => session.id));
    for (const watch of watches) if (!liveIds.has(watch.sessionId)) this.end(watch);
  }

  private end(watch: Watch): void {
    if (this.watches.delete(watch)) watch.onEnd();
  }
}
