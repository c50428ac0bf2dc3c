import { hash, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, InjectSettings, isUuid, Problem } from '#common';
import { Publisher } from '#events';
import type { Settings } from '#settings';
import { defaultLimits, USER_COLUMNS, type Caller } from './caller.ts';

export interface SessionRequest {
  userId: string;
  permissions: string[];
  impersonated: boolean;
  ttlSeconds: number;
}

interface OpenedSession {
  id: string;
  token: string;
  userId: string;
  expiresAt: Date;
}

const hashOf = (token: string): Buffer => hash('sha256', token, 'buffer');

@Injectable()
export class Sessions {
  constructor(
    private readonly database: Database,
    private readonly publisher: Publisher,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async open({ userId, permissions, impersonated, ttlSeconds }: SessionRequest): Promise<OpenedSession> {
    const token = `att_${randomBytes(32).toString('base64url')}`;
    const { id, expiresAt } = await this.database.one<{ id: string; expiresAt: Date }>(
      `WITH owner AS (
         INSERT INTO users (external_id) VALUES ($1)
         ON CONFLICT (external_id) DO UPDATE SET external_id = $1 RETURNING id
       )
       INSERT INTO sessions (user_id, token_hash, permissions, impersonated, expires_at)
       SELECT id, $2, $3, $4, now() + make_interval(secs => $5) FROM owner
       RETURNING id, expires_at`,
      [userId, hashOf(token), permissions, impersonated, ttlSeconds],
    );
    return { id, token, userId, expiresAt };
  }

  async authenticate(token: string | undefined): Promise<Caller> {
    if (!token) throw new Problem('session_gone');
    const session = await this.database.first<{ impersonated: boolean; mayUse: boolean } & Caller>(
      `SELECT s.id AS session_id, s.impersonated, 'agent' = ANY (s.permissions) AS may_use,
              ${USER_COLUMNS}
       FROM sessions s JOIN users u ON u.id = s.user_id
       WHERE s.token_hash = $3 AND s.expires_at > now()`,
      [...defaultLimits(this.settings), hashOf(token)],
    );
    if (!session) throw new Problem('session_gone');
    const { impersonated, mayUse, ...caller } = session;
    if (impersonated) throw new Problem('impersonated');
    if (!mayUse) throw new Problem('forbidden');
    return caller;
  }

  /** Those of the sessions that have not ended. */
  live(ids: string[]): Promise<{ id: string; userId: string }[]> {
    return this.database.rows('SELECT id, user_id FROM sessions WHERE id = ANY ($1) AND expires_at > now()', [
      ids,
    ]);
  }

  /** Ending a session that has already ended is no fault: the caller has what it wanted. */
  async revoke(id: string): Promise<void> {
    if (!isUuid(id)) throw new Problem('not_found');
    await this.database.rows('DELETE FROM sessions WHERE id = $1', [id]);
    this.publisher.nudge(id.toLowerCase());
  }

  async deleteExpired(): Promise<void> {
    await this.database.rows('DELETE FROM sessions WHERE expires_at < now()');
  }
}
