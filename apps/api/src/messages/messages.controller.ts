import { Body, Controller, Delete, Get, Post, Query, Res } from '@nestjs/common';
import { ApiOkResponse } from '@nestjs/swagger';
import type { Response } from 'express';
import { Branching, Messages, type Conversation } from '#conversations';
import type { Caller } from '#sessions';
import { OwnChat, TheCaller } from '../access/request-scope.ts';
import { requireWholeAccount } from '../access/whole-account.ts';
import { ConversationDto, presentConversation } from '../conversations/conversation.dto.ts';
import { PageQuery, presentPage } from '../http/list.dto.ts';
import { Operation } from '../openapi/operation.ts';
import { MessageListDto, NewForkDto, presentMessage, RewindQuery } from './message.dto.ts';

@Controller('v1/conversations/:id')
export class MessagesController {
  constructor(
    private readonly messages: Messages,
    private readonly branching: Branching,
  ) {}

  @Get('messages')
  @Operation("A chat's messages, oldest first", { gives: MessageListDto })
  async listMessages(@OwnChat() chat: Conversation, @Query() page: PageQuery): Promise<MessageListDto> {
    return presentPage(await this.messages.list(chat.id, page), presentMessage);
  }

  @Delete('messages')
  @Operation('Remove a message and all later ones, and return their files to unsent', {
    refuses: ['conversation_busy'],
  })
  rewindMessages(@OwnChat() chat: Conversation, @Query() { from }: RewindQuery): Promise<void> {
    return this.branching.rewind(chat, from);
  }

  @Post('fork')
  @Operation('Copy a chat up to a message, with its sent files', { status: 201, gives: ConversationDto })
  @ApiOkResponse({ type: ConversationDto, description: "This chat's existing fork with that `externalId`" })
  async forkConversation(
    @TheCaller() caller: Caller,
    @OwnChat() chat: Conversation,
    @Body() body: NewForkDto,
    @Res({ passthrough: true }) response: Response,
  ): Promise<ConversationDto> {
    requireWholeAccount(caller);
    const fork = await this.branching.fork(chat, body);
    if (!fork.isNew) response.status(200);
    return presentConversation(fork);
  }
}
