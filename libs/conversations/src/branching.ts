import { Injectable } from '@nestjs/common';
import { attachmentEvent, AttachmentsRepository, type Attachment } from '#attachments';
import { Database, invalidArgs, Problem, Publisher, storable, type Sql } from '#common';
import { Files } from '#files';
import { UsersRepository } from '#sessions';
import {
  ConversationsRepository,
  type Conversation,
  type OpenedConversation,
} from './conversations.repository.ts';
import { MessagesRepository } from './messages.repository.ts';

interface ForkRequest {
  /** The last message to copy, by its id or the host's key. Without it, all are copied. */
  toMessageId?: string | null | undefined;
  title?: string | undefined;
  externalId?: string | null | undefined;
}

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
  async rewind({ id: conversationId, userId }: Conversation, idOrKey: string): Promise<void> {
    const { messageId, detached } = await this.database.transaction(async (tx) => {
      await this.users.lock(tx, userId);
      const { busy } = await this.conversations.lock(tx, conversationId);
      const { messageId, seq } = await this.findMessage(tx, conversationId, idOrKey);
      if (busy) throw new Problem('conversation_busy');
      return {
        messageId,
        detached: await this.remove(tx, await this.messages.idsFrom(tx, conversationId, seq)),
      };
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

  /** A new chat that shares this one's sent files. A repeat with the same `externalId` gives the same fork. */
  fork(
    { id, userId }: Conversation,
    { toMessageId, title, externalId = null }: ForkRequest,
  ): Promise<OpenedConversation> {
    return this.database.transaction(async (tx) => {
      // A purge takes the same locks, so it sees either no fork or all of the fork's attachments.
      await this.users.lock(tx, userId);
      const parent = await this.conversations.lock(tx, id);
      const lastSeq =
        typeof toMessageId === 'string' ? (await this.findMessage(tx, id, toMessageId)).seq : null;
      const fork = await this.conversations.open(
        userId,
        { title: title ?? parent.title, externalId, parentId: id },
        tx,
      );
      if (fork.parentId !== id)
        throw invalidArgs('externalId is that of a chat which is no fork of this one');
      if (!fork.isNew) return fork;
      await this.attachments.copyToFork(
        tx,
        fork.id,
        await this.messages.copyToFork(tx, id, lastSeq, fork.id),
      );
      return fork;
    });
  }

  private async findMessage(tx: Sql, conversationId: string, idOrKey: string) {
    const byKey = await this.messages.ofHost(tx, conversationId, [storable(idOrKey)]);
    const messageId = byKey.get(idOrKey) ?? idOrKey;
    return { messageId, seq: await this.messages.seqOf(tx, conversationId, messageId) };
  }
}
