import { InjectQueue } from '@nestjs/bullmq';
import { Injectable } from '@nestjs/common';
import type { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { log } from '#common';
import {
  QUEUE_OF,
  type QueueName,
  type ReadingJob,
  type ReadingJobName,
  type RowJobName,
} from './job-types.ts';

/** Behind the rows that wait to become ready, whose priority is a count of files. */
const READING_PRIORITY = 1000;
/** Each further read of a user goes further back, until they have asked for none for this long. */
const READS_COUNT_FOR_S = 60;
/** How long a failed read is reported as failed, before a request starts it again. */
const FAILURE_STANDS_MS = 30_000;

export interface QueuedRow {
  id: string;
  generation: number;
  stage: RowJobName;
  /** How many of its user's files are pending, this one included. The lowest goes first, which is fair to users. */
  place: number;
}

const jobIdOf = ({ id, generation }: QueuedRow): string => `${id}-${generation}`;

/** Adding a job that is already there does nothing. Neither does adding one while Redis is away: ask again. */
@Injectable()
export class Jobs {
  readonly queues: Record<QueueName, Queue>;

  constructor(
    @InjectQueue('extract') extract: Queue,
    @InjectQueue('whole-file') wholeFile: Queue,
    @InjectQueue('slow') slow: Queue,
    private readonly redis: Redis,
  ) {
    this.queues = { extract, 'whole-file': wholeFile, slow };
    for (const queue of Object.values(this.queues)) {
      queue.on('error', (error) => log.debug({ error, queue: queue.name }, 'queue error'));
    }
  }

  async addRows(rows: QueuedRow[]): Promise<void> {
    if (this.isAway) return;
    const added = rows.map((row) =>
      this.queues[QUEUE_OF[row.stage]].add(
        row.stage,
        { attachmentId: row.id, generation: row.generation },
        // A row's attempts are counted in PostgreSQL, so its job ends only when the row is settled.
        { jobId: jobIdOf(row), priority: row.place, attempts: Number.MAX_SAFE_INTEGER },
      ),
    );
    await Promise.all(added);
  }

  /** Gives each pending row a job that will run. */
  async restoreRows(findPendingRows: () => Promise<QueuedRow[]>): Promise<void> {
    if (this.isAway) return;
    // Before the rows: a job that had ended while its row is pending after that can only be in the way.
    const [extract, standIn] = await Promise.all([this.jobIds('extract'), this.jobIds('stand-in')]);
    const lost: QueuedRow[] = [];
    for (const row of await findPendingRows()) {
      const { ended, live } = row.stage === 'extract' ? extract : standIn;
      if (ended.has(jobIdOf(row))) await this.queues[QUEUE_OF[row.stage]].remove(jobIdOf(row));
      if (!live.has(jobIdOf(row))) lost.push(row);
    }
    await this.addRows(lost);
  }

  /** Makes sure that this work is under way, unless it has just failed: then it gives the failure's code. */
  async request(
    name: ReadingJobName,
    { readingId, userId }: ReadingJob & { userId: string },
  ): Promise<string | undefined> {
    if (this.isAway) return undefined;
    const queue = this.queues[QUEUE_OF[name]];
    const jobId = `${name}-${readingId}`;
    const job = await queue.getJob(jobId);
    if (job?.finishedOn && job.failedReason) {
      if (Date.now() - job.finishedOn < FAILURE_STANDS_MS) return job.failedReason;
      await job.remove();
    } else if (job) return undefined;
    const recentReads = queue.toKey(`reads:${userId}`);
    const [count] = await Promise.all([
      this.redis.incr(recentReads),
      this.redis.expire(recentReads, READS_COUNT_FOR_S),
    ]);
    const priority = READING_PRIORITY + Math.min(count, READING_PRIORITY);
    await queue.add(name, { readingId }, { jobId, priority, attempts: 3, removeOnComplete: true });
    return undefined;
  }

  private get isAway(): boolean {
    return this.redis.status !== 'ready';
  }

  private async jobIds(stage: RowJobName): Promise<Record<'ended' | 'live', Set<string>>> {
    const queue = this.queues[QUEUE_OF[stage]];
    const [ended, live] = await Promise.all([
      queue.getRanges(['completed', 'failed'], 0, -1),
      queue.getRanges(['prioritized', 'active', 'delayed'], 0, -1),
    ]);
    return { ended: new Set(ended), live: new Set(live) };
  }
}
