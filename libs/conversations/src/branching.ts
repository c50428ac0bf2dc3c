import { Injectable } from '@nestjs/common';
import { attachmentEvent, AttachmentsRepository, type Attachment } from '#attachments';
import { Database, Problem, Publisher, type Sql } from '#common';
import { Files } from '#files';
import { UsersRepository } from '#sessions';
import { ConversationsRepository, type Conversation } from './conversations.repository.ts';
import { MessagesRepository } from './messages.repository.ts';

/** The two ways to go on from an earlier point of a chat. */
@Injectable()
export class Branching {
  constructor(
    private readonly database: Database,
    private readonly users: UsersRepository,
    private readonly conversations: ConversationsRepository,
    private readonly messages: MessagesRepository,
    private readonly attachments: AttachmentsRepository,
    private readonly files: Files,
    private readonly publisher: Publisher,
  ) {}

  /** Removes the message and all later ones, and returns their files to unsent. */
  async rewind({ id: conversationId, userId }: Conversation, messageId: string): Promise<void> {
    const detached = await this.database.transaction(async (tx) => {
      await this.users.lock(tx, userId);
      const { busy } = await this.conversations.lock(tx, conversationId);
      const seq = await this.messages.seqOf(tx, conversationId, messageId);
      if (busy) throw new Problem('conversation_busy');
      return this.remove(tx, await this.messages.idsFrom(tx, conversationId, seq));
    });
    this.publisher.publish({ event: 'messages.removed', data: { conversationId, messageId } });
    for (const attachment of detached)
      this.publisher.publish(attachmentEvent('attachment.detached', attachment));
  }

  /** Deletes messages, and gives the files that have returned to unsent. Hold the user's lock and the chat's. */
  async remove(tx: Sql, messageIds: string[]): Promise<Attachment[]> {
    const attachments = await this.attachments.detach(tx, messageIds);
    await this.files.deleteUnused(tx, await this.attachments.deleteRemoved(tx, messageIds));
    await this.messages.delete(tx, messageIds);
    return attachments;
  }

  /** A new chat with the messages up to and including one, or with all. The two chats share their files. */
  fork({ id, userId }: Conversation, toMessageId: string | undefined, title?: string): Promise<Conversation> {
    return this.database.transaction(async (tx) => {
      // A purge takes the same locks, so it sees either no fork or all of the fork's attachments.
      await this.users.lock(tx, userId);
      const parent = await this.conversations.lock(tx, id);
      const lastSeq = toMessageId === undefined ? null : await this.messages.seqOf(tx, id, toMessageId);
      const fork = await this.conversations.insertFork(tx, parent, title);
      await this.attachments.copyToFork(
        tx,
        fork.id,
        await this.messages.copyToFork(tx, id, lastSeq, fork.id),
      );
      return fork;
    });
  }
}
