import { Body, Controller, Get, Param, Post, Query, UseInterceptors } from '@nestjs/common';
import { AttachmentQueries, Attachments, type Attachment } from '#attachments';
import { Problem, type Page } from '#common';
import { addressOf, Pixels } from '#content';
import type { Conversation } from '#conversations';
import { dataUrl, describeFiles } from '#prompt';
import type { Caller } from '#sessions';
import { toChatFile } from '#tools';
import { ResourceIntake, type ResourcesBody } from '#uploads';
import { OwnChat, TheCaller } from '../access/request-scope.ts';
import { BodyKind } from '../http/json-body.interceptor.ts';
import { PageQuery, presentPage } from '../http/list.dto.ts';
import { Operation } from '../openapi/operation.ts';
import { PictureQuery } from '../content/content.dto.ts';
import { ADMISSION_REFUSALS } from '../uploads/uploads.controller.ts';
import {
  DataUrlDto,
  NewResourcesDto,
  presentResource,
  ResourceDto,
  ResourceListDto,
} from './resource.dto.ts';
import { ResourcesBodyInterceptor, TheInlineFiles } from './resources-body.interceptor.ts';

function presentList(page: Page<Attachment>): ResourceListDto {
  return { ...presentPage(page, presentResource), rendered: describeFiles(page.items.map(toChatFile)) };
}

@Controller('v1/conversations/:id/resources')
export class ResourcesController {
  constructor(
    private readonly intake: ResourceIntake,
    private readonly attachments: Attachments,
    private readonly queries: AttachmentQueries,
    private readonly pixels: Pixels,
  ) {}

  @Post()
  @BodyKind('streamed')
  @UseInterceptors(ResourcesBodyInterceptor)
  @Operation('Add data URLs, ACP and MCP blocks, links and earlier files to a chat', {
    status: 201,
    gives: ResourceListDto,
    refuses: [...ADMISSION_REFUSALS, 'not_ready', 'resource_missing'],
  })
  async addResources(
    @TheCaller() caller: Caller,
    @OwnChat() chat: Conversation,
    @Body() { items }: NewResourcesDto,
    @TheInlineFiles() inlineFiles: ResourcesBody['inlineFiles'],
  ): Promise<ResourceListDto> {
    return presentList({
      items: await this.intake.add(caller, chat.id, items, inlineFiles),
      nextCursor: null,
    });
  }

  @Get()
  @Operation("A chat's files, sent or not, oldest first", { gives: ResourceListDto })
  async listResources(@OwnChat() chat: Conversation, @Query() page: PageQuery): Promise<ResourceListDto> {
    return presentList(await this.attachments.ofChat(chat.userId, chat.id, page));
  }

  @Get(':resourceId')
  @Operation('One file, by its `resourceId`', { gives: ResourceDto })
  async getResource(@OwnChat() chat: Conversation, @Param('resourceId') name: string): Promise<ResourceDto> {
    return presentResource(await this.find(chat, name));
  }

  @Get(':resourceId/data-url')
  @Operation('The pixels that a model is sent, checked against their hash', {
    gives: DataUrlDto,
    refuses: ['not_ready', 'still_reading', 'unreadable', 'resource_missing', 'storage_unavailable'],
  })
  async getDataUrl(
    @OwnChat() chat: Conversation,
    @Param('resourceId') name: string,
    @Query() wanted: PictureQuery,
  ): Promise<DataUrlDto> {
    return { dataUrl: dataUrl(await this.pixels.forModel(await this.find(chat, name), addressOf(wanted))) };
  }

  private async find(chat: Conversation, name: string): Promise<Attachment> {
    const [attachment] = await this.queries.named(chat.id, [name]);
    if (!attachment) throw new Problem('not_found');
    // Read again by id, which fails a file that is past its deadline.
    const reach = { userId: chat.userId, conversationIds: [chat.id] };
    return attachment.status === 'pending' ? this.attachments.get(reach, attachment.id) : attachment;
  }
}
