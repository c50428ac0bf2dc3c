import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  attachmentEvent,
  AttachmentsRepository,
  MembersRepository,
  requireOutermost,
  type Attachment,
} from '#attachments';
import { Database, inBackground, Publisher, type ChatEvent, type Sql } from '#common';
import { ConversationsRepository, MessagesRepository } from '#conversations';
import { Files, FilesRepository, linkDescription } from '#files';
import { UsersRepository } from '#sessions';
import { StorageSweeper } from '#storage';

/** Takes one file out of a chat, with its members. Its bytes and text are deleted, unless another attachment has them too. */
@Injectable()
export class FileRemoval {
  constructor(
    private readonly database: Database,
    private readonly users: UsersRepository,
    private readonly conversations: ConversationsRepository,
    private readonly messages: MessagesRepository,
    private readonly attachments: AttachmentsRepository,
    private readonly members: MembersRepository,
    private readonly fileRecords: FilesRepository,
    private readonly files: Files,
    private readonly sweeper: StorageSweeper,
    private readonly publisher: Publisher,
  ) {}

  /** Throws `already_sent` for a file that has been sent. */
  discard({ id, userId }: Attachment): Promise<void> {
    return this.commit(userId, async (tx) =>
      this.deleteUnsent(tx, await this.attachments.lockUnsent(tx, id)),
    );
  }

  /** A sent file leaves its name in its message, which then says that it was removed. An unsent one is discarded. */
  remove({ id, userId, conversationId }: Attachment): Promise<void> {
    return this.commit(userId, async (tx) => {
      await this.conversations.lock(tx, conversationId);
      const attachment = requireOutermost(await this.attachments.lock(tx, id));
      if (attachment.messageId === null) return this.deleteUnsent(tx, attachment);
      const nameOnlyId = randomUUID();
      await this.fileRecords.insert(
        tx,
        nameOnlyId,
        userId,
        linkDescription({ filename: attachment.filename }),
      );
      const removed = await this.attachments.replaceFile(tx, attachment, nameOnlyId, { removed: true });
      const gone = [attachment, ...(await this.members.delete(tx, [id]))];
      await this.files.deleteUnused(
        tx,
        gone.map(({ fileId }) => fileId),
      );
      await this.messages.forgetWarnings(
        tx,
        conversationId,
        gone.map(({ resourceId }) => resourceId),
      );
      return attachmentEvent('attachment.removed', removed);
    });
  }

  private async deleteUnsent(tx: Sql, { id, conversationId, fileId }: Attachment): Promise<ChatEvent> {
    await this.attachments.delete(tx, id);
    const members = await this.members.delete(tx, [id]);
    await this.files.deleteUnused(tx, [fileId, ...members.map((member) => member.fileId)]);
    return { event: 'attachment.discarded', data: { conversationId, attachmentId: id } };
  }

  private async commit(userId: string, change: (tx: Sql) => Promise<ChatEvent>): Promise<void> {
    const event = await this.database.transaction(async (tx) => {
      await this.users.lock(tx, userId);
      return change(tx);
    });
    this.publisher.publish(event);
    inBackground("delete a removed file's bytes", this.sweeper.removeDoomed());
  }
}
