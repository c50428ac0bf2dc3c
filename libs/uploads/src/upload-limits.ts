import { Injectable } from '@nestjs/common';
import { StorageQuota, type Usage } from '#attachments';
import { InjectSettings, Problem, type Sql } from '#common';
import type { User } from '#sessions';
import type { Settings } from '#settings';
import type { SpooledFile } from '#storage';

/** What a request would add to each count of a user's Usage. */
export interface Demand {
  inMessage: number;
  unsent: number;
  files: SpooledFile[];
}

/** The caps on unsent files, and the storage quota. A check stays true only under the user's lock. */
@Injectable()
export class UploadLimits {
  constructor(
    private readonly quota: StorageQuota,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async requireWithin(sql: Sql, user: User, usage: Usage, demand: Demand): Promise<void> {
    if (!usage.chatExists) throw new Problem('not_found');
    this.requireCaps(user, usage, demand);
    await this.requireQuota(sql, user.userId, usage, demand.files);
  }

  private requireCaps(user: User, usage: Usage, demand: Demand): void {
    const { UNSENT_FILES } = this.settings;
    if (demand.inMessage > 0 && usage.inMessage + demand.inMessage > user.maxAttachmentsPerMessage) {
      const detail = `A message takes at most ${user.maxAttachmentsPerMessage} files. Send or discard some first.`;
      throw new Problem('too_many', { limit: 'per_message', detail });
    }
    if (demand.unsent > 0 && usage.unsent + demand.unsent > UNSENT_FILES) {
      const detail = `Your chats may hold ${UNSENT_FILES} unsent files in all. Send or discard some first.`;
      throw new Problem('too_many', { limit: 'unsent_files', detail });
    }
  }

  private async requireQuota(sql: Sql, userId: string, usage: Usage, files: SpooledFile[]): Promise<void> {
    if (await this.quota.allows(sql, userId, files, usage.storedBytes)) return;
    const detail = `Your ${this.settings.USER_STORAGE_MB} MB of storage are full. Delete chats or files that you no longer need.`;
    throw new Problem('quota_exceeded', { detail });
  }
}
