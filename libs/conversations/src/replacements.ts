import { Injectable } from '@nestjs/common';
import { AttachmentQueries, AttachmentsRepository, type Attachment } from '#attachments';
import type { Sql } from '#common';
import { Branching } from './branching.ts';
import type { Turn } from './leases.repository.ts';
import { MessagesRepository } from './messages.repository.ts';
import { ReplacedMessagesRepository } from './replaced-messages.repository.ts';

interface Replaced {
  /** Those of the new message that can still be sent. A file that has been taken out of the chat cannot. */
  attachmentIds: string[];
  detached: Attachment[];
  isRegenerate: boolean;
}

/** Edits and regenerates: a turn whose message takes the place of an earlier one and of all after it. */
@Injectable()
export class Replacements {
  constructor(
    private readonly messages: MessagesRepository,
    private readonly replaced: ReplacedMessagesRepository,
    private readonly branching: Branching,
    private readonly queries: AttachmentQueries,
    private readonly attachments: AttachmentsRepository,
  ) {}

  /** Removes the messages from `messageId` on. Hold the user's lock and the chat's. */
  async replace(
    tx: Sql,
    { conversationId }: Turn,
    messageId: string,
    draft: { text: string; attachmentIds: string[] },
  ): Promise<Replaced> {
    const messages = await this.messages.from(
      tx,
      conversationId,
      await this.messages.seqOf(tx, conversationId, messageId),
    );
    const ids = messages.map(({ id }) => id);
    const files = await this.queries.ofMessages(ids, tx);
    const removed = new Set([...files.values()].flat().flatMap(({ id, removed }) => (removed ? id : [])));
    const isThere = (id: string) => !removed.has(id);
    const earlier = messages.map((message) => ({
      message,
      attachmentIds: (files.get(message.id) ?? []).map(({ id }) => id).filter(isThere),
    }));
    const attachmentIds = draft.attachmentIds.filter(isThere);

    const [first] = earlier;
    const isRegenerate =
      first?.message.text === draft.text &&
      first.attachmentIds.toSorted().join() === attachmentIds.toSorted().join() &&
      messages.some(({ role, text }) => role === 'assistant' && text);
    if (isRegenerate) await this.replaced.keep(tx, conversationId, earlier);
    return { attachmentIds, isRegenerate, detached: await this.branching.remove(tx, ids) };
  }

  /**
   * Call it when any turn ends. A regenerate that got no answer is undone: its message goes, and the earlier ones come
   * back with those of their files that are still there. Only then does it give their ids.
   */
  async settle(
    tx: Sql,
    { id, conversationId }: Turn,
    { isAnswered }: { isAnswered: boolean },
  ): Promise<string[] | undefined> {
    const earlier = await this.replaced.take(tx, conversationId);
    if (!earlier || isAnswered) return undefined;
    await this.branching.remove(tx, [id]);
    const present = await this.queries.named(
      conversationId,
      earlier.flatMap(({ attachmentIds }) => attachmentIds),
      tx,
    );
    const sendable = new Set(
      present.flatMap((file) => (file.status === 'ready' && !file.messageId ? file.id : [])),
    );
    for (const { message, attachmentIds } of earlier) {
      await this.messages.add(tx, conversationId, message);
      await this.attachments.send(
        tx,
        message,
        attachmentIds.filter((file) => sendable.has(file)),
      );
    }
    return earlier.map(({ message }) => message.id);
  }
}
