import { Injectable } from '@nestjs/common';
import { AttachmentQueries, type Attachment } from '#attachments';
import { toPage, type Page, type PageRequest } from '#common';
import type { Message } from './message.ts';
import { MessagesRepository, type MessageSummary } from './messages.repository.ts';

export type WithFiles<Item> = Item & { files: Attachment[] };

/** A chat's messages, each with the files that were sent with it. */
@Injectable()
export class Messages {
  constructor(
    private readonly messages: MessagesRepository,
    private readonly attachments: AttachmentQueries,
  ) {}

  /** Oldest first. */
  async list(conversationId: string, page: PageRequest): Promise<Page<WithFiles<Message>>> {
    return toPage(await this.withFiles(await this.messages.list(conversationId, page)), page);
  }

  /** The whole chat without its texts, which is enough to plan a prompt. */
  async summaries(conversationId: string): Promise<WithFiles<MessageSummary>[]> {
    return this.withFiles(await this.messages.summaries(conversationId));
  }

  private async withFiles<Item extends { id: string }>(messages: Item[]): Promise<WithFiles<Item>[]> {
    const files = await this.attachments.ofMessages(messages.map(({ id }) => id));
    return messages.map((message) => ({ ...message, files: files.get(message.id) ?? [] }));
  }
}
