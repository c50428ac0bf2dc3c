import { Injectable } from '@nestjs/common';
import { Database, InjectSettings, Publisher } from '#common';
import type { Settings } from '#settings';
import { withLimits, type Overrides, type User } from './caller.ts';
import { SessionsRepository } from './sessions.repository.ts';
import { UsersRepository } from './users.repository.ts';

@Injectable()
export class Users {
  constructor(
    private readonly database: Database,
    private readonly users: UsersRepository,
    private readonly sessions: SessionsRepository,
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
      const userId = await this.users.markErased(tx, externalId);
      return userId ? this.sessions.deleteOfUser(tx, userId) : [];
    });
    for (const id of sessionIds) this.publisher.nudge(id);
  }
}
