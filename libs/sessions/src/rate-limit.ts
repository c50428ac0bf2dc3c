import { Injectable } from '@nestjs/common';
import { Redis } from 'ioredis';
import { RateLimiterRedis, RateLimiterRes } from 'rate-limiter-flexible';
import { Database, InjectSettings, Problem, within } from '#common';
import type { Settings } from '#settings';

const REDIS_PATIENCE_MS = 250;

/** Counts each user's requests across all APIs. Without Redis, requests pass. */
@Injectable()
export class RateLimit {
  private readonly limiter: RateLimiterRedis;

  constructor(redis: Redis, database: Database, @InjectSettings() settings: Settings) {
    this.limiter = new RateLimiterRedis({
      storeClient: redis,
      keyPrefix: `attache:${database.installationId}:rate`,
      points: settings.RATE_LIMIT_PER_MINUTE,
      duration: 60,
      rejectIfRedisNotReady: true,
    });
  }

  async count(userId: string): Promise<void> {
    try {
      await within(REDIS_PATIENCE_MS, this.limiter.consume(userId));
    } catch (refusal) {
      if (!(refusal instanceof RateLimiterRes)) return;
      throw new Problem('rate_limited', {
        retryAfterSeconds: Math.max(1, Math.ceil(refusal.msBeforeNext / 1000)),
      });
    }
  }
}
