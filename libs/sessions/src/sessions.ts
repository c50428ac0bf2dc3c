import { Injectable } from '@nestjs/common';
import { Database, isUuid, Problem, Publisher, type Sql } from '#common';
import { SessionsRepository } from './sessions.repository.ts';
import { hashOf, newToken } from './token.ts';
import { UsersRepository } from './users.repository.ts';

export interface SessionRequest {
  /** The host's own id for the user. */
  userId: string;
  permissions: string[];
  impersonated: boolean;
  ttlSeconds: number;
  /** Without it, the token reaches all of the user's chats. */
  conversationIds?: string[] | undefined;
}

interface OpenedSession {
  id: string;
  token: string;
  userId: string;
  expiresAt: Date;
}

/** Mints tokens, and ends sessions. */
@Injectable()
export class Sessions {
  constructor(
    private readonly database: Database,
    private readonly sessions: SessionsRepository,
    private readonly users: UsersRepository,
    private readonly publisher: Publisher,
  ) {}

  async open(request: SessionRequest): Promise<OpenedSession> {
    const { userId, permissions, impersonated, ttlSeconds } = request;
    const token = newToken();
    const conversationIds = request.conversationIds?.map((id) => id.toLowerCase()) ?? null;
    const { id, expiresAt } = await this.database.transaction(async (tx) => {
      const user = await this.users.findOrCreate(tx, userId);
      if (conversationIds) await this.requireOwnChats(tx, user.id, conversationIds);
      const session = {
        userId: user.id,
        tokenHash: hashOf(token),
        permissions,
        impersonated,
        conversationIds,
      };
      return this.sessions.insert(tx, session, ttlSeconds);
    });
    return { id, token, userId, expiresAt };
  }

  /** Ending a session that has already ended is no fault: the caller has what it wanted. */
  async revoke(id: string): Promise<void> {
    if (!isUuid(id)) throw new Problem('not_found');
    await this.sessions.delete(id);
    this.publisher.nudge(id.toLowerCase());
  }

  /** A token for somebody else's chat would reach nothing, so the host is told of its mistake at once. */
  private async requireOwnChats(tx: Sql, userId: string, ids: string[]): Promise<void> {
    const own = await this.users.ownChatIds(tx, userId, ids.filter(isUuid));
    const index = ids.findIndex((id) => !own.has(id));
    if (index >= 0)
      throw new Problem('not_found', {
        detail: `conversationIds.${index} is not the id of a chat of this user.`,
      });
  }
}
