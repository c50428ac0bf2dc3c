import { Injectable } from '@nestjs/common';
import { Database, InjectSettings, type Sql } from '#common';
import { Publisher } from '#events';
import type { Settings } from '#settings';
import { defaultLimits, USER_COLUMNS, type User } from './caller.ts';

export interface Overrides {
  model: string | null;
  maxAttachmentMb: number | null;
  maxAttachmentsPerMessage: number | null;
}

/**
 * Whatever counts, adds or removes a user's attachments and objects does so under this lock. Objects are never
 * shared between users, so it also keeps a purge from racing an upload or a fork.
 */
export async function lockUser(tx: Sql, userId: string): Promise<void> {
  await tx.rows('SELECT FROM users WHERE id = $1 FOR NO KEY UPDATE', [userId]);
}

@Injectable()
export class Users {
  constructor(
    private readonly database: Database,
    private readonly publisher: Publisher,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  get(userId: string): Promise<User> {
    return this.database.one(`SELECT ${USER_COLUMNS} FROM users u WHERE id = $3`, [
      ...defaultLimits(this.settings),
      userId,
    ]);
  }

  /** An override that is left out stays as it is, and null clears it. */
  override(externalId: string, changes: Partial<Overrides>): Promise<Overrides> {
    const { model, maxAttachmentMb, maxAttachmentsPerMessage } = changes;
    const values = [model, maxAttachmentMb, maxAttachmentsPerMessage];
    return this.database.one(
      `INSERT INTO users AS u (external_id, model, max_attachment_mb, max_attachments_per_message)
       VALUES ($1, $2, $3, $4)
       ON CONFLICT (external_id) DO UPDATE SET
         model = CASE WHEN $5 THEN $2 ELSE u.model END,
         max_attachment_mb = CASE WHEN $6 THEN $3 ELSE u.max_attachment_mb END,
         max_attachments_per_message = CASE WHEN $7 THEN $4 ELSE u.max_attachments_per_message END
       RETURNING model, max_attachment_mb, max_attachments_per_message`,
      [externalId, ...values, ...values.map((value) => value !== undefined)],
    );
  }

  /** Ends their sessions and frees their id at once. A worker then purges what they had. */
  async erase(externalId: string): Promise<void> {
    const sessions = await this.database.transaction(async (tx) => {
      const user = await tx.first<{ id: string }>(
        'UPDATE users SET external_id = NULL WHERE external_id = $1 RETURNING id',
        [externalId],
      );
      return tx.rows<{ id: string }>('DELETE FROM sessions WHERE user_id = $1 RETURNING id', [user?.id]);
    });
    for (const { id } of sessions) this.publisher.nudge(id);
  }
}
