import { Injectable } from '@nestjs/common';
import { transitions, type Attachment } from '#attachments';
import { Database, inBackground, InjectSettings } from '#common';
import { Conversations } from '#conversations';
import { Publisher } from '#events';
import { lockUser, Sessions } from '#sessions';
import type { Settings } from '#settings';
import { Objects, StorageSweeper } from '#storage';

/** Keeps the user's lock short, and each statement within its time limit, however large a chat is. */
const ROWS_PER_TRANSACTION = 50;

/** Deletes for real: rows first, and then the bytes that they were the last to name. */
@Injectable()
export class Cleanup {
  constructor(
    private readonly database: Database,
    private readonly conversations: Conversations,
    private readonly sessions: Sessions,
    private readonly objects: Objects,
    private readonly sweeper: StorageSweeper,
    private readonly publisher: Publisher,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async discard({ id, userId, conversationId }: Attachment): Promise<void> {
    await this.database.transaction(async (tx) => {
      await lockUser(tx, userId);
      const { objectId } = await transitions.lockUnsent(tx, id);
      await transitions.remove(tx, id);
      await this.objects.deleteUnused(tx, [objectId]);
    });
    this.publisher.publish({ event: 'attachment.discarded', data: { conversationId, attachmentId: id } });
    inBackground('remove discarded bytes', this.sweeper.removeDoomed());
  }

  /** Carries out the deletion of chats and users, and retention. */
  async purge(): Promise<void> {
    const { RETENTION_DAYS } = this.settings;
    if (RETENTION_DAYS !== undefined) await this.conversations.deleteIdle(RETENTION_DAYS);
    await this.conversations.deleteThoseOfErasedUsers();
    while (await this.purgeSomeChats());
    await this.database.rows(
      'DELETE FROM users u WHERE external_id IS NULL AND NOT EXISTS (SELECT FROM conversations WHERE user_id = u.id)',
    );
    await this.sweeper.removeDoomed();
  }

  /** Removes the stored bytes that no row came to name, and expired sessions. */
  async sweep(): Promise<void> {
    await this.sessions.deleteExpired();
    await this.sweeper.doomOrphans(this.settings.SWEEP_GRACE_S * 1000);
  }

  private async purgeSomeChats(): Promise<boolean> {
    const chats = await this.database.rows<{ id: string; userId: string }>(
      'SELECT id, user_id FROM conversations WHERE deleted_at IS NOT NULL ORDER BY deleted_at LIMIT 100',
    );
    for (const { id, userId } of chats) {
      await this.database.transaction(async (tx) => {
        await lockUser(tx, userId);
        // The chat before its rows, in the order in which a turn locks them.
        await tx.rows('SELECT FROM conversations WHERE id = $1 FOR UPDATE', [id]);
        const objectIds = await transitions.removeSomeOfChat(tx, id, ROWS_PER_TRANSACTION);
        if (objectIds.length < ROWS_PER_TRANSACTION)
          await tx.rows('DELETE FROM conversations WHERE id = $1', [id]);
        await this.objects.deleteUnused(tx, objectIds);
      });
    }
    return chats.length > 0;
  }
}
