import { hash, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, InjectSettings, invalidArgs, Problem } from '#common';
import type { Settings } from '#settings';
import { isUserId, LONGEST_USER_ID, USER_PERMISSION, withLimits, type Caller } from './caller.ts';
import { HostTokens, type HostToken } from './host-tokens.ts';
import { SessionsRepository, type SignedInUser } from './sessions.repository.ts';
import { hashOf, TOKEN_PREFIX } from './token.ts';
import { UsersRepository } from './users.repository.ts';

export interface Credentials {
  token: string | undefined;
  /** The user whom a backend acts for. It counts only beside the service key. */
  actingFor: string | undefined;
}

export function isSameSecret(given: string, secret: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', secret, 'buffer'));
}

/**
 * Tells who is calling. A host's own token and a backend each get a session at their first call, so that requests,
 * sockets, addresses and turns end in one way for every kind of caller. After that, each kind costs one query.
 */
@Injectable()
export class Authenticator {
  constructor(
    private readonly database: Database,
    private readonly sessions: SessionsRepository,
    private readonly users: UsersRepository,
    private readonly hostTokens: HostTokens,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async authenticate(credentials: Credentials): Promise<Caller> {
    const session = await this.sessionOf(credentials);
    if (!session) throw new Problem('session_gone');
    if (session.impersonated) throw new Problem('impersonated');
    if (!session.permissions.includes(USER_PERMISSION)) throw new Problem('forbidden');
    const { sessionId, conversationIds } = session;
    return { ...withLimits(session, this.settings), sessionId, conversationIds };
  }

  isServiceKey(token: string | undefined): boolean {
    const { SERVICE_KEY } = this.settings;
    return token !== undefined && SERVICE_KEY !== undefined && isSameSecret(token, SERVICE_KEY);
  }

  private async sessionOf({ token, actingFor }: Credentials): Promise<SignedInUser | undefined> {
    if (!token) return undefined;
    if (this.isServiceKey(token)) return this.ofBackend(actingFor);
    // The prefix keeps a caller from naming the other two kinds of session, whose hashes are not of a secret.
    if (token.startsWith(TOKEN_PREFIX)) return this.sessions.findLiveByToken(hashOf(token));

    const hostToken = await this.hostTokens.verify(token);
    if (hostToken.impersonated) throw new Problem('impersonated');
    // A signature can be spelt in several ways, so only what it signs tells one token from another.
    const signedPart = token.slice(0, token.lastIndexOf('.'));
    return this.findOrOpen(hashOf(`signed ${signedPart}`), hostToken.userId, hostToken);
  }

  private ofBackend(userId: string | undefined): Promise<SignedInUser> {
    if (userId === undefined)
      throw new Problem('session_gone', { detail: 'With the SERVICE_KEY, name the user in Attache-User.' });
    if (!isUserId(userId))
      throw invalidArgs(`Attache-User must be one user's id, of 1 to ${LONGEST_USER_ID} characters`);
    return this.findOrOpen(hashOf(`backend ${userId}`), userId);
  }

  private async findOrOpen(tokenHash: Buffer, externalId: string, token?: HostToken): Promise<SignedInUser> {
    const known = await this.sessions.findLiveByToken(tokenHash);
    if (known) return known;
    return this.database.transaction(async (tx) => {
      const user = await this.users.findOrCreate(tx, externalId);
      await this.sessions.insertUnlessThere(tx, user.id, tokenHash, token?.expiresAt);
      // Both inserts wait for an erasure or a sign-out that is under way, so these checks see it. A refusal undoes them.
      if (token && (await this.sessions.wasEnded(tx, tokenHash))) throw new Problem('session_gone');
      if (token) requireIssuedAfter(await this.users.erasedAt(tx, externalId), token);
      const session = await this.sessions.findLiveByToken(tokenHash, tx);
      if (!session) throw new Problem('session_gone');
      return session;
    });
  }
}

function requireIssuedAfter(erasedAt: Date | undefined, { issuedAt }: HostToken): void {
  if (!erasedAt || (issuedAt ?? 0) * 1000 > erasedAt.getTime()) return;
  throw new Problem('session_gone', {
    detail: 'This user was erased. Sign in again, with a token whose "iat" claim is later than that.',
  });
}
