export {
  FAILURES,
  rowEvent,
  type Attachment,
  type Content,
  type Failure,
  type Status,
} from './attachment.ts';
export { AttachmentsModule } from './attachments.module.ts';
export { Attachments } from './attachments.ts';
export { PendingRows, type TakenRow } from './pending-rows.ts';
export * as transitions from './transitions.ts';
