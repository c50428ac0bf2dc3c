import { Injectable } from '@nestjs/common';
import { Redis } from 'ioredis';
import { Database } from '../database/database.ts';
import { inBackground } from '../log.ts';
import { channelOf, type ChatEvent, type Envelope } from './chat-event.ts';

/** How many messages are kept for when Redis returns, so that a long outage cannot fill the memory. */
const MOST_WAITING = 10_000;

/** Call it after the commit. It never waits for Redis: listeners that miss something look in PostgreSQL. */
@Injectable()
export class Publisher {
  private waiting = 0;

  constructor(
    private readonly redis: Redis,
    private readonly database: Database,
  ) {}

  publish(event: ChatEvent): void {
    this.send({ topic: event.data.conversationId, event });
  }

  /** Tells whoever waits on this id, in any process, to look at it again. */
  nudge(id: string): void {
    this.send({ topic: id });
  }

  private send(envelope: Envelope): void {
    if (this.waiting >= MOST_WAITING) return;
    this.waiting++;
    const published = this.redis.publish(channelOf(this.database.installationId), JSON.stringify(envelope));
    inBackground(
      'publish an event',
      published.finally(() => this.waiting--),
    );
  }
}
