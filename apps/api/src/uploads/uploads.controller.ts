import { applyDecorators, Body, Controller, Headers, Post, Put, Req, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiHeader } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import type { Attachment } from '#attachments';
import { invalidArgs } from '#common';
import type { Conversation } from '#conversations';
import type { Caller } from '#sessions';
import { Uploads } from '#uploads';
import { Lifetime, OwnAttachment, OwnChat, TheCaller } from '../access/request-scope.ts';
import { AttachmentDto, presentAttachment } from '../attachments/attachment.dto.ts';
import { BodyKind } from '../http/json-body.interceptor.ts';
import { requireNoFields } from '../http/validation.ts';
import { Operation } from '../openapi/operation.ts';
import { UploadReceiver } from './upload-receiver.ts';

export const ADMISSION_REFUSALS = [
  'file_unreadable',
  'empty_file',
  'too_large',
  'unsupported_type',
  'unsupported_encoding',
  'no_vision_model',
  'too_many',
  'quota_exceeded',
  'storage_unavailable',
] as const;

const LONGEST_KEY = 255;

function UploadOperation(summary: string) {
  const properties = {
    file: { type: 'string', format: 'binary' },
    encoding: {
      type: 'string',
      description: "A text file's encoding, where the one detected would be wrong",
    },
  };
  return applyDecorators(
    Operation(summary, { status: 202, gives: AttachmentDto, refuses: ADMISSION_REFUSALS }),
    BodyKind('streamed'),
    ApiConsumes('multipart/form-data'),
    ApiBody({ schema: { type: 'object', required: ['file'], properties } }),
  );
}

@Controller('v1')
export class UploadsController {
  constructor(
    private readonly receiver: UploadReceiver,
    private readonly uploads: Uploads,
  ) {}

  @Post('conversations/:id/attachments')
  @UploadOperation('Upload a file to a chat')
  @ApiHeader({
    name: 'idempotency-key',
    required: false,
    description: 'A repeat in this chat gives the same attachment',
  })
  async uploadAttachment(
    @TheCaller() caller: Caller,
    @OwnChat() chat: Conversation,
    @Headers('idempotency-key') key: string | undefined,
    @Lifetime() lifetime: AbortSignal,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<AttachmentDto> {
    if (key && key.length > LONGEST_KEY)
      throw invalidArgs(`Idempotency-Key must be at most ${LONGEST_KEY} characters`);
    await using arrival = await this.receiver.receive(request, response, lifetime);
    return presentAttachment(
      await this.uploads.upload(caller, chat.id, arrival, key === '' ? undefined : key),
    );
  }

  @Put('attachments/:id/content')
  @UploadOperation('Give a link its bytes')
  async putAttachmentContent(
    @TheCaller() caller: Caller,
    @OwnAttachment() link: Attachment,
    @Lifetime() lifetime: AbortSignal,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<AttachmentDto> {
    await using arrival = await this.receiver.receive(request, response, lifetime);
    return presentAttachment(await this.uploads.fillLink(caller, link, arrival));
  }

  @Post('attachments/:id/reprocess')
  @Operation("Process an unsent file again, for the user's present model", {
    status: 202,
    gives: AttachmentDto,
    refuses: ['already_sent', 'too_many'],
  })
  async reprocessAttachment(
    @TheCaller() caller: Caller,
    @OwnAttachment() attachment: Attachment,
    @Body() body: object,
  ): Promise<AttachmentDto> {
    requireNoFields(body);
    return presentAttachment(await this.uploads.reprocess(caller, attachment));
  }
}
