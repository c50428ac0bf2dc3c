import { shareEvenly } from '#excerpt';
import type { Budget } from './budget.ts';
import { sum } from './lists.ts';
import { MOST_MEMBERS, withFewMembers } from './members.ts';
import { fitPictureTexts, pictureTextChars } from './picture-texts.ts';
import { pictureLabel } from './pixel-notes.ts';
import { withoutRemovedContent } from './removed-file.ts';
import { unsearchedNote } from './render-chosen.ts';
import { descriptorChars, holdsText, mostLabelChars, type Share } from './render-file.ts';
import type { ChosenPictureText, FileChoice, HistoryMessage, PromptFile, PromptSettings } from './types.ts';

const LEAST_TABLE_CHARS = 100;
const MOST_TABLE_CHARS = 2000;
/** The file that matches best gets up to six times the share of one that does not match. */
const WEIGHT = { least: 20, ofBestMatch: 100 };

/** The text of pictures takes this part of the budget, or what the files' own text leaves if that is more. */
const PICTURE_TEXT_SHARE = 1 / 5;

export interface SizedFile<File extends PromptFile> {
  file: File;
  choice: FileChoice | undefined;
  /** Null when even the labels do not fit, and the message's files go as descriptors from the start. */
  share: Share | null;
  pictureTexts: ChosenPictureText[];
  /** Set for a mail or an archive of which some member is left out. */
  lacksMembers: boolean;
}

export interface SizedMessage<File extends PromptFile> {
  message: HistoryMessage<File>;
  files: SizedFile<File>[];
  membersNote: string;
  /** The most that it can take with its files' text, and what it takes with descriptors. */
  fullChars: number;
  shrunkChars: number;
  hasFileText: boolean;
  isCut: boolean;
}

/** Shares the budget among a message's files. No other message has a say, so the result is the same in every turn. */
export function sizeMessage<File extends PromptFile>(
  message: HistoryMessage<File>,
  budget: Budget,
  settings: PromptSettings,
  mostMembers = MOST_MEMBERS,
): SizedMessage<File> {
  const { files: listed, lacking, membersNote } = withFewMembers(message, mostMembers, settings.model.tools);
  const files = listed.map(withoutRemovedContent);
  const choices = files.map((file) => (file.removed ? undefined : message.choice?.[file.resourceId]));
  const ownChars = message.textChars + membersNote.length;
  const shrunkChars = ownChars + sum(files.map((file) => descriptorChars(file, settings.model)));

  const mostTableChars = Math.min(MOST_TABLE_CHARS, Math.floor(budget.fileChars / files.length / 4));
  const tableChars = (file: File) => LEAST_TABLE_CHARS + Math.min(mostTableChars, 3 * file.textChars);
  const labels = sum(
    files.map(
      (file, at) => mostLabelChars(file, tableChars(file), settings) + choiceLabelChars(file, choices[at]),
    ),
  );
  const textBudget = Math.min(budget.fileChars, budget.totalChars - ownChars - labels);
  // In a small context, the members' labels alone can leave no room for any text.
  if (textBudget < 0 && files.some(({ parentId }) => parentId))
    return sizeMessage(message, budget, settings, Math.floor(mostMembers / 2));
  // Chosen passages may lie anywhere in a file, so one that goes on past its excerpt can use any budget.
  const needs = files.map((file, at) =>
    file.truncated && choices[at]?.passages.length ? Infinity : file.textChars,
  );
  const weights = choices.map(
    (choice) => WEIGHT.least + Math.round(WEIGHT.ofBestMatch * (choice?.match ?? 0) ** 2),
  );
  const forPictures = Math.max(textBudget * PICTURE_TEXT_SHARE, textBudget - sum(needs));
  const pictureTexts = fitPictureTexts(
    choices.map((choice) => choice?.pictureTexts),
    forPictures,
  );
  const inPictures = sum(pictureTexts.map(pictureTextChars));
  const chars = textBudget < 0 ? null : shareEvenly(needs, textBudget - inPictures, weights);

  return {
    message,
    files: files.map((file, at) => ({
      file,
      choice: choices[at],
      pictureTexts: pictureTexts[at] ?? [],
      lacksMembers: lacking.has(file),
      share: chars && { chars: chars[at] ?? 0, tableChars: tableChars(file) },
    })),
    membersNote,
    fullChars: chars ? ownChars + labels + inPictures + sum(chars) : shrunkChars,
    shrunkChars,
    hasFileText: files.some(holdsText),
    isCut: membersNote !== '' || files.some((file, at) => !goesWhole(file, chars?.[at] ?? 0)),
  };
}

export function goesWhole(file: PromptFile, shareChars: number): boolean {
  return !file.truncated && file.textChars <= shareChars;
}

function choiceLabelChars(file: PromptFile, choice: FileChoice | undefined): number {
  const figures = sum(choice?.figures.map((figure) => pictureLabel(file, figure).length) ?? []);
  return figures + unsearchedNote(choice?.searched).length;
}
