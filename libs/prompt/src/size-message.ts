import { shareEvenly } from '#excerpt';
import type { Budget } from './budget.ts';
import { sum } from './lists.ts';
import { withoutRemovedContent } from './removed-file.ts';
import { descriptorChars, mostLabelChars, type Share } from './render-file.ts';
import type { HistoryMessage, PromptFile, PromptSettings } from './types.ts';

const LEAST_TABLE_CHARS = 100;
const MOST_TABLE_CHARS = 2000;

export interface SizedMessage<File extends PromptFile> {
  message: HistoryMessage<File>;
  /** Null when even the labels do not fit, and the files go as descriptors from the start. */
  shares: Share[] | null;
  /** The most that it can take with its files' text, and what it takes with descriptors. */
  fullChars: number;
  shrunkChars: number;
}

/** Shares room among a message's files. No other message has a say, so the result is the same in every turn. */
export function sizeMessage<File extends PromptFile>(
  sent: HistoryMessage<File>,
  budget: Budget,
  settings: PromptSettings,
): SizedMessage<File> {
  const message = { ...sent, files: sent.files.map(withoutRemovedContent) };
  const { files, textChars } = message;
  const shrunkChars = textChars + sum(files.map((file) => descriptorChars(file, settings.model)));

  const tableRoom = Math.min(MOST_TABLE_CHARS, Math.floor(budget.fileRoom / files.length / 4));
  const tableChars = (file: File) => LEAST_TABLE_CHARS + Math.min(tableRoom, 3 * file.textChars);
  const labels = sum(files.map((file) => mostLabelChars(file, tableChars(file), settings)));
  const room = Math.min(budget.fileRoom, budget.room - textChars - labels);
  if (room < 0) return { message, shares: null, fullChars: shrunkChars, shrunkChars };

  const chars = shareEvenly(
    files.map((file) => file.textChars),
    room,
  );
  const shares = files.map((file, index) => ({ chars: chars[index] ?? 0, tableChars: tableChars(file) }));
  return { message, shares, fullChars: textChars + labels + sum(chars), shrunkChars };
}
