import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import {
  columnsOf,
  Database,
  isUuid,
  orNotFound,
  reaches,
  toPage,
  type Page,
  type PageRequest,
  type Reach,
  type Sql,
} from '#common';
import { ConversationEntity } from './conversation.entity.ts';

const PROPERTIES = [
  'id',
  'seq',
  'userId',
  'title',
  'externalId',
  'parentId',
  'createdAt',
  'activeAt',
] as const;

export interface Conversation extends Pick<ConversationEntity, (typeof PROPERTIES)[number]> {
  /** Whether a turn is running. */
  busy: boolean;
}

const COLUMNS = `${columnsOf<ConversationEntity>('conversations', PROPERTIES)}, turn_id IS NOT NULL AS busy`;

type NewConversation = Partial<Pick<Conversation, 'title' | 'externalId' | 'parentId'>>;
export type OpenedConversation = Conversation & { isNew: boolean };

@Injectable()
export class ConversationsRepository {
  constructor(private readonly database: Database) {}

  /** Gives the user's existing chat where one has this `externalId`. */
  open(
    userId: string,
    { title, externalId, parentId }: NewConversation,
    sql: Sql = this.database,
  ): Promise<OpenedConversation> {
    return sql.one(
      // The update changes nothing. It makes the statement return the existing row, whose xmax is then set.
      `INSERT INTO conversations (user_id, title, external_id, parent_id) VALUES ($1, $2, $3, $4)
       ON CONFLICT (user_id, external_id) WHERE external_id IS NOT NULL AND deleted_at IS NULL
       DO UPDATE SET external_id = $3
       RETURNING ${COLUMNS}, xmax = 0 AS "isNew"`,
      [userId, title, externalId, parentId],
    );
  }

  /** Ids that are malformed, unknown, deleted or out of reach all give `not_found`. */
  async get(reach: Reach, id: unknown): Promise<Conversation> {
    return orNotFound(isUuid(id) ? await this.findWithin(reach, 'id', id) : undefined);
  }

  withExternalId(reach: Reach, externalId: string): Promise<Conversation | undefined> {
    return this.findWithin(reach, 'external_id', externalId);
  }

  /** Newest first. */
  async list({ userId, conversationIds }: Reach, page: PageRequest): Promise<Page<Conversation>> {
    const chats = await this.database.rows<Conversation>(
      `SELECT ${COLUMNS} FROM conversations
       WHERE user_id = $1 AND seq < $2 AND deleted_at IS NULL AND ($4::uuid[] IS NULL OR id = ANY ($4))
       ORDER BY seq DESC LIMIT $3`,
      [userId, page.cursor ?? Number.MAX_SAFE_INTEGER, page.limit + 1, conversationIds],
    );
    return toPage(chats, page);
  }

  async rename(id: string, title: string | null): Promise<Conversation> {
    return orNotFound(
      await this.database.first<Conversation>(
        `UPDATE conversations SET title = $2, active_at = now()
         WHERE id = $1 AND deleted_at IS NULL RETURNING ${COLUMNS}`,
        [id, title],
      ),
    );
  }

  /** Holds the chat until the transaction ends, and counts as activity in it. Take the user's lock first, if at all. */
  async lock(tx: Sql, id: string): Promise<Conversation> {
    return orNotFound(
      await tx.first<Conversation>(
        `UPDATE conversations SET active_at = now() WHERE id = $1 AND deleted_at IS NULL RETURNING ${COLUMNS}`,
        [id],
      ),
    );
  }

  /** This and the next two give the ids of the chats that they marked. */
  markDeleted(id: string): Promise<string[]> {
    return this.markDeletedWhere('id = $1', [id]);
  }

  markIdleDeleted(days: number): Promise<string[]> {
    const condition = 'turn_id IS NULL AND active_at < now() - make_interval(secs => $1)';
    return this.markDeletedWhere(condition, [days * 24 * 3600]);
  }

  markThoseOfErasedUsersDeleted(): Promise<string[]> {
    return this.markDeletedWhere('user_id IN (SELECT id FROM users WHERE external_id IS NULL)', []);
  }

  /** Those that were deleted longest ago come first. */
  awaitingPurge(most: number): Promise<Pick<ConversationEntity, 'id' | 'userId'>[]> {
    return this.database.table(ConversationEntity).find({
      select: { id: true, userId: true },
      where: { deletedAt: Not(IsNull()) },
      order: { deletedAt: 'ASC' },
      take: most,
    });
  }

  async lockForPurge(tx: Sql, id: string): Promise<void> {
    await tx.rows('SELECT FROM conversations WHERE id = $1 FOR UPDATE', [id]);
  }

  /** Its messages go with it. */
  async purge(tx: Sql, id: string): Promise<void> {
    await tx.table(ConversationEntity).delete(id);
  }

  private async findWithin(
    reach: Reach,
    column: 'id' | 'external_id',
    value: string,
  ): Promise<Conversation | undefined> {
    const chat = await this.database.first<Conversation>(
      `SELECT ${COLUMNS} FROM conversations WHERE ${column} = $1 AND user_id = $2 AND deleted_at IS NULL`,
      [value, reach.userId],
    );
    return chat && reaches(reach, { userId: chat.userId, conversationId: chat.id }) ? chat : undefined;
  }

  private async markDeletedWhere(condition: string, values: unknown[]): Promise<string[]> {
    const deleted = await this.database.rows<Pick<ConversationEntity, 'id'>>(
      `UPDATE conversations SET deleted_at = now() WHERE deleted_at IS NULL AND ${condition} RETURNING id`,
      values,
    );
    return deleted.map(({ id }) => id);
  }
}
