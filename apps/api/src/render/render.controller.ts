import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiParam } from '@nestjs/swagger';
import type { Conversation } from '#conversations';
import { formatParts, formatTools } from '#prompt';
import type { Caller } from '#sessions';
import { TOOL_NAMES } from '#tools';
import { HostTools, Rendering } from '#turns';
import { Lifetime, OwnChat, TheCaller } from '../access/request-scope.ts';
import { BodyKind } from '../http/json-body.interceptor.ts';
import { Operation } from '../openapi/operation.ts';
import { RenderedDto, RenderRequestDto, ToolRequestDto, ToolResultDto } from './render.dto.ts';

/** For a host that keeps its own messages and calls its own model. */
@Controller('v1/conversations/:id')
export class RenderController {
  constructor(
    private readonly rendering: Rendering,
    private readonly tools: HostTools,
  ) {}

  @Post('render')
  @BodyKind('message')
  @Operation("The file parts and tools for a host's own model call", {
    gives: RenderedDto,
    refuses: ['message_too_long', 'invalid_attachments', 'conversation_busy', 'storage_unavailable'],
  })
  async renderMessages(
    @TheCaller() caller: Caller,
    @OwnChat() chat: Conversation,
    @Body() request: RenderRequestDto,
  ): Promise<RenderedDto> {
    const { format } = request;
    const { messages, tools, ...rendered } = await this.rendering.render(caller, chat.id, request);
    return {
      messages: messages.map((message) => ({ ...message, parts: formatParts(format, message.parts) })),
      ...rendered,
      tools: formatTools(format, tools),
    };
  }

  @Post('tools/:name')
  @ApiParam({ name: 'name', enum: TOOL_NAMES })
  @Operation("Run a tool call of a host's own model", { gives: ToolResultDto })
  async runTool(
    @TheCaller() caller: Caller,
    @OwnChat() chat: Conversation,
    @Param('name') name: string,
    @Body() request: ToolRequestDto,
    @Lifetime() signal: AbortSignal,
  ): Promise<ToolResultDto> {
    const { parts, isError, budget } = await this.tools.run(caller, chat.id, name, request, signal);
    return { parts: formatParts(request.format, parts), isError, budget };
  }
}
