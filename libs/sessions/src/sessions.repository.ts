import { Injectable } from '@nestjs/common';
import { Any, Raw } from 'typeorm';
import { Database, type Sql } from '#common';
import { USER_PERMISSION, type StoredUser } from './caller.ts';
import { EndedTokenEntity } from './ended-token.entity.ts';
import { SessionEntity } from './session.entity.ts';
import { USER_COLUMNS } from './users.repository.ts';

type Rights = Pick<SessionEntity, 'permissions' | 'impersonated' | 'conversationIds'>;
export type SignedInUser = StoredUser & Rights & { sessionId: string };

/** The year 9999, in seconds since 1970. It stands for never, and keeps any `exp` within PostgreSQL's range. */
const LATEST_EXPIRY = 253_370_764_800;

/** Deletes sessions, and remembers those of their tokens that could open a session again. */
const deleteWhere = (condition: string) =>
  `WITH ended AS (DELETE FROM sessions WHERE ${condition} RETURNING *), remembered AS (
     INSERT INTO ended_tokens SELECT token_hash, expires_at FROM ended WHERE host_signed ON CONFLICT DO NOTHING
   ) SELECT id FROM ended`;

/** Every time here is PostgreSQL's, so that all APIs agree on when a session ends. */
@Injectable()
export class SessionsRepository {
  constructor(private readonly database: Database) {}

  insert(
    tx: Sql,
    session: Rights & Pick<SessionEntity, 'userId' | 'tokenHash'>,
    ttlSeconds: number,
  ): Promise<Pick<SessionEntity, 'id' | 'expiresAt'>> {
    const { userId, tokenHash, permissions, impersonated, conversationIds } = session;
    return tx.one(
      `INSERT INTO sessions (user_id, token_hash, permissions, impersonated, conversation_ids, expires_at)
       VALUES ($1, $2, $3, $4, $5, now() + make_interval(secs => $6)) RETURNING id, expires_at AS "expiresAt"`,
      [userId, tokenHash, permissions, impersonated, conversationIds, ttlSeconds],
    );
  }

  /** The session of a host's token with this `exp` claim or, without one, that of a backend, which does not expire. */
  async insertUnlessThere(
    tx: Sql,
    userId: string,
    tokenHash: Buffer,
    exp: number | undefined,
  ): Promise<void> {
    await tx.rows(
      `INSERT INTO sessions (user_id, token_hash, permissions, impersonated, host_signed, expires_at)
       VALUES ($1, $2, $3, false, $4, to_timestamp($5)) ON CONFLICT (token_hash) DO NOTHING`,
      [userId, tokenHash, [USER_PERMISSION], exp !== undefined, Math.min(exp ?? Infinity, LATEST_EXPIRY)],
    );
  }

  wasEnded(tx: Sql, tokenHash: Buffer): Promise<boolean> {
    return tx.table(EndedTokenEntity).existsBy({ tokenHash });
  }

  findLiveByToken(tokenHash: Buffer, sql: Sql = this.database): Promise<SignedInUser | undefined> {
    return sql.first(
      `SELECT s.id AS "sessionId", s.impersonated, s.permissions, s.conversation_ids AS "conversationIds", ${USER_COLUMNS}
       FROM sessions s JOIN users u ON u.id = s.user_id WHERE s.token_hash = $1 AND s.expires_at > now()`,
      [tokenHash],
    );
  }

  findLive(ids: string[]): Promise<Pick<SessionEntity, 'id' | 'userId' | 'conversationIds'>[]> {
    return this.database.table(SessionEntity).find({
      select: { id: true, userId: true, conversationIds: true },
      where: { id: Any(ids), expiresAt: Raw((column) => `${column} > now()`) },
    });
  }

  async delete(id: string): Promise<void> {
    await this.database.rows(deleteWhere('id = $1'), [id]);
  }

  /** Gives the ids of the sessions that it ended. */
  async deleteOfUser(tx: Sql, userId: string): Promise<string[]> {
    const statement = deleteWhere('user_id = $1');
    return (await tx.rows<Pick<SessionEntity, 'id'>>(statement, [userId])).map(({ id }) => id);
  }

  /** Gives how many there were. */
  async deleteExpired(): Promise<number> {
    const expired = { expiresAt: Raw((column) => `${column} < now()`) };
    await this.database.table(EndedTokenEntity).delete(expired);
    return (await this.database.table(SessionEntity).delete(expired)).affected ?? 0;
  }
}
