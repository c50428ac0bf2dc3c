import { Controller, Delete, Get, Query } from '@nestjs/common';
import { Attachments, type Attachment } from '#attachments';
import { Cleanup } from '#cleanup';
import type { Conversation } from '#conversations';
import { Subscriber } from '#events';
import type { Caller } from '#sessions';
import { Lifetime, OwnAttachment, OwnChat, TheCaller } from '../access/request-scope.ts';
import { PageQuery, presentPage } from '../http/list.dto.ts';
import { Operation } from '../openapi/operation.ts';
import { AttachmentDto, AttachmentListDto, presentAttachment, WaitQuery } from './attachment.dto.ts';

@Controller('v1')
export class AttachmentsController {
  constructor(
    private readonly attachments: Attachments,
    private readonly cleanup: Cleanup,
    private readonly subscriber: Subscriber,
  ) {}

  @Get('attachments/:id')
  @Operation("A file's row. With `wait`, as soon as it is settled", { gives: AttachmentDto })
  async getAttachment(
    @OwnAttachment() row: Attachment,
    @Query() { wait }: WaitQuery,
    @Lifetime() signal: AbortSignal,
  ): Promise<AttachmentDto> {
    let latest = row;
    if (wait > 0 && row.status === 'pending') {
      await this.subscriber.waitFor({ topic: row.conversationId, ms: wait * 1000, signal }, async () => {
        latest = await this.attachments.get(row.userId, row.id);
        return latest.status === 'pending' ? undefined : latest;
      });
    }
    return presentAttachment(latest);
  }

  @Get('conversations/:id/attachments')
  @Operation("A chat's unsent rows, oldest first", { gives: AttachmentListDto })
  async listChatAttachments(
    @OwnChat() chat: Conversation,
    @Query() page: PageQuery,
  ): Promise<AttachmentListDto> {
    return presentPage(await this.attachments.unsent(chat.userId, chat.id, page), presentAttachment);
  }

  @Get('attachments')
  @Operation("The user's unsent rows in all chats, oldest first", { gives: AttachmentListDto })
  async listAttachments(@TheCaller() caller: Caller, @Query() page: PageQuery): Promise<AttachmentListDto> {
    return presentPage(await this.attachments.unsent(caller.userId, null, page), presentAttachment);
  }

  @Delete('attachments/:id')
  @Operation('Discard an unsent file', { refuses: ['already_sent'] })
  discardAttachment(@OwnAttachment() row: Attachment): Promise<void> {
    return this.cleanup.discard(row);
  }
}
