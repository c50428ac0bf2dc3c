import { Injectable } from '@nestjs/common';
import { rowEvent, transitions } from '#attachments';
import { Database, Problem } from '#common';
import { Conversations, type Conversation } from '#conversations';
import { Publisher } from '#events';
import { lockUser } from '#sessions';
import { Messages } from './messages.ts';

const COPIED = 'role, text, text_chars, code, host_key, report, tool_calls, created_at';

/** The two ways to go on from an earlier point of a chat. */
@Injectable()
export class Branching {
  constructor(
    private readonly database: Database,
    private readonly conversations: Conversations,
    private readonly messages: Messages,
    private readonly publisher: Publisher,
  ) {}

  /** Removes the message and all later ones, and returns their files to unsent. */
  async rewind(conversationId: string, messageId: string): Promise<void> {
    const detached = await this.database.transaction(async (tx) => {
      const { busy } = await this.conversations.lock(tx, conversationId);
      const seq = await this.messages.seqOf(tx, conversationId, messageId);
      if (busy) throw new Problem('conversation_busy');
      const later = await tx.rows<{ id: string }>(
        'SELECT id FROM messages WHERE conversation_id = $1 AND seq >= $2',
        [conversationId, seq],
      );
      const ids = later.map(({ id }) => id);
      const rows = await transitions.unlink(tx, ids);
      await tx.rows('DELETE FROM messages WHERE id = ANY ($1)', [ids]);
      return rows;
    });
    this.publisher.publish({ event: 'messages.removed', data: { conversationId, messageId } });
    for (const row of detached) this.publisher.publish(rowEvent('attachment.detached', row));
  }

  /** A new chat with the messages up to and including one, or with all. It shares their stored bytes. */
  fork({ id, userId }: Conversation, toMessageId: string | undefined): Promise<Conversation> {
    return this.database.transaction(async (tx) => {
      // A purge takes the same locks, so it sees either no fork or all of its rows.
      await lockUser(tx, userId);
      const parent = await this.conversations.lock(tx, id);
      const lastSeq = toMessageId === undefined ? null : await this.messages.seqOf(tx, id, toMessageId);
      const fork = await this.conversations.createFork(tx, parent);
      const copies = await tx.rows<{ id: string; copyId: string }>(
        `WITH kept AS (
           SELECT id, seq, gen_random_uuid() AS copy_id FROM messages
           WHERE conversation_id = $1 AND seq <= coalesce($2, seq)
         ), copied AS (
           INSERT INTO messages (id, conversation_id, ${COPIED})
           SELECT copy_id, $3, ${COPIED} FROM kept JOIN messages USING (id) ORDER BY kept.seq
         )
         SELECT id, copy_id FROM kept`,
        [id, lastSeq, fork.id],
      );
      await transitions.copy(tx, fork.id, copies);
      return fork;
    });
  }
}
