import { Injectable } from '@nestjs/common';
import { AttachmentQueries, MembersRepository, type Attachment } from '#attachments';
import { InjectSettings, Problem } from '#common';
import { MessagesRepository } from '#conversations';
import { ModelRegistry } from '#models';
import {
  chooseFollowUp,
  fitsContext,
  planPrompt,
  promptLimits,
  renderPrompt,
  type Choice,
  type HistoryMessage,
  type Prompt,
  type PromptSettings,
} from '#prompt';
import { leansOnEarlierMessage } from '#ranking';
import type { User } from '#sessions';
import type { Settings } from '#settings';
import { toChatFile, type ChatFile } from '#tools';
import { Chooser, type FileMatch } from './chooser.ts';
import { tokenLimitOf, type TokenLimit } from './context/token-limit.ts';
import { PromptLoader } from './prompt-loader.ts';

export type Entry = Omit<HistoryMessage, 'files'> & {
  files: Attachment[];
  /** The user's words, by which passages are chosen. */
  question?: string | undefined;
};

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
  mostToolChars: number;
  /** The prompt, with its history shrunk as far as this much tool traffic needs. */
  withRoomFor(toolChars: number): Prompt;
}

/** `asSent` gives a prepared prompt with as much of its history as the model's tokens allow. */
export type Prepare = (
  settings: PromptSettings,
  asSent: (prepared: PreparedPrompt) => Prompt,
) => Promise<PreparedPrompt>;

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
    private readonly attachments: AttachmentQueries,
    private readonly members: MembersRepository,
    private readonly chooser: Chooser,
    private readonly loader: PromptLoader,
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

  /** What a message's text chooses of its files, and of the members of those that are mails or archives. */
  async choose(
    files: Attachment[],
    text: string,
    settings: PromptSettings,
    signal?: AbortSignal,
  ): Promise<Choice> {
    return this.chooser.choose((await this.members.withMembers(files)).map(toChatFile), {
      text,
      settings,
      signal,
    });
  }

  /** Gives a stored chat's entries their kept choices. The last one's is made now, and kept. */
  async withChoices(entries: Entry[], settings: PromptSettings, signal: AbortSignal): Promise<Entry[]> {
    const current = entries.at(-1);
    if (!current || entries.every(({ files }) => files.length === 0)) return entries;
    const [texts, kept] = await Promise.all([
      this.messages.texts([current.id]),
      this.messages.choices(
        entries.filter((entry) => entry !== current && entry.files.length > 0).map(({ id }) => id),
      ),
    ]);
    const question = texts.get(current.id) ?? '';
    const choice = await this.choose(current.files, question, settings, signal);
    if (Object.keys(choice).length > 0) await this.messages.keepChoice(current.id, { files: choice });
    return entries.map((entry) =>
      entry === current ? { ...entry, question, choice } : { ...entry, choice: kept.get(entry.id)?.files },
    );
  }

  /**
   * Gives a function that prepares the prompt of these entries, and may be called again with smaller limits.
   * `entries` end with the current message, which has passed `requireFit`. Their `textChars` is 0 unless stored.
   */
  async preparer(entries: Entry[], signal?: AbortSignal): Promise<Prepare> {
    const history = await Promise.all(
      entries.map(async (entry) => {
        const wasJustChosen = entry === entries.at(-1) && entry.choice;
        const files = wasJustChosen ? await this.withLateWarnings(entry.files) : entry.files;
        return withChatFiles({ ...entry, files: await this.members.withMembers(files) });
      }),
    );
    const stored = new Set(entries.filter(({ textChars }) => textChars > 0).map(({ id }) => id));
    const earlier = earlierFiles(history);
    const text = earlier.length > 0 ? await this.followUpText(entries) : '';
    let matches: FileMatch[] | undefined;

    return async (settings, asSent) => {
      const first = planPrompt(history, settings);
      const content = await this.loader.load(first, stored);
      const prepared = (plan: typeof first): PreparedPrompt => ({
        settings,
        prompt: renderPrompt(plan, content),
        mostToolChars: plan.mostToolChars,
        // Making way for tools only ever leaves things out, so nothing more has to be loaded.
        withRoomFor: (toolChars) =>
          renderPrompt(planPrompt(history, settings, toolChars, plan.followUp), content),
      });
      const alone = prepared(first);
      if (earlier.length === 0) return alone;

      const { report, given } = asSent(alone);
      matches ??= await this.chooser.followUp(earlier, report, { text, settings, signal });
      const followUp = chooseFollowUp(matches ?? [], given, first.followUpBudget);
      if (followUp.files.length === 0) return alone;
      const whole = planPrompt(history, settings, 0, followUp);
      await this.loader.add(whole, content);
      return prepared(whole);
    };
  }

  /** Choosing a long file's passages waits for its whole text, and reading that may have added warnings. */
  private async withLateWarnings(files: Attachment[]): Promise<Attachment[]> {
    const long = files.filter(({ truncated }) => truncated);
    if (!long[0]) return files;
    const fresh = await this.attachments.named(
      long[0].conversationId,
      long.map(({ id }) => id),
    );
    return files.map((file) => fresh.find(({ id }) => id === file.id) ?? file);
  }

  private async followUpText(entries: Entry[]): Promise<string> {
    const text = entries.at(-1)?.question ?? '';
    const before = entries.slice(0, -1).findLast(({ role }) => role === 'user');
    if (!before || !leansOnEarlierMessage(text)) return text;
    const stored = before.textChars > 0 ? (await this.messages.texts([before.id])).get(before.id) : undefined;
    return `${before.question ?? stored ?? ''}\n${text}`;
  }
}

/** The files of earlier messages, each once, but for those that the last message names again. */
function earlierFiles(history: HistoryMessage<ChatFile>[]): ChatFile[] {
  const files = new Map(
    history.slice(0, -1).flatMap(({ files }) => files.map((file) => [file.resourceId, file])),
  );
  for (const { resourceId } of history.at(-1)?.files ?? []) files.delete(resourceId);
  return [...files.values()];
}
