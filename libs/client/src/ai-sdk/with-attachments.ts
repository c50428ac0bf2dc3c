import {
  convertToModelMessages,
  getToolName,
  isToolUIPart,
  type FilePart,
  type LanguageModel,
  type ModelMessage,
  type TextPart,
  type ToolSet,
  type UIMessage,
} from 'ai';
import type { AttacheClient } from '../client.ts';
import { attachmentIdOf, fileNamesOf, textOf } from '../file-parts.ts';
import type { BodyOf, FileReport } from '../types.ts';
import { partsToReplay } from './earlier-answers.ts';
import { liftViews } from './lift-views.ts';
import { resourceTools, type RunTool, type ToolDefinition, type ToolOutput } from './resource-tools.ts';
import { uploadInlineFiles } from './upload-inline-files.ts';

const format = 'ai-sdk';
const CHARS_AT_EACH_END = 2000;
const CACHE_CLAUDE = { anthropic: { cacheControl: { type: 'ephemeral' } } };

type UserParts = (TextPart | FilePart)[];

export type RenderOptions = Omit<
  BodyOf<'/v1/conversations/{id}/render'>,
  'format' | 'messages' | 'keepToolBudget'
> & {
  /** Your own tools. They are returned along with Attache's. */
  tools?: ToolSet;
  /** False keeps Claude from being asked to cache the prompt, for a host that marks its own breakpoints. */
  cache?: boolean;
};

/** What `useChat` posts: your own id for the chat, and its messages. */
export interface HostChat {
  id: string;
  messages: UIMessage[];
}

export interface Prompt {
  instructions: string;
  messages: ModelMessage[];
  tools: ToolSet;
  /** If you have a `prepareStep` of your own, call this one from it. */
  prepareStep: (step: { messages: ModelMessage[]; model?: LanguageModel }) => {
    messages: ModelMessage[];
    providerOptions?: typeof CACHE_CLAUDE;
  };
  report: FileReport[];
  /** The files of earlier messages that are gone, by their message's id. The model is told so. */
  missing: { messageId: string; attachmentIds: string[] }[];
}

/**
 * Takes the place of `convertToModelMessages` in a host that calls its own model. Given your own id for the chat, it
 * also makes the chat in Attache and uploads the files that are in the messages. The files become sent.
 */
export function withAttachments(
  client: AttacheClient,
  chat: HostChat,
  options?: RenderOptions,
): Promise<Prompt>;
export function withAttachments(
  client: AttacheClient,
  conversationId: string,
  history: UIMessage[],
  options?: RenderOptions,
): Promise<Prompt>;
export async function withAttachments(
  client: AttacheClient,
  chat: HostChat | string,
  historyOrOptions?: UIMessage[] | RenderOptions,
  options?: RenderOptions,
): Promise<Prompt> {
  if (typeof chat === 'string') return promptOf(client, chat, historyOrOptions as UIMessage[], options);
  const { id } = await client.createConversation({ externalId: chat.id });
  const history = await uploadInlineFiles(client, id, chat.messages);
  return promptOf(client, id, history, historyOrOptions as RenderOptions | undefined);
}

async function promptOf(
  client: AttacheClient,
  conversationId: string,
  history: UIMessage[],
  { tools: ownTools, cache = true, ...options }: RenderOptions = {},
): Promise<Prompt> {
  const rendered = await client.render(conversationId, {
    ...options,
    format,
    keepToolBudget: true,
    messages: history
      .filter(({ role }) => role === 'user')
      .map((message) => ({
        key: message.id,
        text: questionIn(message),
        attachmentIds: fileNamesOf(message),
      })),
  });
  const filesOf = new Map(rendered.messages.map(({ key, parts }) => [key, parts as unknown as UserParts]));
  const current = history.findLastIndex(({ role }) => role === 'user');
  const isAttacheTool = (name: string) => name.startsWith('resource_') && !ownTools?.[name];

  const { vision, contextChars } = options;
  const run: RunTool = (name, call, signal) =>
    client.runTool(conversationId, name, { ...call, format, vision, contextChars }, signal);
  const budget = lastOutputIn(history.slice(current), isAttacheTool)?.budget ?? rendered.toolBudget;
  const tools = { ...resourceTools(rendered.tools as ToolDefinition[], run, budget), ...ownTools };

  const converted = history.map(async (message, index) => {
    const replayed = index < current ? partsToReplay(message.parts, isAttacheTool) : message.parts;
    const parts = replayed.filter((part) => !attachmentIdOf(part));
    const messages = await convertToModelMessages([{ ...message, parts }], { tools });
    if (message.role !== 'user') return messages;
    const own = messages.flatMap(({ content }) => content as UserParts);
    return [{ role: 'user' as const, content: [...(filesOf.get(message.id) ?? []), ...own] }];
  });
  return {
    instructions: rendered.instructions,
    messages: (await Promise.all(converted)).flat().filter(({ content }) => content.length > 0),
    tools,
    prepareStep: ({ messages, model = '' }) => {
      const { modelId, provider } = typeof model === 'string' ? { modelId: model, provider: '' } : model;
      return {
        messages: messages.flatMap((message) => liftViews(message, modelId)),
        ...(cache && provider === 'anthropic.messages' && { providerOptions: CACHE_CLAUDE }),
      };
    },
    report: rendered.report,
    missing: rendered.messages
      .filter(({ missing }) => missing.length > 0)
      .map(({ key, missing }) => ({ messageId: key, attachmentIds: missing })),
  };
}

/** Only the ends of a long message choose passages, and a chat full of pasted text must not outgrow the request. */
function questionIn(message: UIMessage): string {
  const text = textOf(message);
  return text.length > 2 * CHARS_AT_EACH_END
    ? `${text.slice(0, CHARS_AT_EACH_END)}\n${text.slice(-CHARS_AT_EACH_END)}`
    : text;
}

/** A turn that goes on after a tool of the browser's has used some of its budget already. */
function lastOutputIn(turn: UIMessage[], isAttacheTool: (name: string) => boolean): ToolOutput | undefined {
  return turn
    .flatMap(({ parts }) => parts.filter(isToolUIPart))
    .findLast((part) => part.state === 'output-available' && isAttacheTool(getToolName(part)))?.output as
    ToolOutput | undefined;
}
