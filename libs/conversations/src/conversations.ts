import { Injectable } from '@nestjs/common';
import { Database, isUuid, Problem, toPage, type Page, type PageRequest, type Sql } from '#common';
import { Publisher } from '#events';

export interface Conversation {
  id: string;
  seq: number;
  userId: string;
  title: string | null;
  externalId: string | null;
  parentId: string | null;
  /** Whether a turn is running. */
  busy: boolean;
  createdAt: Date;
}

const COLUMNS = 'id, seq, user_id, title, external_id, parent_id, turn_id IS NOT NULL AS busy, created_at';

function found<Row>(row: Row | undefined): Row {
  if (row === undefined) throw new Problem('not_found');
  return row;
}

@Injectable()
export class Conversations {
  constructor(
    private readonly database: Database,
    private readonly publisher: Publisher,
  ) {}

  /** Gives the user's existing chat where one has this `externalId`. */
  async open(
    userId: string,
    { title, externalId }: { title?: string | null; externalId?: string | null },
  ): Promise<Conversation & { isNew: boolean }> {
    return this.database.one(
      // The update changes nothing; it makes the statement return the existing row, whose xmax is then set.
      `INSERT INTO conversations (user_id, title, external_id) VALUES ($1, $2, $3)
       ON CONFLICT (user_id, external_id) WHERE external_id IS NOT NULL AND deleted_at IS NULL
       DO UPDATE SET external_id = $3
       RETURNING ${COLUMNS}, xmax = 0 AS is_new`,
      [userId, title, externalId],
    );
  }

  /** Malformed, unknown, deleted and other people's ids all give `not_found`. */
  async get(userId: string, id: unknown, sql: Sql = this.database): Promise<Conversation> {
    if (!isUuid(id)) throw new Problem('not_found');
    return found(
      await sql.first<Conversation>(
        `SELECT ${COLUMNS} FROM conversations WHERE id = $1 AND user_id = $2 AND deleted_at IS NULL`,
        [id, userId],
      ),
    );
  }

  /** Newest first. */
  async list(userId: string, page: PageRequest): Promise<Page<Conversation>> {
    const rows = await this.database.rows<Conversation>(
      `SELECT ${COLUMNS} FROM conversations
       WHERE user_id = $1 AND seq < $2 AND deleted_at IS NULL ORDER BY seq DESC LIMIT $3`,
      [userId, page.cursor ?? Number.MAX_SAFE_INTEGER, page.limit + 1],
    );
    return toPage(rows, page);
  }

  async rename(id: string, title: string | null): Promise<Conversation> {
    return found(
      await this.database.first<Conversation>(
        `UPDATE conversations SET title = $2, active_at = now()
         WHERE id = $1 AND deleted_at IS NULL RETURNING ${COLUMNS}`,
        [id, title],
      ),
    );
  }

  /** Holds the chat until the transaction ends, and counts as activity in it. Take the user's lock first, if at all. */
  async lock(tx: Sql, id: string): Promise<Conversation> {
    return found(
      await tx.first<Conversation>(
        `UPDATE conversations SET active_at = now() WHERE id = $1 AND deleted_at IS NULL RETURNING ${COLUMNS}`,
        [id],
      ),
    );
  }

  createFork(tx: Sql, parent: Conversation): Promise<Conversation> {
    return tx.one(
      `INSERT INTO conversations (user_id, title, parent_id) VALUES ($1, $2, $3) RETURNING ${COLUMNS}`,
      [parent.userId, parent.title, parent.id],
    );
  }

  /** Only marks the chat, which hides it and frees its room. A worker purges it. */
  delete(id: string): Promise<void> {
    return this.markDeleted('id = $1', [id]);
  }

  deleteIdle(days: number): Promise<void> {
    return this.markDeleted('turn_id IS NULL AND active_at < now() - make_interval(secs => $1)', [
      days * 24 * 3600,
    ]);
  }

  deleteThoseOfErasedUsers(): Promise<void> {
    return this.markDeleted('user_id IN (SELECT id FROM users WHERE external_id IS NULL)', []);
  }

  private async markDeleted(condition: string, values: unknown[]): Promise<void> {
    const deleted = await this.database.rows<{ id: string }>(
      `UPDATE conversations SET deleted_at = now() WHERE deleted_at IS NULL AND ${condition} RETURNING id`,
      values,
    );
    for (const { id } of deleted)
      this.publisher.publish({ event: 'conversation.deleted', data: { conversationId: id } });
  }
}
