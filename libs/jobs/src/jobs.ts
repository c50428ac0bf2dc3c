import { InjectQueue } from '@nestjs/bullmq';
import { Injectable } from '@nestjs/common';
import type { Queue } from 'bullmq';
import { log } from '#common';
import { QUEUE_OF, type QueueName, type ReadingJobName, type RowJobName } from './job-types.ts';

/** Behind the rows that wait to become ready, whose priority is a count of files. */
const READING_PRIORITY = 1000;
/** How long a failed read is reported as failed, before a request starts it again. */
const FAILURE_STANDS_MS = 30_000;

export interface QueuedRow {
  id: string;
  generation: number;
  stage: RowJobName;
  /** How many of its user's files are pending, this one included. The lowest goes first, which is fair to users. */
  place: number;
}

/** Adding a job that is already there does nothing. While Redis is away every call waits. */
@Injectable()
export class Jobs {
  readonly queues: Record<QueueName, Queue>;

  constructor(
    @InjectQueue('extract') extract: Queue,
    @InjectQueue('whole-file') wholeFile: Queue,
    @InjectQueue('slow') slow: Queue,
  ) {
    this.queues = { extract, 'whole-file': wholeFile, slow };
    for (const queue of Object.values(this.queues)) {
      queue.on('error', (error) => log.debug({ error, queue: queue.name }, 'queue error'));
    }
  }

  async addRows(rows: QueuedRow[]): Promise<void> {
    const added = rows.map(({ id, generation, stage, place }) =>
      this.queues[QUEUE_OF[stage]].add(
        stage,
        { attachmentId: id, generation },
        // A row's attempts are counted in PostgreSQL, so its job ends only when the row is settled.
        { jobId: `${id}-${generation}`, priority: place, attempts: Number.MAX_SAFE_INTEGER },
      ),
    );
    await Promise.all(added);
  }

  /** Makes sure that this work is under way, unless it has just failed: then it gives the failure's code. */
  async request(name: ReadingJobName, readingId: string): Promise<string | undefined> {
    const queue = this.queues[QUEUE_OF[name]];
    const jobId = `${name}-${readingId}`;
    const job = await queue.getJob(jobId);
    if (job?.finishedOn && job.failedReason) {
      if (Date.now() - job.finishedOn < FAILURE_STANDS_MS) return job.failedReason;
      await job.remove();
    }
    await queue.add(
      name,
      { readingId },
      { jobId, priority: READING_PRIORITY, attempts: 3, removeOnComplete: true },
    );
    return undefined;
  }
}
