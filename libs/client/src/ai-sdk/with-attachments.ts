import {
  convertToModelMessages,
  getToolName,
  isToolUIPart,
  jsonSchema,
  tool,
  type FilePart,
  type ModelMessage,
  type TextPart,
  type ToolResultPart,
  type ToolSet,
  type UIMessage,
} from 'ai';
import type { AttacheClient } from '../client.ts';
import { attachmentIdOf, attachmentIdsOf } from '../file-parts.ts';
import type { BodyOf, FileReport, Schemas, ToolName } from '../types.ts';
import { liftViews } from './lift-views.ts';

const format = 'ai-sdk';

// In this format, parts and tools are the SDK's own types.
type UserParts = (TextPart | FilePart)[];
type ResultParts = Extract<
  Extract<ToolResultPart['output'], { type: 'content' }>['value'][number],
  { type: 'text' | 'file' }
>[];
type ToolDefinition = { name: ToolName; description: string; inputSchema: Parameters<typeof jsonSchema>[0] };

type RunTool = (
  name: ToolName,
  input: Record<string, unknown>,
  signal?: AbortSignal,
) => Promise<Schemas['ToolResult']>;

export type RenderOptions = Omit<BodyOf<'/v1/conversations/{id}/render'>, 'format' | 'messages'> & {
  /** Your own tools. They are returned along with Attache's. */
  tools?: ToolSet;
};

export interface Prompt {
  instructions: string;
  messages: ModelMessage[];
  tools: ToolSet;
  /** If you have a `prepareStep` of your own, call this one from it. */
  prepareStep: (step: { messages: ModelMessage[] }) => { messages: ModelMessage[] };
  report: FileReport[];
}

/** Takes the place of `convertToModelMessages` in a host that calls its own model. The files become sent. */
export async function withAttachments(
  client: AttacheClient,
  conversationId: string,
  history: UIMessage[],
  { tools: ownTools, ...options }: RenderOptions = {},
): Promise<Prompt> {
  const rendered = await client.render(conversationId, {
    ...options,
    format,
    messages: history
      .filter(({ role }) => role === 'user')
      .map((message) => ({ key: message.id, attachmentIds: attachmentIdsOf(message) })),
  });
  const filesOf = new Map(rendered.messages.map(({ key, parts }) => [key, parts as unknown as UserParts]));
  const { vision, contextChars } = options;
  const run: RunTool = (name, input, signal) =>
    client.runTool(conversationId, name, { input, format, vision, contextChars }, signal);
  const tools = { ...resourceTools(rendered.tools as ToolDefinition[], run), ...ownTools };

  const current = history.findLastIndex(({ role }) => role === 'user');
  const converted = history.map(async (message, index) => {
    // Earlier turns' reading would fill the context, and bring its pictures back every time.
    const parts = message.parts.filter(
      (part) => !attachmentIdOf(part) && !(index < current && isReading(part)),
    );
    const messages = await convertToModelMessages([{ ...message, parts }], { tools });
    if (message.role !== 'user') return messages;
    const own = messages.flatMap(({ content }) => content as UserParts);
    return [{ role: 'user' as const, content: [...(filesOf.get(message.id) ?? []), ...own] }];
  });
  const messages = (await Promise.all(converted)).flat().filter(({ content }) => content.length > 0);
  return { instructions: rendered.instructions, messages, tools, prepareStep, report: rendered.report };
}

const prepareStep: Prompt['prepareStep'] = ({ messages }) => ({ messages: messages.flatMap(liftViews) });

function isReading(part: UIMessage['parts'][number]): boolean {
  return isToolUIPart(part) && /^resource_(view|read|search|query)$/.test(getToolName(part));
}

function resourceTools(definitions: ToolDefinition[], run: RunTool): ToolSet {
  const toTool = ({ name, description, inputSchema }: ToolDefinition) =>
    tool({
      description,
      inputSchema: jsonSchema<Record<string, unknown>>(inputSchema),
      execute: (input, { abortSignal }) => run(name, input, abortSignal),
      toModelOutput: ({ output }) => toModelOutput(output.parts as ResultParts, output.isError),
    });
  return Object.fromEntries(definitions.map((definition) => [definition.name, toTool(definition)]));
}

function toModelOutput(parts: ResultParts, isError: boolean): ToolResultPart['output'] {
  if (!parts.every((part) => part.type === 'text')) return { type: 'content', value: parts };
  return { type: isError ? 'error-text' : 'text', value: parts.map((part) => part.text).join('\n') };
}
