import { Injectable } from '@nestjs/common';
import { orNotFound, type Page, type PageRequest } from '#common';
import { AttachmentQueries } from './attachment-queries.repository.ts';
import type { Attachment } from './attachment.ts';
import { FileOutcomes } from './file-outcomes.ts';

/** Attachments as their user is shown them: a file that is past its deadline has failed, and is never shown as pending. */
@Injectable()
export class Attachments {
  constructor(
    private readonly queries: AttachmentQueries,
    private readonly outcomes: FileOutcomes,
  ) {}

  /** Malformed, unknown, deleted and other people's ids all give `not_found`. */
  async get(userId: string, id: unknown): Promise<Attachment> {
    const find = async () => {
      const attachment = await this.queries.find(id);
      return { items: attachment?.userId === userId ? [attachment] : [] };
    };
    return orNotFound((await this.withoutOverdue(userId, find)).items[0]);
  }

  /** Oldest first. Without a chat, those of all the user's chats. */
  unsent(userId: string, conversationId: string | null, page: PageRequest): Promise<Page<Attachment>> {
    return this.withoutOverdue(userId, () => this.queries.unsent(userId, conversationId, page));
  }

  /** Sent or not, oldest first. */
  ofChat(userId: string, conversationId: string, page: PageRequest): Promise<Page<Attachment>> {
    return this.withoutOverdue(userId, () => this.queries.ofChat(conversationId, page));
  }

  private async withoutOverdue<List extends { items: Attachment[] }>(
    userId: string,
    find: () => Promise<List>,
  ): Promise<List> {
    const found = await find();
    const isAnyPending = found.items.some(({ status }) => status === 'pending');
    return isAnyPending && (await this.outcomes.failOverdue(userId)) ? find() : found;
  }
}
