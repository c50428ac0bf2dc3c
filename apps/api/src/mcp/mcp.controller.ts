import { All, Body, Controller, Post, Query, Req, Res } from '@nestjs/common';
import { ApiBody, ApiExcludeEndpoint } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import type { Conversation } from '#conversations';
import { AgentTools } from '#tools';
import { Lifetime, OwnChat } from '../access/request-scope.ts';
import { ChoiceParameter, NumberParameter } from '../http/fields.ts';
import { Operation } from '../openapi/operation.ts';

/** An API that no agent calls never loads the SDK. Inside a decorated method, tsc would leave the `.ts` in this path. */
const loadSdk = () => import('./answer-mcp.ts');

/** An agent is set up with an address and headers alone, so the address says what its model can take. */
class AgentQuery {
  @ChoiceParameter("Whether the agent's model sees pictures", ['true', 'false'], 'true')
  vision: string = 'true';

  @NumberParameter("The model's context, where that is less than CONTEXT_CHARS", { min: 1, optional: true })
  contextChars?: number;
}

@Controller('v1/conversations/:id/mcp')
export class McpController {
  constructor(private readonly tools: AgentTools) {}

  @Post()
  @ApiBody({ description: 'A JSON-RPC message', schema: { type: 'object', additionalProperties: true } })
  @Operation("The chat's tools as an MCP server, over Streamable HTTP and without sessions", { status: 200 })
  async serveMcp(
    @OwnChat() chat: Conversation,
    @Query() { vision, contextChars }: AgentQuery,
    @Body() message: unknown,
    @Lifetime() signal: AbortSignal,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const { answerMcp } = await loadSdk();
    const agent = this.tools.forChat(chat, { sees: vision === 'true', contextChars }, signal);
    await answerMcp(agent, { request, response, message, signal });
  }

  /** Clients try GET for a stream of notifications, and 405 is how the protocol says that there is none. */
  @All()
  @ApiExcludeEndpoint()
  refuseOtherMethods(@Res() response: Response): void {
    response.status(405).setHeader('Allow', 'POST').end();
  }
}
