import { Injectable } from '@nestjs/common';
import { Database, isUuid, Problem, toPage, type Page, type PageRequest, type Sql } from '#common';
import { ROW_STATE, selectAttachments, type Attachment, type RowState } from './attachment.ts';
import { PendingRows } from './pending-rows.ts';

const IN_LIVE_CHAT = 'EXISTS (SELECT FROM conversations WHERE id = a.conversation_id AND deleted_at IS NULL)';

/**
 * Finds rows. What a user is shown has been through the stale-pending rule first. A user's id goes in a subquery
 * where the planner would otherwise take somebody with many files to have many unsent ones, and scan the table.
 */
@Injectable()
export class Attachments {
  constructor(
    private readonly database: Database,
    private readonly pendingRows: PendingRows,
  ) {}

  /** Malformed, unknown, deleted and other people's ids all give `not_found`. */
  async get(userId: string, id: unknown): Promise<Attachment> {
    if (!isUuid(id)) throw new Problem('not_found');
    const condition = `a.id = $1 AND a.user_id = $2 AND ${IN_LIVE_CHAT}`;
    const [row] = await this.selectFresh(userId, condition, [id, userId]);
    if (!row) throw new Problem('not_found');
    return row;
  }

  /** Whoever's it is: for operators. */
  async find(id: string): Promise<Attachment | undefined> {
    return isUuid(id)
      ? this.database.first(`${selectAttachments()} WHERE a.id = $1 AND ${IN_LIVE_CHAT}`, [id])
      : undefined;
  }

  /** Oldest first. Without a chat, those of all the user's chats. */
  async unsent(userId: string, conversationId: string | null, page: PageRequest): Promise<Page<Attachment>> {
    const rows = await this.selectFresh(
      userId,
      `a.user_id = (SELECT $1::uuid) AND a.message_id IS NULL AND ($2::uuid IS NULL OR a.conversation_id = $2) AND ${IN_LIVE_CHAT}
       AND a.seq > $3 ORDER BY a.seq LIMIT $4`,
      [userId, conversationId, page.cursor ?? 0, page.limit + 1],
    );
    return toPage(rows, page);
  }

  /** Sent or not, oldest first. */
  async ofChat(userId: string, conversationId: string, page: PageRequest): Promise<Page<Attachment>> {
    const rows = await this.selectFresh(
      userId,
      'a.conversation_id = $1 AND a.seq > $2 ORDER BY a.seq LIMIT $3',
      [conversationId, page.cursor ?? 0, page.limit + 1],
    );
    return toPage(rows, page);
  }

  /** Those rows of the chat that have one of the names as their `id` or `resourceId`. */
  named(conversationId: string, names: string[], sql: Sql = this.database): Promise<Attachment[]> {
    return sql.rows(
      `${selectAttachments()} WHERE a.conversation_id = $1 AND (a.resource_id = ANY ($2) OR a.id = ANY ($3))`,
      [conversationId, names.filter((name) => /^\w+$/.test(name)), names.filter(isUuid)],
    );
  }

  /** The files of each message, in the order in which they were sent. */
  async ofMessages(messageIds: string[]): Promise<Map<string | null, Attachment[]>> {
    const rows = await this.database.rows<Attachment>(
      `${selectAttachments()} WHERE a.message_id = ANY ($1) ORDER BY a.position, a.seq`,
      [messageIds],
    );
    return Map.groupBy(rows, (row) => row.messageId);
  }

  /** Newest first. */
  lastSent(conversationId: string, limit: number): Promise<Attachment[]> {
    return this.database.rows(
      `${selectAttachments()} WHERE a.conversation_id = $1 AND a.message_id IS NOT NULL ORDER BY a.seq DESC LIMIT $2`,
      [conversationId, limit],
    );
  }

  withIdempotencyKey(sql: Sql, conversationId: string, key: string): Promise<Attachment | undefined> {
    return sql.first(`${selectAttachments()} WHERE a.conversation_id = $1 AND a.idempotency_key = $2`, [
      conversationId,
      key,
    ]);
  }

  /** Any row that pins the reading: they all have the same bytes, format and encoding. */
  withReading(readingId: string): Promise<Attachment | undefined> {
    return this.database.first(`${selectAttachments()} WHERE a.reading_id = $1 LIMIT 1`, [readingId]);
  }

  /** Of these rows, and of the unsent rows of these users. */
  states(ids: string[], userIds: string[]): Promise<(RowState & { sent: boolean })[]> {
    const select = `SELECT ${ROW_STATE}, message_id IS NOT NULL AS sent FROM attachments a WHERE ${IN_LIVE_CHAT}`;
    return this.database.rows(
      `${select} AND id = ANY ($1) UNION ${select} AND user_id = ANY (ARRAY(SELECT unnest($2::uuid[])))
       AND message_id IS NULL`,
      [ids, userIds],
    );
  }

  private async selectFresh(userId: string, condition: string, values: unknown[]): Promise<Attachment[]> {
    const select = () => this.database.rows<Attachment>(`${selectAttachments()} WHERE ${condition}`, values);
    const rows = await select();
    const changed =
      rows.some((row) => row.status === 'pending') && (await this.pendingRows.failStale(userId));
    return changed ? select() : rows;
  }
}
