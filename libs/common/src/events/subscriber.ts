import { addAbortListener, EventEmitter } from 'node:events';
import {
  Injectable,
  type OnApplicationShutdown,
  type OnModuleDestroy,
  type OnModuleInit,
} from '@nestjs/common';
import type { Redis } from 'ioredis';
import { requireSetting, type Settings } from '#settings';
import { Database } from '../database/database.ts';
import { InjectSettings } from '../inject-settings.ts';
import { inBackground } from '../log.ts';
import { connectRedis } from '../redis.ts';
import { within } from '../timing.ts';
import { channelOf, type ChatEvent, type Envelope } from './chat-event.ts';

const SUBSCRIBED = Symbol('subscribed');
const RECHECK_MS = 1000;

/** Hears what every process publishes, over one Redis subscription. */
@Injectable()
export class Subscriber implements OnModuleInit, OnModuleDestroy, OnApplicationShutdown {
  private readonly topics = new EventEmitter().setMaxListeners(0);
  private readonly redis: Redis;
  private draining = false;

  constructor(
    @InjectSettings() settings: Settings,
    private readonly database: Database,
  ) {
    this.redis = connectRedis(requireSetting(settings, 'REDIS_URL'));
    this.redis.on('ready', () => inBackground('subscribe to events', this.subscribe()));
    this.redis.on('message', (_channel, message) => {
      const { topic, event } = JSON.parse(message) as Envelope;
      this.topics.emit(topic, event);
    });
  }

  async onModuleInit(): Promise<void> {
    await within(2000, this.subscribe());
  }

  onModuleDestroy(): void {
    this.draining = true;
  }

  onApplicationShutdown(): void {
    this.redis.disconnect();
  }

  /** The topic is a chat's id, or any id that gets nudged. */
  listen(topic: string, listener: (event: ChatEvent | undefined) => void): Disposable {
    this.topics.on(topic, listener);
    return { [Symbol.dispose]: () => this.topics.off(topic, listener) };
  }

  /** Events published while Redis was away are lost; the listener runs once they arrive again. */
  onRegained(listener: () => void): void {
    this.topics.on(SUBSCRIBED, listener);
  }

  /**
   * Runs `check` until it gives something: at once, on each message for the topic, and every second in case one
   * was lost. Gives undefined once the time is up or this process drains, and throws when the signal aborts.
   */
  async waitFor<Result>(
    { topic, ms, signal }: { topic: string; ms: number; signal?: AbortSignal | undefined },
    check: () => Promise<Result | undefined>,
  ): Promise<Result | undefined> {
    const giveUpAt = Date.now() + ms;
    for (;;) {
      const heard = Promise.withResolvers();
      using _listening = this.listen(topic, heard.resolve);
      using _aborting = signal && addAbortListener(signal, heard.resolve);
      signal?.throwIfAborted();
      const result = await check();
      if (result !== undefined || Date.now() >= giveUpAt || this.draining) return result;
      await within(Math.min(RECHECK_MS, Math.max(1, giveUpAt - Date.now())), heard.promise);
    }
  }

  private async subscribe(): Promise<void> {
    await this.redis.subscribe(channelOf(this.database.installationId));
    this.topics.emit(SUBSCRIBED);
  }
}
