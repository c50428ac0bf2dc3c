import { InjectQueue } from '@nestjs/bullmq';
import { Injectable } from '@nestjs/common';
import type { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { logRarely } from '../log.ts';
import {
  QUEUE_OF,
  type ExtractionJob,
  type ExtractionJobName,
  type FileJob,
  type QueueName,
  type Stage,
} from './job-types.ts';

/** This puts the jobs of ready files behind those of pending files, whose priority is a count of files. */
const EXTRACTION_JOB_PRIORITY = 1000;
/** Each further request of a user goes further back, until they have made none for this long. */
const REQUESTS_COUNT_FOR_S = 60;
/** How long a failed job is reported as failed, before a request starts it again. */
const FAILURE_STANDS_MS = 30_000;

export interface QueuedFile extends FileJob {
  stage: Stage;
  /** How many of its user's files are pending, this one included. The lowest goes first, which is fair to users. */
  priority: number;
}

/** Adding a job that is already there does nothing. Neither does adding one while Redis is away: ask again. */
@Injectable()
export class Jobs {
  readonly queues: Record<QueueName, Queue>;

  constructor(
    @InjectQueue('extract') extract: Queue,
    @InjectQueue('unpack') unpack: Queue,
    @InjectQueue('whole-file') wholeFile: Queue,
    @InjectQueue('slow') slow: Queue,
    private readonly redis: Redis,
  ) {
    this.queues = { extract, unpack, 'whole-file': wholeFile, slow };
    for (const queue of Object.values(this.queues)) {
      queue.on('error', (error) => logRarely('queue error', error));
    }
  }

  async addFiles(files: QueuedFile[]): Promise<void> {
    if (this.isAway) return;
    const added = files.map(({ stage, fileId, attachmentId, priority }) =>
      this.queues[QUEUE_OF[stage]].add(
        stage,
        { fileId, attachmentId },
        // A file's attempts are counted in PostgreSQL, so its job ends only when the file is settled.
        { jobId: fileId, priority, attempts: Number.MAX_SAFE_INTEGER },
      ),
    );
    await Promise.all(added);
  }

  /** Gives each pending file a job that will run. */
  async restoreFiles(findPendingFiles: () => Promise<QueuedFile[]>): Promise<void> {
    if (this.isAway) return;
    // The jobs are listed first. One that had ended, while its file is still pending later, only blocks its id.
    const [extract, transcribe, unpack] = await Promise.all([
      this.jobIds('extract'),
      this.jobIds('transcribe'),
      this.jobIds('unpack'),
    ]);
    const lost: QueuedFile[] = [];
    for (const file of await findPendingFiles()) {
      const { ended, live } = { extract, transcribe, unpack }[file.stage];
      if (ended.has(file.fileId)) await this.queues[QUEUE_OF[file.stage]].remove(file.fileId);
      if (!live.has(file.fileId)) lost.push(file);
    }
    await this.addFiles(lost);
  }

  /** Makes sure that this work is under way, unless it has just failed: then it gives the failure's code. */
  async request(
    name: ExtractionJobName,
    { extractionId, userId }: ExtractionJob & { userId: string },
  ): Promise<string | undefined> {
    if (this.isAway) return undefined;
    const queue = this.queues[QUEUE_OF[name]];
    const jobId = `${name}-${extractionId}`;
    const job = await queue.getJob(jobId);
    if (job?.finishedOn && job.failedReason) {
      if (Date.now() - job.finishedOn < FAILURE_STANDS_MS) return job.failedReason;
      await job.remove();
    } else if (job) return undefined;
    const recentRequests = queue.toKey(`requests:${userId}`);
    const [count] = await Promise.all([
      this.redis.incr(recentRequests),
      this.redis.expire(recentRequests, REQUESTS_COUNT_FOR_S),
    ]);
    const priority = EXTRACTION_JOB_PRIORITY + Math.min(count, EXTRACTION_JOB_PRIORITY);
    await queue.add(name, { extractionId }, { jobId, priority, attempts: 3, removeOnComplete: true });
    return undefined;
  }

  /** Whether Redis lets this process write, and run the queues' scripts. */
  async canBeUsed(): Promise<boolean> {
    const { extract } = this.queues;
    try {
      await Promise.all([
        extract.getJobCounts('active'),
        this.redis.set(extract.toKey('probe'), '', 'EX', 1),
      ]);
      return true;
    } catch (error) {
      logRarely('queue error', error);
      return false;
    }
  }

  private get isAway(): boolean {
    return this.redis.status !== 'ready';
  }

  private async jobIds(stage: Stage): Promise<Record<'ended' | 'live', Set<string>>> {
    const queue = this.queues[QUEUE_OF[stage]];
    const [ended, live] = await Promise.all([
      queue.getRanges(['completed', 'failed'], 0, -1),
      queue.getRanges(['waiting', 'prioritized', 'active', 'delayed'], 0, -1),
    ]);
    return { ended: new Set(ended), live: new Set(live) };
  }
}
