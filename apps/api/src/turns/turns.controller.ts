import { Body, Controller, Delete, Get, Post, Res } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse } from '@nestjs/swagger';
import { pipeUIMessageStreamToResponse } from 'ai';
import type { Response } from 'express';
import { Leases, type Conversation } from '#conversations';
import type { Caller } from '#sessions';
import { Rendering, Turns, TurnStreams } from '#turns';
import { Lifetime, OwnChat, TheCaller } from '../access/request-scope.ts';
import { BodyKind } from '../http/json-body.interceptor.ts';
import { Operation } from '../openapi/operation.ts';
import { DraftDto, NewTurnDto, PreviewDto } from './turn.dto.ts';

/** Proxies close a stream that is silent while a model thinks. */
const KEEP_ALIVE_MS = 15_000;

const STREAM = {
  description: 'An AI SDK UI message stream, with the data parts `data-report` and `data-notice`',
  content: { 'text/event-stream': { schema: { type: 'string' } } },
};

@Controller('v1/conversations/:id')
export class TurnsController {
  constructor(
    private readonly turns: Turns,
    private readonly streams: TurnStreams,
    private readonly leases: Leases,
    private readonly rendering: Rendering,
  ) {}

  @Post('turns')
  @BodyKind('message')
  @ApiOkResponse(STREAM)
  @Operation("Send a message, and stream the model's answer", {
    status: 200,
    refuses: ['empty_message', 'message_too_long', 'no_model', 'invalid_attachments', 'conversation_busy'],
  })
  async startTurn(
    @TheCaller() caller: Caller,
    @OwnChat() chat: Conversation,
    @Body() draft: NewTurnDto,
    @Res() response: Response,
  ): Promise<void> {
    const stream = await this.turns.start(caller, chat.id, draft);
    await pipeUIMessageStreamToResponse({ response, stream, keepAliveMs: KEEP_ALIVE_MS });
  }

  @Get('turn')
  @ApiOkResponse(STREAM)
  @ApiNoContentResponse({ description: 'No turn is running' })
  @Operation("The running turn's stream, from its start", { status: 200 })
  async resumeTurn(
    @OwnChat() chat: Conversation,
    @Lifetime() signal: AbortSignal,
    @Res() response: Response,
  ): Promise<void> {
    const stream = await this.streams.follow(chat.id, signal);
    if (stream) await pipeUIMessageStreamToResponse({ response, stream, keepAliveMs: KEEP_ALIVE_MS });
    else response.status(204).end();
  }

  @Delete('turn')
  @Operation('Stop the running turn, if there is one. What the model has said is kept')
  stopTurn(@OwnChat() chat: Conversation): Promise<void> {
    return this.leases.stop(chat.id);
  }

  @Post('preview')
  @BodyKind('message')
  @Operation("What the model would get of a message's files. Nothing is sent", {
    gives: PreviewDto,
    refuses: ['message_too_long', 'invalid_attachments', 'storage_unavailable'],
  })
  async previewMessage(
    @TheCaller() caller: Caller,
    @OwnChat() chat: Conversation,
    @Body() { text, attachmentIds }: DraftDto,
  ): Promise<PreviewDto> {
    const { budgetChars, files } = await this.rendering.preview(caller, chat.id, text, attachmentIds);
    return {
      budgetChars,
      files: files.map((file) => ({
        ...file,
        parts: file.parts.map((part) =>
          part.type === 'text' ? part : { type: part.type, page: part.page, picture: part.picture },
        ),
      })),
    };
  }
}
