import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { attachmentEvent, AttachmentsRepository, type Attachment } from '#attachments';
import { Database, isUuid, Problem, Publisher, storable } from '#common';
import {
  ConversationsRepository,
  LeasesRepository,
  MessagesRepository,
  Replacements,
  type Turn,
} from '#conversations';
import { ModelRegistry, type Model } from '#models';
import { UsersRepository, type Caller } from '#sessions';
import { Prompts, requireFit } from './prompts.ts';

export interface Draft {
  text: string;
  attachmentIds: string[];
  /** The id of a message that goes, with all later ones, when this one is accepted. */
  replaceFrom?: string | null | undefined;
}

export interface StartedTurn extends Turn {
  caller: Caller;
  model: Model;
  files: Attachment[];
  /** It replaces a message with the same words and files, so the earlier answer is kept until there is a new one. */
  isRegenerate: boolean;
}

/** Accepts a user's message and takes its chat's lease, in one step. A refusal changes nothing. */
@Injectable()
export class TurnStart {
  constructor(
    private readonly database: Database,
    private readonly users: UsersRepository,
    private readonly conversations: ConversationsRepository,
    private readonly messages: MessagesRepository,
    private readonly replacements: Replacements,
    private readonly attachments: AttachmentsRepository,
    private readonly leases: LeasesRepository,
    private readonly models: ModelRegistry,
    private readonly prompts: Prompts,
    private readonly publisher: Publisher,
  ) {}

  async accept(caller: Caller, conversationId: string, draft: Draft): Promise<StartedTurn> {
    const text = storable(draft.text);
    const attachmentIds = [...new Set(draft.attachmentIds.map((id) => id.toLowerCase()))];
    const replaceFrom = draft.replaceFrom ?? undefined;
    if (!text.trim() && attachmentIds.length === 0) throw new Problem('empty_message');
    const turn = { id: randomUUID(), conversationId };
    const message = { id: turn.id, role: 'user', text, textChars: text.length } as const;
    const settings = await this.prompts.settingsFor(caller);
    requireFit({ ...message, files: [] }, settings);
    const model = this.models.resolve(caller.model);
    if (model.provider === 'external') throw new Problem('no_model');
    if (!attachmentIds.every(isUuid)) throw new Problem('invalid_attachments');

    const { files, replaced } = await this.database.transaction(async (tx) => {
      if (replaceFrom !== undefined) await this.users.lock(tx, caller.userId);
      const { busy } = await this.conversations.lock(tx, conversationId);
      const replaced =
        replaceFrom === undefined
          ? undefined
          : await this.replacements.replace(tx, turn, replaceFrom, { text, attachmentIds });
      await this.messages.add(tx, conversationId, message);
      const files = await this.attachments.send(tx, turn, replaced?.attachmentIds ?? attachmentIds);
      if (!text.trim() && files.length === 0) throw new Problem('empty_message');
      requireFit({ ...message, files }, settings);
      if (busy) throw new Problem('conversation_busy');
      await this.leases.take(tx, turn);
      return { files, replaced };
    });

    if (replaceFrom !== undefined)
      this.publisher.publish({ event: 'messages.removed', data: { conversationId, messageId: replaceFrom } });
    for (const attachment of replaced?.detached ?? [])
      if (!attachmentIds.includes(attachment.id))
        this.publisher.publish(attachmentEvent('attachment.detached', attachment));
    this.publisher.publish({ event: 'message.created', data: { conversationId, messageId: turn.id } });
    return { ...turn, caller, model, files, isRegenerate: replaced?.isRegenerate ?? false };
  }
}
