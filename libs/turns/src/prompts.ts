import { Injectable } from '@nestjs/common';
import { MembersRepository, type Attachment } from '#attachments';
import { InjectSettings, isOutage, Problem } from '#common';
import { ExtractionsRepository, Pixels } from '#content';
import { MessagesRepository } from '#conversations';
import { ModelRegistry } from '#models';
import {
  fitsContext,
  planPrompt,
  promptLimits,
  renderPrompt,
  type HistoryMessage,
  type Loaded,
  type Picture,
  type Prompt,
  type PromptPlan,
  type PromptSettings,
} from '#prompt';
import type { User } from '#sessions';
import type { Settings } from '#settings';
import { toChatFile, type ChatFile } from '#tools';
import { tokenLimitOf, type TokenLimit } from './context/token-limit.ts';

export type Entry = Omit<HistoryMessage, 'files'> & { files: Attachment[] };

/** What a host knows better about the model that it calls itself. */
export interface ModelOverrides {
  vision?: boolean | undefined;
  contextChars?: number | undefined;
}

/** A prompt whose text and pixels have been loaded. */
export interface PreparedPrompt {
  settings: PromptSettings;
  prompt: Prompt;
  /** How much tool traffic the context can take, once all history has made way for it. */
  toolRoom: number;
  /** The prompt, with its history shrunk as far as this much tool traffic needs. */
  withRoomFor(toolChars: number): Prompt;
}

const withChatFiles = (entry: Entry) => ({ ...entry, files: entry.files.map(toChatFile) });

export function requireFit(current: Entry, settings: PromptSettings): void {
  if (!fitsContext(withChatFiles(current), settings)) throw new Problem('message_too_long');
}

/** Builds prompts for turns, hosts and previews alike, loading only what each one sends. */
@Injectable()
export class Prompts {
  constructor(
    private readonly models: ModelRegistry,
    private readonly messages: MessagesRepository,
    private readonly members: MembersRepository,
    private readonly extractions: ExtractionsRepository,
    private readonly pixels: Pixels,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async settingsFor(user: User, overrides: ModelOverrides = {}): Promise<PromptSettings> {
    const model = this.models.resolve(user.model);
    const { replay, instructions } = model;
    const { tools, sees } = await this.models.abilities(model);
    const contextChars = overrides.contextChars ?? model.contextChars;
    return {
      limits: promptLimits(this.settings),
      model: { sees: overrides.vision ?? sees, tools, replay, instructions, contextChars },
    };
  }

  /** A host that names a context calls a model of its own, so what is known of the user's does not count then. */
  async tokenLimitFor(user: User, { contextChars }: ModelOverrides = {}): Promise<TokenLimit> {
    const abilities = contextChars ? {} : await this.models.abilities(this.models.resolve(user.model));
    return tokenLimitOf(this.settings.CONTEXT_CHARS, abilities);
  }

  /** `entries` end with the current message, which has passed `requireFit`. Their `textChars` is 0 unless stored. */
  async prepare(entries: Entry[], settings: PromptSettings): Promise<PreparedPrompt> {
    const history = await Promise.all(
      entries.map(async (entry) =>
        withChatFiles({ ...entry, files: await this.members.withMembers(entry.files) }),
      ),
    );
    const plan = planPrompt(history, settings);
    const stored = new Set(entries.filter(({ textChars }) => textChars > 0).map(({ id }) => id));
    const loaded = await this.load(plan, stored);
    return {
      settings,
      prompt: renderPrompt(plan, loaded),
      toolRoom: plan.toolRoom,
      // Making room only ever leaves things out, so nothing more has to be loaded.
      withRoomFor: (toolChars) => renderPrompt(planPrompt(history, settings, toolChars), loaded),
    };
  }

  private async load(plan: PromptPlan<ChatFile>, stored: Set<string>): Promise<Loaded<ChatFile>> {
    // Two files with the same bytes share an extraction, which then has to fill the larger budget.
    const budgets = plan.excerpts
      .toSorted((a, b) => a.chars - b.chars)
      .map(({ file, chars }) => [String(file.attachment.extractionId), chars] as const);
    const [texts, excerpts, pictures] = await Promise.all([
      this.messages.texts(plan.messages.map(({ id }) => id).filter((id) => stored.has(id))),
      this.extractions.excerpts(new Map(budgets)),
      Promise.all(plan.pictures.map(({ file, address }) => this.picture(file, address.page ?? 1))),
    ]);
    return {
      text: (id) => texts.get(id),
      excerpt: (file) => excerpts.get(String(file.attachment.extractionId)),
      passage: () => undefined,
      guide: () => undefined,
      picture: (file, address) =>
        pictures[
          plan.pictures.findIndex((wanted) => wanted.file === file && wanted.address.page === address.page)
        ],
    };
  }

  /** A picture that cannot be had must not fail the turn: the model is told that it was not shown. */
  private picture(file: ChatFile, page: number): Promise<Picture | undefined> {
    return this.pixels.forModel(file.attachment, page).catch((error: unknown) => {
      if (error instanceof Problem && !isOutage(error)) return undefined;
      throw error;
    });
  }
}
