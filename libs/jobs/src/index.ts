export {
  QUEUE_OF,
  QUEUES,
  type AnyJob,
  type JobOf,
  type ReadingJobName,
  type RowJob,
  type RowJobName,
} from './job-types.ts';
export { JobsModule } from './jobs.module.ts';
export { Jobs, type QueuedRow } from './jobs.ts';
