import { setTimeout as sleep } from 'node:timers/promises';
import { OnWorkerEvent, Processor, WorkerHost } from '@nestjs/bullmq';
import { Inject, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { InjectSettings, logRarely, QUEUE_CONNECTION, type AnyJob } from '#common';
import { CONTAINERS_AT_ONCE, WHOLE_FILES_AT_ONCE } from '#content';
import { PendingFilesRepository } from '#files';
import type { Settings } from '#settings';
import { JobRunner } from './job-runner.ts';
import { SpareSlot } from './spare-slot.ts';

const REFUSAL_PAUSE_MS = 1000;

const WORKER_OPTIONS = {
  ...QUEUE_CONNECTION,
  // A dead worker's jobs are taken over within about ten seconds. Parsing never blocks the renewal of a lock.
  lockDuration: 8000,
  stalledInterval: 2000,
  // Attempts are counted in PostgreSQL. A job that BullMQ failed for stalling would block its id.
  maxStalledCount: Number.MAX_SAFE_INTEGER,
  runRetryDelay: 500,
  settings: { backoffStrategy: (attemptsMade: number) => Math.min(100 * 2 ** attemptsMade, 3000) },
};

abstract class Consumer extends WorkerHost implements OnApplicationBootstrap, OnModuleDestroy {
  @Inject(JobRunner) private readonly runner!: JobRunner;
  protected abstract readonly concurrency: number;

  onApplicationBootstrap(): void {
    this.worker.concurrency = this.concurrency;
  }

  /** When Redis refuses a command, as on a full disk, BullMQ would send it again at once, and for ever. */
  @OnWorkerEvent('error')
  async backOff(error: Error): Promise<void> {
    logRarely('queue error', error);
    if (error.name !== 'ReplyError' || this.worker.isPaused()) return;
    await this.worker.pause(true);
    await sleep(REFUSAL_PAUSE_MS);
    if (!this.worker.closing) await this.worker.resume();
  }

  process(job: AnyJob, token?: string): Promise<void> {
    return this.runner.run(job, token);
  }

  /** Finishes the jobs in hand while the parsers and connections are still there. */
  onModuleDestroy(): Promise<void> {
    return this.worker.close();
  }
}

@Processor('extract', WORKER_OPTIONS)
export class ExtractConsumer extends Consumer {
  /** One job to a parser, so that a file's deadline never runs while it waits for one. */
  protected readonly concurrency: number;
  private readonly spareSlot: SpareSlot;

  constructor(@InjectSettings() settings: Settings, pendingFiles: PendingFilesRepository) {
    super();
    this.concurrency = settings.WORKER_CONCURRENCY;
    this.spareSlot = new SpareSlot({
      isUserBeingServed: ({ data }) => pendingFiles.isUserBeingServed(data.fileId),
      run: (job, token) => super.process(job, token),
    });
  }

  override onApplicationBootstrap(): void {
    super.onApplicationBootstrap();
    this.spareSlot.watch(this.worker);
  }

  override async process(job: AnyJob, token?: string): Promise<void> {
    using _noted = this.spareSlot.noteRegular(job);
    await super.process(job, token);
  }

  override async onModuleDestroy(): Promise<void> {
    await Promise.all([super.onModuleDestroy(), this.spareSlot.close()]);
  }
}

@Processor('unpack', WORKER_OPTIONS)
export class UnpackConsumer extends Consumer {
  protected readonly concurrency = CONTAINERS_AT_ONCE;
}

@Processor('whole-file', WORKER_OPTIONS)
export class WholeFileConsumer extends Consumer {
  protected readonly concurrency = WHOLE_FILES_AT_ONCE;
}

@Processor('slow', WORKER_OPTIONS)
export class SlowConsumer extends Consumer {
  /** More than there are parsers for, as a description mostly waits for its model. */
  protected readonly concurrency = 4;
}
