import { Injectable } from '@nestjs/common';
import { Redis } from 'ioredis';
import { Database, inBackground } from '#common';
import { channelOf, type ChatEvent, type Envelope } from './chat-event.ts';

/** Call it after the commit. It never waits for Redis: listeners that miss something look in PostgreSQL. */
@Injectable()
export class Publisher {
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
    const channel = channelOf(this.database.installationId);
    inBackground('publish an event', this.redis.publish(channel, JSON.stringify(envelope)));
  }
}
