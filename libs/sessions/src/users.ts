import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, InjectSettings, Publisher } from '#common';
import type { Settings } from '#settings';
import { withLimits, type Overrides, type User } from './caller.ts';
import { HostTokens } from './host-tokens.ts';
import { SessionsRepository } from './sessions.repository.ts';
import { UsersRepository } from './users.repository.ts';

@Injectable()
export class Users {
  constructor(
    private readonly database: Database,
    private readonly users: UsersRepository,
    private readonly sessions: SessionsRepository,
    private readonly hostTokens: HostTokens,
    private readonly publisher: Publisher,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async get(userId: string): Promise<User> {
    return withLimits(await this.users.get(userId), this.settings);
  }

  /** An override that is left out stays as it is, and null clears it. */
  override(externalId: string, changes: Partial<Overrides>): Promise<Overrides> {
    return this.database.transaction(async (tx) => {
      const user = await this.users.findOrCreate(tx, externalId);
      const {
        model = user.model,
        maxAttachmentMb = user.maxAttachmentMb,
        maxAttachmentsPerMessage = user.maxAttachmentsPerMessage,
      } = changes;
      const overrides = { model, maxAttachmentMb, maxAttachmentsPerMessage };
      await this.users.setOverrides(tx, user.id, overrides);
      return overrides;
    });
  }

  /** Ends their sessions and frees their id at once. A worker then purges what they had. */
  async erase(externalId: string): Promise<void> {
    const sessionIds = await this.database.transaction(async (tx) => {
      // An unknown user is added first, so that this and the first call of one of their tokens wait for each other.
      const { id } = await this.users.findOrCreate(tx, externalId);
      await this.users.markErased(tx, id);
      if (this.hostTokens.areAccepted) await this.users.noteErasure(tx, externalId, new Date());
      return this.sessions.deleteOfUser(tx, id);
    });
    for (const id of sessionIds) this.publisher.nudge(id);
    // A token tells its age in whole seconds. One that the host issues after this call must count as newer.
    if (this.hostTokens.areAccepted) await sleep(1001 - (Date.now() % 1000));
  }
}
