import type { Job } from 'bullmq';

/** Four queues, so that slow work never holds up a file that somebody is waiting to send. */
export const QUEUES = ['extract', 'unpack', 'whole-file', 'slow'] as const;
export type QueueName = (typeof QUEUES)[number];

/** BullMQ's check of the version needs the command INFO, which managed servers often deny. */
export const QUEUE_CONNECTION = { skipVersionCheck: true };

/** The jobs that take a file from `pending` to `ready`. Only a model that cannot see needs the second, and only a large mail or zip the third. */
export const STAGES = ['extract', 'transcribe', 'unpack'] as const;
export type Stage = (typeof STAGES)[number];

export interface FileJob {
  fileId: string;
  /** The id by which users and admins know the file. */
  attachmentId: string;
  /** Set once the file has failed, so that running the job again can only be an admin's retry. */
  hasFailed?: boolean;
}

export interface ExtractionJob {
  extractionId: string;
}

/** Jobs hold only ids, because the dashboard shows them. */
export interface JobData extends Record<Stage, FileJob> {
  'whole-text': ExtractionJob;
  tables: ExtractionJob;
  ocr: ExtractionJob;
  'picture-text': ExtractionJob;
}

/** The jobs that make more of a file that is ready. */
export type ExtractionJobName = Exclude<keyof JobData, Stage>;
export type JobOf<Name extends keyof JobData> = { [Each in Name]: Job<JobData[Each], void, Each> }[Name];

export type AnyJob = JobOf<keyof JobData>;

export const QUEUE_OF = {
  extract: 'extract',
  transcribe: 'slow',
  unpack: 'unpack',
  'whole-text': 'whole-file',
  tables: 'whole-file',
  ocr: 'slow',
  'picture-text': 'slow',
} as const satisfies Record<keyof JobData, QueueName>;
