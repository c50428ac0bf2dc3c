import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { MessagesRepository, type KeptChoice } from '#conversations';
import type { PromptSettings } from '#prompt';
import { Prompts, type Entry } from './prompts.ts';

/** An entry whose choice was made in this call, and is still to be kept. */
type ChosenEntry = Entry & { newChoice?: KeptChoice };

/** A host keeps its messages' text itself, so the choices that the text made are kept here under the host's keys. */
@Injectable()
export class HostChoices {
  constructor(
    private readonly messages: MessagesRepository,
    private readonly prompts: Prompts,
  ) {}

  /** Gives each entry the choice that was kept for it, or a new one if its text or files are new. */
  async attach(conversationId: string, entries: Entry[], settings: PromptSettings): Promise<ChosenEntry[]> {
    const keys = entries.filter(({ files }) => files.length > 0).map(({ id }) => id);
    const known = await this.messages.choicesOfHost(conversationId, keys);
    const chosen = entries.map(async (entry): Promise<ChosenEntry> => {
      const { id, files, question } = entry;
      const kept = known.get(id);
      if (!question || files.length === 0) return { ...entry, choice: kept?.files };
      const madeFor = createHash('sha256')
        .update(JSON.stringify([question, files.map(({ resourceId }) => resourceId)]))
        .digest('base64url');
      const isCurrent = entry === entries.at(-1);
      const wasHurried = Object.values(kept?.files ?? {}).some(({ searched }) => searched === 'start');
      // A past message stays as the model saw it, also one that was first rendered without its text.
      const stays = isCurrent
        ? kept?.madeFor === madeFor && !wasHurried
        : kept === null || kept?.madeFor === madeFor;
      if (stays) return { ...entry, choice: kept?.files };
      const choice = await this.prompts.choose(files, question, settings);
      return { ...entry, choice, newChoice: { madeFor, files: choice } };
    });
    return Promise.all(chosen);
  }

  async keep(entries: ChosenEntry[], messageIds: Map<string, string>): Promise<void> {
    for (const { id, newChoice } of entries) {
      if (newChoice) await this.messages.keepChoice(String(messageIds.get(id)), newChoice);
    }
  }
}
