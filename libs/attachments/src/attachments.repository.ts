import { Injectable } from '@nestjs/common';
import { orNotFound, Problem, type Sql } from '#common';
import { AttachmentEntity } from './attachment.entity.ts';
import { newResourceId, requireOutermost, selectAttachments, type Attachment } from './attachment.ts';

type NewAttachment = Pick<AttachmentEntity, 'userId' | 'conversationId' | 'fileId'> & {
  idempotencyKey?: string | undefined;
};

const returningAttachments = (change: string): string =>
  `WITH changed AS (${change} RETURNING *) ${selectAttachments('changed')}`;

/** Changes attachments as part of a larger transaction. Whoever commits it publishes the events. */
@Injectable()
export class AttachmentsRepository {
  insert(tx: Sql, { userId, conversationId, fileId, idempotencyKey }: NewAttachment): Promise<Attachment> {
    return tx.one(
      returningAttachments(
        `INSERT INTO attachments (user_id, conversation_id, file_id, idempotency_key, resource_id)
         VALUES ($1, $2, $3, $4, $5)`,
      ),
      [userId, conversationId, fileId, idempotencyKey, newResourceId()],
    );
  }

  /** Gives the attachment as it is now, and keeps it so until the transaction ends. */
  async lock(tx: Sql, id: string): Promise<Attachment> {
    // Two statements, because one that had to wait for the lock would still join the file from before the wait.
    const [, attachment] = await Promise.all([
      tx.rows('SELECT FROM attachments WHERE id = $1 FOR UPDATE', [id]),
      tx.first<Attachment>(`${selectAttachments()} WHERE a.id = $1`, [id]),
    ]);
    return orNotFound(attachment);
  }

  async lockUnsent(tx: Sql, id: string): Promise<Attachment> {
    const attachment = requireOutermost(await this.lock(tx, id));
    if (attachment.messageId !== null) throw new Problem('already_sent');
    return attachment;
  }

  /** Gives a locked attachment a file that has just been made. The caller deletes the old one if it is unused. */
  replaceFile(
    tx: Sql,
    { id, version }: Attachment,
    fileId: string,
    { removed = false } = {},
  ): Promise<Attachment> {
    return tx.one(
      returningAttachments(
        'UPDATE attachments SET file_id = $2, own_version = $3, removed = $4 WHERE id = $1',
      ),
      [id, fileId, version + 1, removed],
    );
  }

  async delete(tx: Sql, id: string): Promise<void> {
    await tx.table(AttachmentEntity).delete(id);
  }

  /** Gives the id of each deleted attachment's file. */
  deleteSomeOfChat(tx: Sql, conversationId: string, most: number): Promise<string[]> {
    const condition = 'id = ANY (ARRAY(SELECT id FROM attachments WHERE conversation_id = $1 LIMIT $2))';
    return deleteWhere(tx, condition, [conversationId, most]);
  }

  /** Deletes what is left of the files that were taken out of these messages, and gives those files' ids. */
  deleteRemoved(tx: Sql, messageIds: string[]): Promise<string[]> {
    return deleteWhere(tx, 'message_id = ANY ($1) AND removed', [messageIds]);
  }

  /**
   * Sends the attachments with a message, and their members with them. Throws unless each is ready, unsent and in this
   * chat. A member may be named only beside its container.
   */
  async send(tx: Sql, message: { id: string; conversationId: string }, ids: string[]): Promise<Attachment[]> {
    if (ids.length === 0) return [];
    const sent = await tx.rows<Attachment>(
      `${returningAttachments(
        `UPDATE attachments SET message_id = $1, position = array_position($3, coalesce(root_id, id)), own_version = own_version + 1
         WHERE conversation_id = $2 AND message_id IS NULL
           AND (id = ANY ($3::uuid[]) AND root_id IS NULL OR root_id = ANY ($3))`,
      )} WHERE a.id = ANY ($3) AND f.status = 'ready' ORDER BY a.position`,
      [message.id, message.conversationId, ids],
    );
    if (sent.length < ids.length) throw new Problem('invalid_attachments');
    return sent.filter(({ rootId }) => rootId === null);
  }

  /** Returns the messages' attachments to unsent, whatever the limits. A removed one has no file to return. */
  detach(tx: Sql, messageIds: string[]): Promise<Attachment[]> {
    return tx.rows(
      `${returningAttachments(
        `UPDATE attachments SET message_id = NULL, position = NULL, own_version = own_version + 1
         WHERE message_id = ANY ($1) AND NOT removed`,
      )} WHERE a.root_id IS NULL`,
      [messageIds],
    );
  }

  /** Gives the copies of messages in a fork the same files as their originals. Hold the user's lock. */
  async copyToFork(tx: Sql, forkId: string, messages: { id: string; copyId: string }[]): Promise<void> {
    const kept = 'user_id, file_id, position, resource_id, removed, created_at';
    await tx.rows(
      `WITH originals AS MATERIALIZED (
         SELECT attachments.*, copy_id, gen_random_uuid() AS new_id
         FROM unnest($2::uuid[], $3::uuid[]) copied (message_id, copy_id) JOIN attachments USING (message_id)
       ),
       -- A plan may expect one row here, and a join would then compare each of a zip's members with all others.
       copies AS MATERIALIZED (
         SELECT jsonb_object_agg(id, new_id) AS id_of FROM originals
         WHERE (SELECT kind FROM files WHERE id = file_id) IN ('mail', 'archive')
       )
       INSERT INTO attachments (id, parent_id, root_id, conversation_id, message_id, ${kept})
       SELECT new_id, (id_of ->> parent_id::text)::uuid, (id_of ->> root_id::text)::uuid, $1, copy_id, ${kept}
       FROM originals, copies ORDER BY seq`,
      [forkId, messages.map(({ id }) => id), messages.map(({ copyId }) => copyId)],
    );
  }
}

async function deleteWhere(tx: Sql, condition: string, values: unknown[]): Promise<string[]> {
  const deleted = await tx.rows<Pick<AttachmentEntity, 'fileId'>>(
    `DELETE FROM attachments WHERE ${condition} RETURNING file_id AS "fileId"`,
    values,
  );
  return deleted.map(({ fileId }) => fileId);
}
