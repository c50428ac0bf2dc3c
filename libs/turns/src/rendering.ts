import { Injectable } from '@nestjs/common';
import { AttachmentQueries, AttachmentsRepository, MembersRepository, type Attachment } from '#attachments';
import { Database, invalidArgs, Problem, Publisher } from '#common';
import { ConversationsRepository, MessagesRepository } from '#conversations';
import { budgetOf, type FileReport, type Part, type ToolDefinition } from '#prompt';
import type { User } from '#sessions';
import { toolsFor } from '#tools';
import { Prompts, requireFit, type Entry, type ModelOverrides } from './prompts.ts';

interface RenderRequest extends ModelOverrides {
  /** The host's user messages, oldest first. */
  messages: { key: string; attachmentIds: string[] }[];
  dryRun: boolean;
}

interface Rendered {
  messages: { key: string; messageId: string | null; parts: Part[] }[];
  instructions: string;
  tools: ToolDefinition[];
  report: FileReport[];
}

interface Preview {
  budgetChars: number;
  files: (FileReport & { attachmentId: string; parts: Part[] })[];
}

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
    private readonly prompts: Prompts,
    private readonly publisher: Publisher,
  ) {}

  async render(user: User, conversationId: string, request: RenderRequest): Promise<Rendered> {
    const keys = request.messages.map(({ key }) => key);
    if (new Set(keys).size < keys.length) throw invalidArgs('messages must each have a key of their own');
    const settings = await this.prompts.settingsFor(user, request);
    const entries = await this.entriesOf(conversationId, request.messages);
    for (const current of entries.slice(-1)) requireFit(current, settings);
    // Before the files become sent, so that a call that fails changes nothing.
    const { prompt } = await this.prompts.prepare(entries, settings);

    const messageIds = request.dryRun
      ? await this.messages.ofHost(this.database, conversationId, keys)
      : await this.send(conversationId, entries);
    const parts = new Map(prompt.messages.map(({ id, parts }) => [id, parts]));
    return {
      messages: keys.map((key) => ({
        key,
        messageId: messageIds.get(key) ?? null,
        parts: parts.get(key) ?? [],
      })),
      instructions: prompt.instructions,
      tools: toolsFor(settings.model),
      report: prompt.report,
    };
  }

  /** What the model would get of each file of the next message. History has no say in that. */
  async preview(user: User, conversationId: string, text: string, attachmentIds: string[]): Promise<Preview> {
    const settings = await this.prompts.settingsFor(user);
    const [{ files } = { files: [] }] = await this.entriesOf(conversationId, [{ key: '', attachmentIds }]);
    const draft: Entry = { id: UNSTORED_ID, role: 'user', textChars: text.length, files };
    requireFit(draft, settings);
    const { report, messages } = (await this.prompts.prepare([draft], settings)).prompt;
    const ids = new Map(
      (await this.members.withMembers(files)).map(({ resourceId, id }) => [resourceId, id]),
    );
    return {
      budgetChars: budgetOf(settings).fileRoom,
      files: report.map((entry, index) => ({
        ...entry,
        attachmentId: String(ids.get(entry.resourceId)),
        parts: messages[0]?.fileParts[index] ?? [],
      })),
    };
  }

  /** Each entry's id is the host's key. */
  private async entriesOf(conversationId: string, messages: RenderRequest['messages']): Promise<Entry[]> {
    const names = messages.flatMap(({ attachmentIds }) => attachmentIds);
    const attachments = await this.queries.named(conversationId, names);
    const byName = new Map(
      attachments.flatMap((attachment) =>
        [attachment.id, attachment.resourceId].map((name) => [name, attachment]),
      ),
    );
    const fileNamed = (name: string): Attachment => {
      const attachment = byName.get(name.toLowerCase());
      if (!attachment || (attachment.messageId === null && attachment.status !== 'ready'))
        throw new Problem('invalid_attachments');
      return attachment;
    };
    return messages.map(({ key, attachmentIds }) => ({
      id: key,
      role: 'user',
      textChars: 0,
      files: [...new Set(attachmentIds.map(fileNamed))],
    }));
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
