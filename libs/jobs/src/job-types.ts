import type { Job } from 'bullmq';

/** Three queues, so that slow work never holds up a file that somebody is waiting to send. */
export const QUEUES = ['extract', 'whole-file', 'slow'] as const;
export type QueueName = (typeof QUEUES)[number];

export interface RowJob {
  attachmentId: string;
  generation: number;
  /** Set when the job fails its row, so that running it again can only be an admin's retry. */
  failedRow?: true;
}

export interface ReadingJob {
  readingId: string;
}

/** Jobs hold ids only: the dashboard shows them. */
export interface JobData {
  extract: RowJob;
  'stand-in': RowJob;
  'whole-text': ReadingJob;
  tables: ReadingJob;
  ocr: ReadingJob;
}

export type RowJobName = 'extract' | 'stand-in';
export type ReadingJobName = Exclude<keyof JobData, RowJobName>;
export type JobOf<Name extends keyof JobData> = { [Each in Name]: Job<JobData[Each], void, Each> }[Name];

export type AnyJob = JobOf<keyof JobData>;

export const QUEUE_OF = {
  extract: 'extract',
  'stand-in': 'slow',
  'whole-text': 'whole-file',
  tables: 'whole-file',
  ocr: 'slow',
} as const satisfies Record<keyof JobData, QueueName>;
