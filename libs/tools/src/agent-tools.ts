import { Injectable } from '@nestjs/common';
import { Attachments, type Attachment } from '#attachments';
import { InjectSettings, Subscriber } from '#common';
import { AGENT_INSTRUCTIONS, promptLimits, renderStillPending, type ToolDefinition } from '#prompt';
import type { Settings } from '#settings';
import { toChatFile } from './chat-file.ts';
import { Toolbox, type ToolResult } from './toolbox.ts';
import { list } from './list-tool.ts';
import { toolsFor } from './tools.ts';

/** With a tool's own wait of 20 s, this stays within the minute after which MCP clients give up. */
const WAIT_FOR_UPLOADS_MS = 20_000;
const ALL_UNSENT = { limit: 100_000 };

interface Chat {
  id: string;
  userId: string;
}

/** One chat, as an agent gets it. */
export interface AgentChat {
  instructions: string;
  tools: ToolDefinition[];
  run(name: string, input: Record<string, unknown>): Promise<ToolResult>;
}

/**
 * The tools for an agent that gets no prompt from Attache and sends no messages. It can list the chat's files, and
 * use each as soon as it is uploaded, sent or not.
 */
@Injectable()
export class AgentTools {
  constructor(
    private readonly toolbox: Toolbox,
    private readonly attachments: Attachments,
    private readonly subscriber: Subscriber,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  forChat(
    chat: Chat,
    abilities: { sees: boolean; contextChars: number | undefined },
    signal: AbortSignal,
  ): AgentChat {
    const model = { ...abilities, tools: true, replay: 'text' } as const;
    const settings = { limits: promptLimits(this.settings), model };
    const scope = { conversationId: chat.id, settings, signal, isAgent: true };
    return {
      instructions: AGENT_INSTRUCTIONS,
      tools: [list, ...toolsFor(model)],
      run: async (name, input) => {
        const pending = await this.waitForUploads(chat, input, signal);
        const { parts, isError } = await this.toolbox.run(name, input, scope);
        return { parts: [...parts, ...renderStillPending(pending.map(toChatFile))], isError };
      },
    };
  }

  /** Waits for the files that the call names or, if it names none, for all. Gives those that are still pending. */
  private async waitForUploads(chat: Chat, input: Record<string, unknown>, signal: AbortSignal) {
    const names = [input.resource_id, input.other_id, input.resource_ids].flat().filter(Boolean);
    const isWanted = ({ id, resourceId }: Attachment) =>
      names.length === 0 || names.includes(resourceId) || names.includes(id);
    let pending: Attachment[] = [];
    await this.subscriber.waitFor({ topic: chat.id, ms: WAIT_FOR_UPLOADS_MS, signal }, async () => {
      const { items } = await this.attachments.unsent(chat.userId, [chat.id], ALL_UNSENT);
      pending = items.filter((file) => file.status === 'pending' && isWanted(file));
      return pending.length === 0 || undefined;
    });
    return pending;
  }
}
