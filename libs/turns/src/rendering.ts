import { Injectable } from '@nestjs/common';
import { AttachmentQueries, AttachmentsRepository, MembersRepository } from '#attachments';
import { Database, invalidArgs, Problem, Publisher } from '#common';
import { ConversationsRepository, MessagesRepository } from '#conversations';
import { budgetOf, type FileReport, type Part, type ToolDefinition } from '#prompt';
import type { User } from '#sessions';
import { toolsFor } from '#tools';
import type { Cost } from './context/cost.ts';
import { fitPrompt } from './context/fit-prompt.ts';
import { HostChoices } from './host-choices.ts';
import { HostFiles, missingFilesNote } from './host-files.ts';
import { Prompts, requireFit, type Entry, type ModelOverrides } from './prompts.ts';

interface RenderRequest extends ModelOverrides {
  /** The host's user messages, oldest first. */
  messages: { key: string; attachmentIds: string[]; text?: string | undefined }[];
  dryRun: boolean;
  keepToolBudget: boolean;
}

interface Rendered {
  messages: { key: string; messageId: string | null; parts: Part[]; missing: string[] }[];
  instructions: string;
  tools: ToolDefinition[];
  report: FileReport[];
  toolBudget: Cost;
}

interface Preview {
  budgetChars: number;
  files: (FileReport & { attachmentId: string; parts: Part[] })[];
}

/** With `keepToolBudget`, history makes way for this many tool results of the largest size. */
const KEPT_RESULTS = 2;

const UNSTORED_ID = '00000000-0000-0000-0000-000000000000';

/** Gives a prompt to someone other than the model: a host that calls its own, or a user before they send. */
@Injectable()
export class Rendering {
  constructor(
    private readonly database: Database,
    private readonly conversations: ConversationsRepository,
    private readonly queries: AttachmentQueries,
    private readonly attachments: AttachmentsRepository,
    private readonly members: MembersRepository,
    private readonly messages: MessagesRepository,
    private readonly hostFiles: HostFiles,
    private readonly hostChoices: HostChoices,
    private readonly prompts: Prompts,
    private readonly publisher: Publisher,
  ) {}

  async render(user: User, conversationId: string, request: RenderRequest): Promise<Rendered> {
    const keys = request.messages.map(({ key }) => key);
    if (new Set(keys).size < keys.length) throw invalidArgs('messages must each have a key of their own');
    const settings = await this.prompts.settingsFor(user, request);
    const entries = await this.entriesOf(user, conversationId, request.messages);
    for (const current of entries.slice(-1)) requireFit(current, settings);
    // Before the files become sent, so that a call that fails changes nothing.
    const limit = await this.prompts.tokenLimitFor(user, request);
    const chosen = await this.hostChoices.attach(conversationId, entries, settings);
    const fitted = await fitPrompt(await this.prompts.preparer(chosen), settings, limit);
    const prompt = request.keepToolBudget ? fitted.besideResults(KEPT_RESULTS) : fitted.beside();

    const messageIds = request.dryRun
      ? await this.messages.ofHost(this.database, conversationId, keys)
      : await this.send(conversationId, entries);
    if (!request.dryRun) await this.hostChoices.keep(chosen, messageIds);
    const parts = new Map(prompt.messages.map(({ id, parts }) => [id, parts]));
    return {
      messages: entries.map(({ id: key, missing }) => ({
        key,
        messageId: messageIds.get(key) ?? null,
        parts: [...(parts.get(key) ?? []), ...missingFilesNote(missing)],
        missing,
      })),
      instructions: prompt.instructions,
      tools: toolsFor(fitted.settings.model),
      report: prompt.report,
      toolBudget: fitted.leftBeside(prompt),
    };
  }

  /** What the model would get of each file of the next message. History has no say in that. */
  async preview(user: User, conversationId: string, text: string, attachmentIds: string[]): Promise<Preview> {
    const settings = await this.prompts.settingsFor(user);
    const [{ files } = { files: [] }] = await this.entriesOf(user, conversationId, [
      { key: '', attachmentIds },
    ]);
    const draft: Entry = { id: UNSTORED_ID, role: 'user', textChars: text.length, files };
    requireFit(draft, settings);
    const limit = await this.prompts.tokenLimitFor(user);
    const choice = await this.prompts.choose(files, text, settings);
    const fitted = await fitPrompt(await this.prompts.preparer([{ ...draft, choice }]), settings, limit);
    const { report, messages } = fitted.beside();
    const ids = new Map(
      (await this.members.withMembers(files)).map(({ resourceId, id }) => [resourceId, id]),
    );
    return {
      budgetChars: budgetOf(fitted.settings).fileChars,
      files: report.map((entry, index) => ({
        ...entry,
        attachmentId: String(ids.get(entry.resourceId)),
        parts: messages[0]?.fileParts[index] ?? [],
      })),
    };
  }

  /** Each entry's id is the host's key. Only a new message is refused for a missing file: no other can be mended. */
  private async entriesOf(
    { userId }: User,
    conversationId: string,
    messages: RenderRequest['messages'],
  ): Promise<(Entry & { missing: string[] })[]> {
    const names = messages.flatMap(({ attachmentIds }) => attachmentIds);
    const filesNamed = await this.hostFiles.lookUp(userId, conversationId, names);
    const entries = messages.map(({ key, attachmentIds, text }) => ({
      id: key,
      question: text,
      role: 'user' as const,
      textChars: 0,
      ...filesNamed(attachmentIds),
    }));
    const current = entries.at(-1);
    if (
      current?.missing.length &&
      (await this.messages.ofHost(this.database, conversationId, [current.id])).size === 0
    )
      throw new Problem('invalid_attachments');
    return entries;
  }

  /** Sends each unsent file with the first entry that names it. Gives the message of every key. */
  private async send(conversationId: string, entries: Entry[]): Promise<Map<string, string>> {
    const keys = entries.map(({ id }) => id);
    const { messageIds, added } = await this.database.transaction(async (tx) => {
      const { busy } = await this.conversations.lock(tx, conversationId);
      const known = await this.messages.ofHost(tx, conversationId, keys);
      const newKeys = keys.filter((key) => !known.has(key));
      const added = await this.messages.addForHost(tx, conversationId, newKeys);
      if (busy && added.size > 0) throw new Problem('conversation_busy');
      const messageIds = new Map([...known, ...added]);

      // Looked up again under the lock: a repeat of this call may have sent them meanwhile.
      const fileIds = entries.flatMap(({ files }) => files.map(({ id }) => id));
      const present = await this.queries.named(conversationId, fileIds, tx);
      const sent = new Set(present.filter(({ messageId }) => messageId !== null).map(({ id }) => id));
      for (const { id: key, files } of entries) {
        const unsent = files.map(({ id }) => id).filter((id) => !sent.has(id));
        await this.attachments.send(tx, { id: String(messageIds.get(key)), conversationId }, unsent);
        for (const id of unsent) sent.add(id);
      }
      return { messageIds, added };
    });
    for (const messageId of added.values())
      this.publisher.publish({ event: 'message.created', data: { conversationId, messageId } });
    return messageIds;
  }
}
