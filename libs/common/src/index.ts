export { CommonModule, type Foundation } from './common.module.ts';
export { columnsOf } from './database/columns.ts';
export { Database, migrate } from './database/database.ts';
export { toPage, type Page, type PageRequest } from './database/page.ts';
export type { Sql } from './database/sql.ts';
export { storable, storableJson } from './database/storable.ts';
export type { AttachmentEventName, ChatEvent } from './events/chat-event.ts';
export { Publisher } from './events/publisher.ts';
export { SubscriberModule } from './events/subscriber.module.ts';
export { Subscriber } from './events/subscriber.ts';
export { FairSlots } from './fair-slots.ts';
export { isUuid } from './ids.ts';
export { InjectSettings, SETTINGS } from './inject-settings.ts';
export {
  QUEUE_CONNECTION,
  QUEUE_OF,
  QUEUES,
  STAGES,
  type AnyJob,
  type ExtractionJobName,
  type FileJob,
  type JobOf,
  type Stage,
} from './jobs/job-types.ts';
export { Jobs, type QueuedFile } from './jobs/jobs.ts';
export { inBackground, log, logRarely, nestLogger } from './log.ts';
export { Metrics } from './metrics.ts';
export {
  invalidArgs,
  isOutage,
  isProblem,
  orNotFound,
  Problem,
  PROBLEMS,
  type ProblemCode,
} from './problem.ts';
export { reaches, type Reach } from './reach.ts';
export { answers } from './redis.ts';
export { runRole } from './run-role.ts';
export { SingleFlight } from './single-flight.ts';
export { repeat, within } from './timing.ts';
