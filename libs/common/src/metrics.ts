import { randomUUID } from 'node:crypto';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Redis } from 'ioredis';
import { AggregatorRegistry, Counter, Histogram, Registry } from 'prom-client';
import { Database } from './database/database.ts';
import { repeat, within } from './timing.ts';

const SHARE_EVERY_MS = 500;
/** A dead process's counts stay in the sums this long, so that they do not drop at each restart. */
const KEPT_MS = 24 * 3600 * 1000;

interface Snapshot {
  at: number;
  metrics: object[];
}

/** Each process counts for itself and shares its counts through Redis, so any API can answer for all of them. */
@Injectable()
export class Metrics implements OnModuleInit, OnApplicationShutdown {
  private readonly registry = new Registry();
  private readonly processId = randomUUID();
  private readonly shutdown = new AbortController();
  private readonly key: string;

  private readonly stageSeconds = new Histogram({
    name: 'attache_stage_seconds',
    help: 'Time that a stage took, by format',
    labelNames: ['stage', 'format'],
    buckets: [0.005, 0.025, 0.1, 0.5, 2, 10, 60],
    registers: [this.registry],
  });
  readonly outcomes = this.counter(
    'attache_outcomes_total',
    'Settled files, by "ready" or error code',
    'code',
  );
  readonly refusals = this.counter('attache_refusals_total', 'Refused requests, by error code', 'code');
  readonly parserRestarts = this.counter('attache_parser_restarts_total', 'Parser processes lost', 'reason');
  readonly modelTokens = new Counter({
    name: 'attache_model_tokens_total',
    help: 'Tokens of turns as their providers counted them, by model and by "input" or "output"',
    labelNames: ['model', 'direction'],
    registers: [this.registry],
  });

  constructor(
    private readonly redis: Redis,
    database: Database,
  ) {
    this.key = `attache:${database.installationId}:metrics`;
  }

  onModuleInit(): void {
    repeat('share metrics', SHARE_EVERY_MS, this.shutdown.signal, async () => {
      const snapshot: Snapshot = { at: Date.now(), metrics: await this.registry.getMetricsAsJSON() };
      await this.redis.hset(this.key, this.processId, JSON.stringify(snapshot));
    });
  }

  onApplicationShutdown(): void {
    this.shutdown.abort();
  }

  observe(stage: string, format: string, seconds: number): void {
    this.stageSeconds.observe({ stage, format }, seconds);
  }

  /** Times the block that holds it in a `using`. */
  stage(stage: string, format: string): Disposable {
    return { [Symbol.dispose]: this.stageSeconds.startTimer({ stage, format }) };
  }

  /** The sums over all processes, or this one's alone while Redis is away. */
  async ofAllProcesses(): Promise<Registry> {
    const all: object[][] = [await this.registry.getMetricsAsJSON()];
    for (const [processId, json] of Object.entries(
      (await within(1000, this.redis.hgetall(this.key))) ?? {},
    )) {
      const { at, metrics } = JSON.parse(json) as Snapshot;
      if (Date.now() - at > KEPT_MS) await within(1000, this.redis.hdel(this.key, processId));
      else if (processId !== this.processId) all.push(metrics);
    }
    return AggregatorRegistry.aggregate(all);
  }

  private counter<Label extends string>(name: string, help: string, label: Label): Counter<Label> {
    return new Counter({ name, help, labelNames: [label], registers: [this.registry] });
  }
}
