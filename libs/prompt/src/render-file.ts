import { excerptText, fitExcerpt, isTruncated, type Excerpt } from '#excerpt';
import { cutNotes, MOST_CUT_NOTE_CHARS } from './cut-notes.ts';
import { describeFile } from './describe-file.ts';
import { fence, note, toolCall } from './labels.ts';
import {
  longestForAnyReason,
  mostPixelNoteChars,
  notShownNotes,
  type NotShownReason,
} from './pixel-notes.ts';
import { furtherFrames, unreadPages } from './pixel-pages.ts';
import { REMOVED_NOTE } from './removed-file.ts';
import { TABLE_NOTE_CHARS, tableNote } from './table-note.ts';
import type { Abilities, FileReport, PromptFile, PromptSettings } from './types.ts';
import { warningNotes } from './warning-notes.ts';

/** The room that one file gets in one message. */
export interface Share {
  /** For its own text. With 0 it goes as a descriptor. */
  chars: number;
  /** For naming a workbook's tables and columns, and half as much again for naming its cuts. */
  tableChars: number;
}

/** The pages that follow as pictures, and why any others do not. */
export interface Showing {
  pages: readonly number[];
  reason: NotShownReason;
}

const FENCE_CHARS = fence('').length;

/** A file as text: its descriptor, its fenced text, and notes on all that is left out. */
export function renderFile(
  file: PromptFile,
  content: { share: Share; excerpt: Excerpt | undefined; showing: Showing },
  model: Abilities,
): { text: string; report: FileReport } {
  const { share, excerpt, showing } = content;
  const fitted = excerpt && fitExcerpt(excerpt, share.chars);
  const body = fitted ? excerptText(fitted) : '';
  const notShown = unreadPages(file).filter((page) => !showing.pages.includes(page));

  const lines = [`${describeFile(file)}\n`, warningNotes(file)];
  if (fitted && body) {
    if (model.tools) lines.push(tableNote(fitted, share.tableChars));
    lines.push(fence(body), cutNotes(file, fitted, model.tools, share.tableChars / 2));
  } else {
    lines.push(noTextNote(file, model.tools));
  }
  lines.push(notShownNotes(file, notShown, showing.reason, model));

  const sentWithoutText = showing.pages.length > 0 ? 'pixels' : 'descriptor';
  const report: FileReport = {
    resourceId: file.resourceId,
    sentAs: body ? 'text' : sentWithoutText,
    chars: body.length,
    truncated: fitted && body ? isTruncated(fitted) : holdsText(file),
    pagesNotShown: [...notShown, ...furtherFrames(file)],
    pages: fitted?.sections.flatMap(({ page, text }) => (page !== null && text ? page : [])) ?? [],
    pagesShown: [...showing.pages],
    warnings: [...(file.warnings ?? [])],
  };
  return { text: lines.join(''), report };
}

/** The most that a file takes as a descriptor. */
export function descriptorChars(file: PromptFile, model: Abilities): number {
  const share = { chars: 0, tableChars: 0 };
  return longestForAnyReason(
    (reason) => renderFile(file, { share, excerpt: undefined, showing: { pages: [], reason } }, model).text,
  );
}

/** The most that a file's labels and notes can take, known before its text is loaded. */
export function mostLabelChars(file: PromptFile, tableChars: number, settings: PromptSettings): number {
  const head = describeFile(file).length + 1 + warningNotes(file).length + mostPixelNoteChars(file, settings);
  const withoutText = noTextNote(file, settings.model.tools).length;
  if (file.textChars === 0) return head + withoutText;
  const notes =
    file.kind === 'sheet'
      ? MOST_CUT_NOTE_CHARS.rows + TABLE_NOTE_CHARS + Math.ceil(tableChars * 1.5)
      : MOST_CUT_NOTE_CHARS.lines;
  return head + Math.max(withoutText, FENCE_CHARS + notes + file.resourceId.length);
}

function noTextNote(file: PromptFile, tools: boolean): string {
  if (file.removed) return note(REMOVED_NOTE);
  if (file.kind === 'link')
    return note('Only a link or a name: its content was not fetched, and you cannot read it.');
  if (holdsText(file)) {
    return note('Its text is not shown here.', tools && `To read it: ${toolCall('resource_read', file)}`);
  }
  return unreadPages(file).length > 0 ? '' : note('This file holds no text.');
}

function holdsText(file: PromptFile): boolean {
  return file.textChars > 0 || (file.truncated && !file.pixels);
}
