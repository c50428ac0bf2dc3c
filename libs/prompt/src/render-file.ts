import { excerptText, fitExcerpt, isTruncated, type Excerpt, type Guide, type Span } from '#excerpt';
import { cutNotes, MOST_CUT_NOTE_CHARS } from './cut-notes.ts';
import { describeFile } from './describe-file.ts';
import type { Candidate } from './fit-passages.ts';
import { fence, FENCE_CHARS, note, toolCall } from './labels.ts';
import {
  longestForAnyReason,
  mostPixelNoteChars,
  notShownNotes,
  type NotShownReason,
} from './pixel-notes.ts';
import { furtherFrames, unreadPages } from './pixel-pages.ts';
import { REMOVED_NOTE } from './removed-file.ts';
import { charsOf, NO_GUIDE, pagesOf, renderChosen, unsearchedNote } from './render-chosen.ts';
import { piecesOf, spanOf } from './stretches.ts';
import type { Abilities, FileChoice, FileReport, PromptFile, PromptSettings } from './types.ts';
import { mostTableNoteChars, tableNote } from './table-note.ts';
import { warningNotes } from './warning-notes.ts';

/** The budget that one file gets in one message. */
export interface Share {
  /** For its own text. With 0 it goes as a descriptor. */
  chars: number;
  /** For naming a workbook's tables and columns, and half as much again for naming its cuts. */
  tableChars: number;
}

export const NO_SHARE: Share = { chars: 0, tableChars: 0 };

interface Content {
  share: Share;
  excerpt?: Excerpt | undefined;
  /** The passages that the message chose, best first. */
  candidates?: Candidate[];
  guide?: Guide | undefined;
  searched?: FileChoice['searched'] | undefined;
  /** What OCR read in its pictures, as it goes into the prompt. */
  pictureText?: string;
  /** The pages that follow as pictures, and why any others do not. */
  showing: { pages: readonly number[]; reason: NotShownReason };
}

/** A file as text: its descriptor, its fenced text, and notes on all that is left out. */
export function renderFile(
  file: PromptFile,
  content: Content,
  model: Abilities,
): { text: string; report: FileReport; given: Span[] } {
  const { showing, searched, pictureText = '' } = content;
  const { text, pieces, truncated } = renderText(file, content, model.tools);
  const pages = pagesOf(pieces);
  const notShown = unreadPages(file).filter((page) => !showing.pages.includes(page) && !pages.includes(page));
  const lines = [
    `${describeFile(file)}\n`,
    warningNotes(file),
    text,
    pictureText,
    unsearchedNote(searched),
    notShownNotes(file, notShown, showing.reason, model),
  ];

  const sentWithoutText = showing.pages.length > 0 ? 'pixels' : 'descriptor';
  const report: FileReport = {
    resourceId: file.resourceId,
    sentAs: pieces.length > 0 ? 'text' : sentWithoutText,
    chars: charsOf(pieces),
    truncated,
    pagesNotShown: [...notShown, ...furtherFrames(file)],
    pages,
    pagesShown: [...showing.pages],
    warnings: [...(file.warnings ?? [])],
    ...(searched === 'start' && { stillReading: true }),
  };
  return { text: lines.join(''), report, given: pieces.map(spanOf) };
}

function renderText(file: PromptFile, content: Content, tools: boolean) {
  const { share, excerpt, candidates = [], guide = NO_GUIDE } = content;
  const fitted = excerpt && fitExcerpt(excerpt, share.chars);
  const tables = fitted && tools ? tableNote(file, fitted, share.tableChars) : '';
  const chosen =
    excerpt &&
    candidates.length > 0 &&
    renderChosen(file, { excerpt, candidates, guide }, share.chars, tools);
  if (chosen) return { text: tables + chosen.text, pieces: chosen.pieces, truncated: true };

  const body = fitted ? excerptText(fitted) : '';
  if (!fitted || !body) return { text: noTextNote(file, tools), pieces: [], truncated: holdsText(file) };
  const text = tables + fence(body) + cutNotes(file, fitted, tools, share.tableChars / 2);
  return { text, pieces: piecesOf(fitted), truncated: isTruncated(fitted) };
}

/** The most that a file takes as a descriptor. */
export function descriptorChars(file: PromptFile, model: Abilities): number {
  return longestForAnyReason(
    (reason) => renderFile(file, { share: NO_SHARE, showing: { pages: [], reason } }, model).text,
  );
}

/** The most that a file's labels and notes can take, known before its text is loaded. */
export function mostLabelChars(file: PromptFile, tableChars: number, settings: PromptSettings): number {
  const head = describeFile(file).length + 1 + warningNotes(file).length + mostPixelNoteChars(file, settings);
  const withoutText = noTextNote(file, settings.model.tools).length;
  if (file.textChars === 0) return head + withoutText;
  const cuts =
    file.kind === 'sheet' ? MOST_CUT_NOTE_CHARS.rows + Math.ceil(tableChars / 2) : MOST_CUT_NOTE_CHARS.lines;
  const notes = cuts + mostTableNoteChars(file, tableChars);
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

export function holdsText(file: PromptFile): boolean {
  return file.textChars > 0 || (file.truncated && !file.pixels);
}
