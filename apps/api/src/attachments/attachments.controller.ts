import { Controller, Delete, Get, Query } from '@nestjs/common';
import { AttachmentQueries, Attachments, type Attachment } from '#attachments';
import { FileRemoval } from '#cleanup';
import { Subscriber } from '#common';
import type { Conversation } from '#conversations';
import type { Caller } from '#sessions';
import { Lifetime, OwnAttachment, OwnChat, TheCaller } from '../access/request-scope.ts';
import { PageQuery, presentPage } from '../http/list.dto.ts';
import { Operation } from '../openapi/operation.ts';
import {
  AttachmentDto,
  AttachmentListDto,
  FilesQuery,
  presentAttachment,
  WaitQuery,
} from './attachment.dto.ts';

@Controller('v1')
export class AttachmentsController {
  constructor(
    private readonly attachments: Attachments,
    private readonly queries: AttachmentQueries,
    private readonly removal: FileRemoval,
    private readonly subscriber: Subscriber,
  ) {}

  @Get('attachments/:id')
  @Operation('One attachment. With `wait`, as soon as it is ready or has failed', { gives: AttachmentDto })
  async getAttachment(
    @TheCaller() caller: Caller,
    @OwnAttachment() attachment: Attachment,
    @Query() { wait }: WaitQuery,
    @Lifetime() signal: AbortSignal,
  ): Promise<AttachmentDto> {
    let latest = attachment;
    if (wait > 0 && attachment.status === 'pending') {
      await this.subscriber.waitFor(
        { topic: attachment.conversationId, ms: wait * 1000, signal },
        async () => {
          latest = await this.attachments.get(caller, attachment.id);
          return latest.status === 'pending' ? undefined : latest;
        },
      );
    }
    return presentAttachment(latest);
  }

  @Get('conversations/:id/attachments')
  @Operation("A chat's unsent attachments, oldest first", { gives: AttachmentListDto })
  async listChatAttachments(
    @OwnChat() chat: Conversation,
    @Query() page: PageQuery,
  ): Promise<AttachmentListDto> {
    return presentPage(await this.attachments.unsent(chat.userId, [chat.id], page), presentAttachment);
  }

  @Get('attachments')
  @Operation("The user's unsent attachments in all chats, oldest first", { gives: AttachmentListDto })
  async listAttachments(@TheCaller() caller: Caller, @Query() page: PageQuery): Promise<AttachmentListDto> {
    return presentPage(
      await this.attachments.unsent(caller.userId, caller.conversationIds, page),
      presentAttachment,
    );
  }

  @Delete('attachments/:id')
  @Operation('Discard an unsent file', { refuses: ['already_sent'] })
  discardAttachment(@OwnAttachment() attachment: Attachment): Promise<void> {
    return this.removal.discard(attachment);
  }

  @Delete('attachments/:id/content')
  @Operation('Take a sent file out of its chat, and keep every message')
  removeContent(@OwnAttachment() attachment: Attachment): Promise<void> {
    return this.removal.remove(attachment);
  }

  @Get('files')
  @Operation("The user's ready files, each once, newest first", { gives: AttachmentListDto })
  async listFiles(@TheCaller() caller: Caller, @Query() query: FilesQuery): Promise<AttachmentListDto> {
    return presentPage(await this.queries.oneOfEachFile(caller, query.q, query), presentAttachment);
  }
}
