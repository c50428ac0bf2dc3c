import { Injectable } from '@nestjs/common';
import { Any, Raw } from 'typeorm';
import { Database, type Sql } from '#common';
import type { StoredUser } from './caller.ts';
import { SessionEntity } from './session.entity.ts';
import { USER_COLUMNS } from './users.repository.ts';

type SignedInUser = StoredUser & { sessionId: string } & Pick<SessionEntity, 'permissions' | 'impersonated'>;

/** Every time here is PostgreSQL's, so that all APIs agree on when a session ends. */
@Injectable()
export class SessionsRepository {
  constructor(private readonly database: Database) {}

  insert(
    tx: Sql,
    { userId, tokenHash, permissions, impersonated }: Omit<SessionEntity, 'id' | 'expiresAt'>,
    ttlSeconds: number,
  ): Promise<Pick<SessionEntity, 'id' | 'expiresAt'>> {
    return tx.one(
      `INSERT INTO sessions (user_id, token_hash, permissions, impersonated, expires_at)
       VALUES ($1, $2, $3, $4, now() + make_interval(secs => $5)) RETURNING id, expires_at AS "expiresAt"`,
      [userId, tokenHash, permissions, impersonated, ttlSeconds],
    );
  }

  findLiveByToken(tokenHash: Buffer): Promise<SignedInUser | undefined> {
    return this.database.first(
      `SELECT s.id AS "sessionId", s.impersonated, s.permissions, ${USER_COLUMNS}
       FROM sessions s JOIN users u ON u.id = s.user_id WHERE s.token_hash = $1 AND s.expires_at > now()`,
      [tokenHash],
    );
  }

  findLive(ids: string[]): Promise<Pick<SessionEntity, 'id' | 'userId'>[]> {
    return this.database.table(SessionEntity).find({
      select: { id: true, userId: true },
      where: { id: Any(ids), expiresAt: Raw((column) => `${column} > now()`) },
    });
  }

  async delete(id: string): Promise<void> {
    await this.database.table(SessionEntity).delete(id);
  }

  /** Gives the ids of the sessions that it ended. */
  async deleteOfUser(tx: Sql, userId: string): Promise<string[]> {
    const statement = 'DELETE FROM sessions WHERE user_id = $1 RETURNING id';
    return (await tx.rows<Pick<SessionEntity, 'id'>>(statement, [userId])).map(({ id }) => id);
  }

  /** Gives how many there were. */
  async deleteExpired(): Promise<number> {
    const expired = { expiresAt: Raw((column) => `${column} < now()`) };
    return (await this.database.table(SessionEntity).delete(expired)).affected ?? 0;
  }
}
