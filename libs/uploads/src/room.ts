import { Injectable } from '@nestjs/common';
import { InjectSettings, Problem, type Sql } from '#common';
import type { User } from '#sessions';
import { mebibytes, type Settings } from '#settings';
import type { SpooledFile } from '#storage';

/** What a user holds now. */
export interface Usage {
  chatExists: boolean;
  /** Unsent pending and ready files in the chat. */
  inMessage: number;
  unsent: number;
  pending: number;
  /** At least what counts against the quota: it takes in deleted chats that are not purged yet. */
  storedBytes: number;
}

/** What a request would add to each count. */
export interface Demand {
  inMessage: number;
  unsent: number;
  files: SpooledFile[];
}

/** The caps and the quota. Their answers hold only under the user's lock. */
@Injectable()
export class Room {
  constructor(@InjectSettings() private readonly settings: Settings) {}

  usage(sql: Sql, userId: string, conversationId: string): Promise<Usage> {
    // The subquery hides the user from the planner, which would take one with many files to have many unsent ones.
    return sql.one(
      `SELECT EXISTS (SELECT FROM conversations WHERE id = $2 AND deleted_at IS NULL) AS chat_exists,
              count(*) FILTER (WHERE a.conversation_id = $2 AND a.status <> 'failed') AS in_message,
              count(*) AS unsent,
              count(*) FILTER (WHERE a.status = 'pending') AS pending,
              (SELECT stored_bytes FROM users WHERE id = $1)
       FROM attachments a JOIN conversations c ON c.id = a.conversation_id
       WHERE a.user_id = (SELECT $1::uuid) AND a.message_id IS NULL AND c.deleted_at IS NULL`,
      [userId, conversationId],
    );
  }

  async require(sql: Sql, user: User, usage: Usage, demand: Demand): Promise<void> {
    const { UNSENT_FILES, USER_STORAGE_MB } = this.settings;
    if (!usage.chatExists) throw new Problem('not_found');
    if (demand.inMessage > 0 && usage.inMessage + demand.inMessage > user.maxAttachmentsPerMessage) {
      const detail = `A message takes at most ${user.maxAttachmentsPerMessage} files. Send or discard some first.`;
      throw new Problem('too_many', { limit: 'per_message', detail });
    }
    if (demand.unsent > 0 && usage.unsent + demand.unsent > UNSENT_FILES) {
      const detail = `Your chats may hold ${UNSENT_FILES} unsent files in all. Send or discard some first.`;
      throw new Problem('too_many', { limit: 'unsent_files', detail });
    }
    const quota = mebibytes(USER_STORAGE_MB);
    const surelyFits = usage.storedBytes + totalBytes(demand.files) <= quota;
    if (!surelyFits && !(await this.fitsQuota(sql, user.userId, demand.files, quota))) {
      const detail = `Your ${USER_STORAGE_MB} MB of storage are full. Delete chats or files that you no longer need.`;
      throw new Problem('quota_exceeded', { detail });
    }
  }

  /** Bytes that the user already holds take no more room, so they fit even over the quota. */
  private async fitsQuota(sql: Sql, userId: string, files: SpooledFile[], quota: number): Promise<boolean> {
    const { bytes, held } = await sql.one<{ bytes: number; held: string[] | null }>(
      `SELECT coalesce(sum(size_bytes), 0)::bigint AS bytes, array_agg(sha256) FILTER (WHERE sha256 = ANY ($2)) AS held
       FROM objects o WHERE user_id = $1 AND EXISTS (
         SELECT FROM attachments a JOIN conversations c ON c.id = a.conversation_id
         WHERE a.object_id = o.id AND c.deleted_at IS NULL
       )`,
      [userId, files.map((file) => file.sha256)],
    );
    const added = totalBytes(files.filter((file) => !held?.includes(file.sha256)));
    return added === 0 || bytes + added <= quota;
  }
}

function totalBytes(files: SpooledFile[]): number {
  return files.reduce((total, file) => total + file.sizeBytes, 0);
}
