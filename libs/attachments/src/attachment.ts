import { randomInt } from 'node:crypto';
import { columnsOf, invalidArgs, type AttachmentEventName, type ChatEvent } from '#common';
import { JOIN_EXTRACTION, USER_FILE_COLUMNS, type UserFile } from '#files';
import type { AttachmentEntity } from './attachment.entity.ts';

const OWN_PROPERTIES = [
  'id',
  'seq',
  'conversationId',
  'messageId',
  'parentId',
  'rootId',
  'resourceId',
  'idempotencyKey',
  'removed',
  'createdAt',
] as const;

/** An attachment together with its file. */
export interface Attachment extends UserFile, Pick<AttachmentEntity, (typeof OWN_PROPERTIES)[number]> {
  version: number;
}

/** As much of an attachment as its events tell. */
export type AttachmentState = Pick<Attachment, 'id' | 'conversationId' | 'status' | 'version'>;

const VERSION = 'a.own_version + f.changes AS version';
const JOIN_FILE = 'JOIN files f ON f.id = a.file_id';

/** Selects each Attachment, as `a`, from the table or from a CTE with the same columns. */
export function selectAttachments(from = 'attachments'): string {
  return `SELECT ${columnsOf<AttachmentEntity>('a', OWN_PROPERTIES)}, ${VERSION}, ${USER_FILE_COLUMNS}
          FROM ${from} a ${JOIN_FILE} ${JOIN_EXTRACTION}`;
}

/** Selects each AttachmentState, and whether it is `sent`. */
export const SELECT_STATES = `
  SELECT a.id, a.conversation_id AS "conversationId", f.status, ${VERSION}, a.message_id IS NOT NULL AS sent
  FROM attachments a ${JOIN_FILE}`;

export function attachmentEvent(
  event: AttachmentEventName,
  { id, conversationId, status, version }: AttachmentState,
): ChatEvent {
  return { event, data: { conversationId, attachmentId: id, status, version } };
}

/** Short enough for a model to copy, without letters that look alike, and never reused after a discard. */
export function newResourceId(): string {
  const alphabet = 'abcdefghjkmnpqrstuvwxyz23456789';
  return `res_${Array.from({ length: 8 }, () => alphabet.charAt(randomInt(alphabet.length))).join('')}`;
}

/** A member's bytes are also in its container, so it cannot be removed or processed again by itself. */
export function requireOutermost(attachment: Attachment): Attachment {
  if (attachment.rootId === null) return attachment;
  throw invalidArgs(`id names a file inside a mail or a zip: use the id of the whole, ${attachment.rootId}`);
}
