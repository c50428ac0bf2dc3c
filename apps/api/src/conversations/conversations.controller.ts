import { Body, Controller, Delete, Get, Patch, Post, Query, Res } from '@nestjs/common';
import { ApiOkResponse } from '@nestjs/swagger';
import type { Response } from 'express';
import { Cleanup } from '#cleanup';
import { ConversationsRepository, type Conversation } from '#conversations';
import type { Caller } from '#sessions';
import { requireWholeAccount } from '../access/whole-account.ts';
import { OwnChat, TheCaller } from '../access/request-scope.ts';
import { PageQuery, presentPage } from '../http/list.dto.ts';
import { Operation } from '../openapi/operation.ts';
import {
  ConversationChangesDto,
  ConversationDto,
  ConversationListDto,
  NewConversationDto,
  presentConversation,
} from './conversation.dto.ts';

@Controller('v1/conversations')
export class ConversationsController {
  constructor(
    private readonly conversations: ConversationsRepository,
    private readonly cleanup: Cleanup,
  ) {}

  @Post()
  @Operation('Start a chat', { status: 201, gives: ConversationDto })
  @ApiOkResponse({ type: ConversationDto, description: "The user's existing chat with that `externalId`" })
  async createConversation(
    @TheCaller() caller: Caller,
    @Body() body: NewConversationDto,
    @Res({ passthrough: true }) response: Response,
  ): Promise<ConversationDto> {
    const isLimited = caller.conversationIds !== null;
    const listed =
      isLimited && body.externalId && (await this.conversations.withExternalId(caller, body.externalId));
    if (!listed) requireWholeAccount(caller);
    const chat = listed ? { ...listed, isNew: false } : await this.conversations.open(caller.userId, body);
    if (!chat.isNew) response.status(200);
    return presentConversation(chat);
  }

  @Get()
  @Operation("The user's chats, newest first", { gives: ConversationListDto })
  async listConversations(
    @TheCaller() caller: Caller,
    @Query() page: PageQuery,
  ): Promise<ConversationListDto> {
    return presentPage(await this.conversations.list(caller, page), presentConversation);
  }

  @Get(':id')
  @Operation('One chat', { gives: ConversationDto })
  getConversation(@OwnChat() chat: Conversation): ConversationDto {
    return presentConversation(chat);
  }

  @Patch(':id')
  @Operation('Rename a chat', { gives: ConversationDto })
  async updateConversation(
    @OwnChat() chat: Conversation,
    @Body() { title }: ConversationChangesDto,
  ): Promise<ConversationDto> {
    return presentConversation(title === undefined ? chat : await this.conversations.rename(chat.id, title));
  }

  @Delete(':id')
  @Operation('Delete a chat, with its messages and the bytes that nothing else uses')
  deleteConversation(@OwnChat() chat: Conversation): Promise<void> {
    return this.cleanup.deleteChat(chat.id);
  }
}
