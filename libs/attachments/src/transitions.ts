// Changes to rows that are part of a larger transaction. Whoever commits it publishes the events.
import { randomInt } from 'node:crypto';
import { Problem, type Sql } from '#common';
import { ROW_STATE, selectAttachments, type Attachment, type Content, type RowState } from './attachment.ts';

const CONTENT = 'filename, kind, format, mime_type, encoding, size_bytes, content_sha256, uri, object_id';
const PENDING_AGAIN = `status = 'pending', error = NULL, reading_id = NULL, stage = 'extract', attempts = 0,
  queued_at = now(), taken_at = NULL, generation = generation + 1, version = version + 1`;

function contentValues(content: Content): unknown[] {
  const { filename, kind, format, mimeType, encoding, sizeBytes, contentSha256, uri, objectId } = content;
  return [filename, kind, format, mimeType, encoding, sizeBytes, contentSha256, uri, objectId];
}

/** Short enough for a model to copy, without letters that look alike, and never reused after a discard. */
function newResourceId(): string {
  const alphabet = 'abcdefghjkmnpqrstuvwxyz23456789';
  return `res_${Array.from({ length: 8 }, () => alphabet.charAt(randomInt(alphabet.length))).join('')}`;
}

const returningRows = (change: string): string =>
  `WITH changed AS (${change} RETURNING *) ${selectAttachments('changed')}`;

export function insert(
  tx: Sql,
  place: { userId: string; conversationId: string; idempotencyKey?: string | undefined },
  content: Content,
): Promise<Attachment> {
  const status = content.kind === 'link' ? 'ready' : 'pending';
  return tx.one(
    returningRows(
      `INSERT INTO attachments (${CONTENT}, user_id, conversation_id, idempotency_key, resource_id, status)
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)`,
    ),
    [
      ...contentValues(content),
      place.userId,
      place.conversationId,
      place.idempotencyKey,
      newResourceId(),
      status,
    ],
  );
}

/** Undefined when the row is not a link, or is gone. */
export function giveBytes(tx: Sql, id: string, content: Content): Promise<Attachment | undefined> {
  return tx.first(
    returningRows(
      `UPDATE attachments SET (${CONTENT}) = ($1, $2, $3, $4, $5, $6, $7, $8, $9), ${PENDING_AGAIN}
       WHERE id = $10 AND kind = 'link'`,
    ),
    [...contentValues(content), id],
  );
}

/** Throws unless the row is unsent, and keeps it so until the transaction ends. */
export async function lockUnsent(tx: Sql, id: string): Promise<Attachment> {
  const row = await tx.first<Attachment>(`${selectAttachments()} WHERE a.id = $1 FOR UPDATE OF a`, [id]);
  if (!row) throw new Problem('not_found');
  if (row.messageId !== null) throw new Problem('already_sent');
  return row;
}

export function restart(tx: Sql, id: string): Promise<Attachment> {
  return tx.one(returningRows(`UPDATE attachments SET ${PENDING_AGAIN} WHERE id = $1`), [id]);
}

export async function remove(tx: Sql, id: string): Promise<void> {
  await tx.rows('DELETE FROM attachments WHERE id = $1', [id]);
}

/** Gives the id of the object that each removed row used. */
export async function removeSomeOfChat(
  tx: Sql,
  conversationId: string,
  most: number,
): Promise<(string | null)[]> {
  const removed = await tx.rows<Pick<Content, 'objectId'>>(
    `DELETE FROM attachments WHERE id = ANY (ARRAY(SELECT id FROM attachments WHERE conversation_id = $1 LIMIT $2))
     RETURNING object_id`,
    [conversationId, most],
  );
  return removed.map((row) => row.objectId);
}

/** Sends the files with a message. Throws unless each is ready, unsent and in this chat. */
export async function link(
  tx: Sql,
  message: { id: string; conversationId: string },
  attachmentIds: string[],
): Promise<Attachment[]> {
  if (attachmentIds.length === 0) return [];
  const linked = await tx.rows<Attachment>(
    `${returningRows(
      `UPDATE attachments SET message_id = $1, position = array_position($3, id), version = version + 1
       WHERE conversation_id = $2 AND id = ANY ($3::uuid[]) AND status = 'ready' AND message_id IS NULL`,
    )} ORDER BY a.position`,
    [message.id, message.conversationId, attachmentIds],
  );
  if (linked.length < attachmentIds.length) throw new Problem('invalid_attachments');
  return linked;
}

/** Returns the messages' files to unsent, whatever the caps. */
export function unlink(tx: Sql, messageIds: string[]): Promise<RowState[]> {
  return tx.rows(
    `UPDATE attachments SET message_id = NULL, position = NULL, version = version + 1
     WHERE message_id = ANY ($1) RETURNING ${ROW_STATE}`,
    [messageIds],
  );
}

/** Copies the files of messages to their copies in a fork, under the user's lock. Objects and text are shared. */
export async function copy(
  tx: Sql,
  forkId: string,
  messages: { id: string; copyId: string }[],
): Promise<void> {
  const kept = `${CONTENT}, user_id, position, resource_id, reading_id, status, error, created_at`;
  await tx.rows(
    `INSERT INTO attachments (conversation_id, message_id, ${kept})
     SELECT $1, copy_id, ${kept}
     FROM unnest($2::uuid[], $3::uuid[]) copied (message_id, copy_id) JOIN attachments USING (message_id) ORDER BY seq`,
    [forkId, messages.map(({ id }) => id), messages.map(({ copyId }) => copyId)],
  );
}

/** For a change in what the rows show of their reading. */
export async function touchRowsOfReading(tx: Sql, readingId: string): Promise<void> {
  await tx.rows('UPDATE attachments SET version = version + 1 WHERE reading_id = $1', [readingId]);
}
