import { hash, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, InjectSettings, isUuid, Problem, Publisher } from '#common';
import type { Settings } from '#settings';
import { withLimits, type Caller } from './caller.ts';
import { SessionsRepository } from './sessions.repository.ts';
import { UsersRepository } from './users.repository.ts';

export interface SessionRequest {
  /** The host's own id for the user. */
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
    private readonly sessions: SessionsRepository,
    private readonly users: UsersRepository,
    private readonly publisher: Publisher,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async open({ userId, permissions, impersonated, ttlSeconds }: SessionRequest): Promise<OpenedSession> {
    const token = `att_${randomBytes(32).toString('base64url')}`;
    const { id, expiresAt } = await this.database.transaction(async (tx) => {
      const user = await this.users.findOrCreate(tx, userId);
      const session = { userId: user.id, tokenHash: hashOf(token), permissions, impersonated };
      return this.sessions.insert(tx, session, ttlSeconds);
    });
    return { id, token, userId, expiresAt };
  }

  async authenticate(token: string | undefined): Promise<Caller> {
    const session = token && (await this.sessions.findLiveByToken(hashOf(token)));
    if (!session) throw new Problem('session_gone');
    if (session.impersonated) throw new Problem('impersonated');
    if (!session.permissions.includes('agent')) throw new Problem('forbidden');
    return { ...withLimits(session, this.settings), sessionId: session.sessionId };
  }

  /** Ending a session that has already ended is no fault: the caller has what it wanted. */
  async revoke(id: string): Promise<void> {
    if (!isUuid(id)) throw new Problem('not_found');
    await this.sessions.delete(id);
    this.publisher.nudge(id.toLowerCase());
  }
}
