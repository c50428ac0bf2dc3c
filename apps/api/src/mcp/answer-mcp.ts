import { addAbortListener } from 'node:events';
import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  createMcpHandler,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ContentBlock,
  type Tool,
} from '@modelcontextprotocol/server';
import type { Request, Response } from 'express';
import type { Part } from '#prompt';
import type { AgentChat } from '#tools';
import { asProblem } from '../http/problem.filter.ts';

const IDENTITY = { name: 'attache', version: '1' };
/** With these, a client need not ask its user before each call. */
const ANNOTATIONS = { readOnlyHint: true, openWorldHint: false };

interface Exchange {
  request: Request;
  response: Response;
  /** The request's body, which has been read already. */
  message: unknown;
  signal: AbortSignal;
}

/** Answers one MCP message. Nothing is kept between two, so any API can answer the next. */
export async function answerMcp(chat: AgentChat, { request, response, message, signal }: Exchange) {
  const handler = createMcpHandler(() => serverFor(chat, signal));
  using _ending = addAbortListener(signal, () => response.destroy());
  try {
    await toNodeHandler(handler)(request, response, message);
  } finally {
    await handler.close();
  }
}

/** The tools check their own input, and forgive what models get wrong, so they are served below the SDK's checks. */
function serverFor(chat: AgentChat, signal: AbortSignal): McpServer {
  const mcp = new McpServer(IDENTITY, { instructions: chat.instructions });
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler('tools/list', () => ({
    tools: chat.tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema: inputSchema as Tool['inputSchema'],
      annotations: ANNOTATIONS,
    })),
  }));
  mcp.server.setRequestHandler('tools/call', async ({ params }) => {
    const { parts, isError } = await chat.run(params.name, params.arguments ?? {}).catch((error: unknown) => {
      signal.throwIfAborted();
      const { code, detail } = asProblem(error);
      const { InvalidParams, InternalError } = ProtocolErrorCode;
      throw new ProtocolError(code === 'not_found' ? InvalidParams : InternalError, detail);
    });
    return { content: parts.map(toContent), isError };
  });
  return mcp;
}

function toContent(part: Part): ContentBlock {
  if (part.type === 'text') return { type: 'text', text: part.text };
  return { type: 'image', data: Buffer.from(part.bytes).toString('base64'), mimeType: part.mimeType };
}
