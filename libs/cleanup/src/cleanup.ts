import { Injectable } from '@nestjs/common';
import { AttachmentsRepository } from '#attachments';
import { Database, InjectSettings, log, Publisher } from '#common';
import { ConversationsRepository } from '#conversations';
import { Files } from '#files';
import { SessionsRepository, UsersRepository } from '#sessions';
import type { Settings } from '#settings';
import { StorageSweeper } from '#storage';

const CHATS_PER_ROUND = 100;
/** Keeps the user's lock short, and each statement within its time limit, however large a chat is. */
const ATTACHMENTS_PER_TRANSACTION = 50;

/** Deletes chats and users: first their records, and then the bytes that nothing else uses. */
@Injectable()
export class Cleanup {
  constructor(
    private readonly database: Database,
    private readonly users: UsersRepository,
    private readonly sessions: SessionsRepository,
    private readonly conversations: ConversationsRepository,
    private readonly attachments: AttachmentsRepository,
    private readonly files: Files,
    private readonly sweeper: StorageSweeper,
    private readonly publisher: Publisher,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  /** Hides the chat at once, and stops counting it against its user's limits. A worker then purges it. */
  async deleteChat(id: string): Promise<void> {
    this.announceDeleted(await this.conversations.markDeleted(id));
  }

  /** Carries out retention, and the deletion of chats and users. */
  async purge(): Promise<void> {
    const { RETENTION_DAYS } = this.settings;
    if (RETENTION_DAYS !== undefined)
      this.announceDeleted(await this.conversations.markIdleDeleted(RETENTION_DAYS));
    this.announceDeleted(await this.conversations.markThoseOfErasedUsersDeleted());
    while (await this.purgeSomeChats());
    await this.users.deleteErasedWithoutChats();
    await this.sweeper.removeDoomed();
  }

  /** Removes expired sessions, and the bytes that a process stored and then died before it could record. */
  async sweep(): Promise<void> {
    const sessions = await this.sessions.deleteExpired();
    const objects = await this.sweeper.doomAbandoned(this.settings.SWEEP_GRACE_S);
    log.info({ sessions, objects }, 'swept');
  }

  private async purgeSomeChats(): Promise<boolean> {
    const chats = await this.conversations.awaitingPurge(CHATS_PER_ROUND);
    for (const { id, userId } of chats) {
      await this.database.transaction(async (tx) => {
        await this.users.lock(tx, userId);
        // A turn locks the chat before its attachments, so this does too.
        await this.conversations.lockForPurge(tx, id);
        const fileIds = await this.attachments.deleteSomeOfChat(tx, id, ATTACHMENTS_PER_TRANSACTION);
        if (fileIds.length < ATTACHMENTS_PER_TRANSACTION) await this.conversations.purge(tx, id);
        await this.files.deleteUnused(tx, fileIds);
      });
    }
    return chats.length > 0;
  }

  private announceDeleted(ids: string[]): void {
    for (const conversationId of ids)
      this.publisher.publish({ event: 'conversation.deleted', data: { conversationId } });
  }
}
