import { Injectable } from '@nestjs/common';
import { AttachmentQueries, type Attachment } from '#attachments';
import { invalidArgs, log, Problem, type ProblemCode } from '#common';
import { Comparisons, Guides, PictureTexts, Pixels, Queries, RankedSearch, WholeText } from '#content';
import { budgetOf, describeFiles, renderToolError, type Part, type PromptSettings } from '#prompt';
import { toChatFile, type ChatFile } from './chat-file.ts';
import { list } from './list-tool.ts';
import { TOOLS } from './tools.ts';

const MOST_FILES_NAMED = 20;
const ALL_FILES = { limit: Number.MAX_SAFE_INTEGER - 1 };

/** Where a problem's own words are for a person. */
const ADVICE: Partial<Record<ProblemCode, string>> = {
  resource_missing:
    'You were not shown this file: it is only a link, or its stored bytes are missing or altered. Ask the user to attach it.',
  not_ready: 'This file is still being processed, or could not be. Tell the user.',
  still_reading:
    'The file is still being read. Make the same call again, or tell the user to ask again soon.',
  unreadable: 'This part of the file could not be read. Tell the user.',
  too_large: 'The file holds too much to be read whole. Ask the user to split it.',
};

export interface ToolScope {
  conversationId: string;
  settings: PromptSettings;
  signal: AbortSignal;
  /** An agent sends no messages, so it may use unsent files too, and has a tool that lists them. */
  isAgent?: boolean;
}

export interface ToolResult {
  parts: Part[];
  isError: boolean;
}

export function toolError(advice: string, mostChars = Infinity): ToolResult {
  return { parts: renderToolError(advice, mostChars), isError: true };
}

/**
 * A prompt gives the ids of only a few members of an archive, and the paths of all. A member's name has its folders
 * only where another member has the same name.
 */
function membersAt(path: string, files: Attachment[]): ChatFile[] {
  const members = files.filter(({ parentId }) => parentId);
  const exact = members.filter(({ filename }) => filename === path);
  const near = ({ filename }: Attachment) => path.endsWith(`/${filename}`) || filename.endsWith(`/${path}`);
  return (exact.length > 0 ? exact : members.filter(near)).map(toChatFile);
}

/** Runs one tool call, for a turn or for a host. Whatever goes wrong is a result that the model can act on. */
@Injectable()
export class Toolbox {
  constructor(
    private readonly attachments: AttachmentQueries,
    private readonly wholeText: WholeText,
    private readonly queries: Queries,
    private readonly pixels: Pixels,
    private readonly rankedSearch: RankedSearch,
    private readonly guides: Guides,
    private readonly pictureTexts: PictureTexts,
    private readonly comparisons: Comparisons,
  ) {}

  async run(name: string, input: unknown, scope: ToolScope, charsLeft = Infinity): Promise<ToolResult> {
    const { conversationId, settings, signal, isAgent } = scope;
    const tool = (isAgent ? [list, ...TOOLS] : TOOLS).find((candidate) => candidate.name === name);
    if (!tool) throw new Problem('not_found', { detail: 'There is no such tool.' });
    if (tool.needsSight && !settings.model.sees)
      return toolError('You are not known to see pictures. Use resource_read, which reads pictures by OCR.');

    const mostChars = Math.min(charsLeft, budgetOf(settings).resultChars);
    const { wholeText, queries, pixels, rankedSearch, guides, pictureTexts, comparisons } = this;
    const services = { wholeText, queries, pixels, rankedSearch, guides, pictureTexts, comparisons };
    const allFiles = async () => (await this.attachments.ofChat(conversationId, ALL_FILES)).items;
    const sentFiles = async () =>
      isAgent
        ? (await allFiles()).filter(({ extractionId }) => extractionId !== null)
        : this.attachments.sentWithContent(conversationId);
    const sentFile = (resourceId: string) => this.sentFile(scope, resourceId);
    try {
      const parts = await tool.run(input, { ...services, sentFile, sentFiles, allFiles, mostChars, signal });
      return { parts, isError: false };
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Problem) return toolError(ADVICE[error.code] ?? error.detail, mostChars);
      log.error({ error }, 'a tool failed');
      return toolError('The tool failed. Tell the user.');
    }
  }

  private async sentFile({ conversationId, isAgent }: ToolScope, resourceId: string): Promise<ChatFile> {
    const [attachment] = await this.attachments.named(conversationId, [resourceId]);
    if (attachment?.removed)
      throw invalidArgs('The user removed this file from the chat, so it cannot be read any more.');
    if (attachment && (attachment.messageId || isAgent)) return toChatFile(attachment);
    if (isAgent) throw invalidArgs('This chat has no file with that resource_id. Call resource_list.');
    const [member, ...namesakes] = membersAt(
      resourceId,
      await this.attachments.sentWithContent(conversationId),
    );
    if (member && namesakes.length === 0) return member;
    if (member) {
      const listed = describeFiles([member, ...namesakes].slice(0, MOST_FILES_NAMED));
      throw invalidArgs(`Several files have that name. Pass the resource_id of one:\n${listed}`);
    }
    const files = (await this.attachments.lastSent(conversationId, MOST_FILES_NAMED)).map(toChatFile);
    const choice = files.length > 0 ? ` The latest are:\n${describeFiles(files)}` : '';
    throw invalidArgs(`No file with that resource_id was sent in this chat.${choice}`);
  }
}
