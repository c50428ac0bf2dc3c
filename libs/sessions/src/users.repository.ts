import { Injectable } from '@nestjs/common';
import { columnsOf, Database, type Sql } from '#common';
import type { Overrides, StoredUser } from './caller.ts';
import { ErasureEntity } from './erasure.entity.ts';
import { hashOf } from './token.ts';
import { UserEntity } from './user.entity.ts';

export const USER_COLUMNS = columnsOf<StoredUser>('u', [
  'id',
  'externalId',
  'model',
  'maxAttachmentMb',
  'maxAttachmentsPerMessage',
]);

@Injectable()
export class UsersRepository {
  constructor(private readonly database: Database) {}

  /**
   * Whatever counts, adds or removes a user's attachments, files and objects does so under this lock. Users never
   * share objects, so it also keeps a purge from racing an upload or a fork.
   */
  async lock(tx: Sql, userId: string): Promise<void> {
    await tx.rows('SELECT FROM users WHERE id = $1 FOR NO KEY UPDATE', [userId]);
  }

  /** Adds the user if the host has not named them before, and holds their row until the transaction ends. */
  findOrCreate(tx: Sql, externalId: string): Promise<StoredUser> {
    return tx.one(
      // The update changes nothing. It makes the statement return a row that was there already.
      `INSERT INTO users AS u (external_id) VALUES ($1)
       ON CONFLICT (external_id) DO UPDATE SET external_id = $1 RETURNING ${USER_COLUMNS}`,
      [externalId],
    );
  }

  async setOverrides(tx: Sql, id: string, overrides: Overrides): Promise<void> {
    await tx.table(UserEntity).update(id, overrides);
  }

  /** Frees the host's id for a new user. */
  async markErased(tx: Sql, id: string): Promise<void> {
    await tx.table(UserEntity).update(id, { externalId: null });
  }

  async noteErasure(tx: Sql, externalId: string, erasedAt: Date): Promise<void> {
    await tx.table(ErasureEntity).upsert({ userHash: hashOf(externalId), erasedAt }, ['userHash']);
  }

  async erasedAt(tx: Sql, externalId: string): Promise<Date | undefined> {
    return (await tx.table(ErasureEntity).findOneBy({ userHash: hashOf(externalId) }))?.erasedAt;
  }

  /** Those of the ids that are of this user's chats. */
  async ownChatIds(tx: Sql, userId: string, ids: string[]): Promise<Set<string>> {
    const statement =
      'SELECT id FROM conversations WHERE user_id = $1 AND id = ANY ($2) AND deleted_at IS NULL';
    return new Set((await tx.rows<{ id: string }>(statement, [userId, ids])).map(({ id }) => id));
  }

  get(id: string): Promise<StoredUser> {
    return this.database.table(UserEntity).findOneByOrFail({ id });
  }

  async deleteErasedWithoutChats(): Promise<void> {
    await this.database.rows(
      'DELETE FROM users u WHERE external_id IS NULL AND NOT EXISTS (SELECT FROM conversations WHERE user_id = u.id)',
    );
  }
}
