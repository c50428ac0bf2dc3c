import { Injectable } from '@nestjs/common';
import { orNotFound, reaches, type Page, type PageRequest, type Reach } from '#common';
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

  /** Ids that are malformed, unknown, deleted or out of reach all give `not_found`. */
  async get(reach: Reach, id: unknown): Promise<Attachment> {
    const find = async () => {
      const attachment = await this.queries.find(id);
      return { items: attachment && reaches(reach, attachment) ? [attachment] : [] };
    };
    return orNotFound((await this.withoutOverdue(reach.userId, find)).items[0]);
  }

  /** Oldest first. With null, those of all the user's chats. */
  unsent(userId: string, conversationIds: string[] | null, page: PageRequest): Promise<Page<Attachment>> {
    return this.withoutOverdue(userId, () => this.queries.unsent(userId, conversationIds, page));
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
