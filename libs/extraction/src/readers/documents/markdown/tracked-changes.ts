import { oneLine } from './findings.ts';

export interface Change {
  kind: 'inserted' | 'deleted';
  author?: string | undefined;
  isMove?: boolean;
}

interface Revised {
  text: string;
  change?: Change | undefined;
}

const LINE_START = '[Tracked change';
const TRACKED_LINE = /^\[Tracked change.*$/gm;

/** Words end at spaces. In scripts that have none, a change is reported just as it was made. */
const WORD_GAP = /([\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+)/u;
const CONTINUES_WORD = /^[.,]?[\p{L}\p{N}]/u;
const INSIDE_WORD = /[\p{L}\p{N}][.,]?$/u;

/** How much of a row's first cell is quoted to say which row changed. */
const ROW_LABEL_CHARS = 60;

/** The line that tells what was changed in a paragraph: `[Tracked change by Ann: deleted "60", inserted "30"]`. */
export function trackedLine(pieces: Revised[]): string | undefined {
  let line = '';
  let lastAuthors: string | undefined;
  for (const stretch of changedStretches(pieces)) {
    const description = describe(stretch);
    if (!description) continue;
    const authors = oneLine(
      [...new Set(stretch.flatMap(({ change }) => change?.author || []))].join(' and '),
    );
    if (line) line += ';';
    if (authors !== lastAuthors) line += authors ? ` by ${authors}:` : line ? ' by someone else:' : ':';
    line += ` ${description}`;
    lastAuthors = authors;
  }
  return line ? `${LINE_START}${line}]` : undefined;
}

/** Takes the tracked lines out of a text that is about to be put on one line. */
export function splitTracked(markdown: string): { text: string; tracked: string[] } {
  if (!markdown.includes(LINE_START)) return { text: markdown.trim(), tracked: [] };
  return { text: markdown.replace(TRACKED_LINE, '').trim(), tracked: markdown.match(TRACKED_LINE) ?? [] };
}

/** A table's tracked lines follow its last row, so each has to name its own. */
export function inRow(line: string, firstCell: string | undefined): string {
  const label = oneLine(firstCell ?? '').slice(0, ROW_LABEL_CHARS);
  return `${line.slice(0, -1)}, in ${label ? `the row "${label}"` : 'a deleted row'}]`;
}

/** Each run of changes, with the unchanged parts of the words that it touches. */
function changedStretches(pieces: Revised[]): Revised[][] {
  const stretches: Revised[][] = [[]];
  for (const piece of pieces) {
    if (piece.change) stretches.at(-1)?.push(piece);
    else {
      piece.text.split(WORD_GAP).forEach((text, index) => {
        if (index % 2 === 1) stretches.push([]);
        else if (text) stretches.at(-1)?.push({ text });
      });
    }
  }
  return stretches.filter((stretch) => stretch.some(({ change }) => change));
}

/** Deleting ",000" from "5,000,000" is told as the whole number before and after. */
function describe(stretch: Revised[]): string {
  const first = stretch.findIndex(({ change }) => change);
  const end = stretch.findLastIndex(({ change }) => change) + 1;
  const textOf = (pieces: Revised[]) => pieces.map(({ text }) => text).join('');
  const changed = stretch.slice(first, end);
  const versions = ['inserted', 'deleted'].map((other) =>
    textOf(changed.filter(({ change }) => change?.kind !== other)),
  );
  const [before, after] = [textOf(stretch.slice(0, first)), textOf(stretch.slice(end))];
  const start = INSIDE_WORD.test(before) && versions.some((it) => CONTINUES_WORD.test(it)) ? before : '';
  const ending =
    CONTINUES_WORD.test(after) && versions.some((it) => INSIDE_WORD.test(it))
      ? after.replace(/\p{P}$/u, '')
      : '';
  const [deleted, inserted] = versions.map((version) => oneLine(start + version + ending));
  if (deleted === inserted) return '';
  const isMove = changed.every(({ change }) => change?.isMove);
  return [
    deleted && `deleted "${deleted}"${isMove ? ' (moved elsewhere)' : ''}`,
    inserted && `inserted "${inserted}"${isMove ? ' (moved here)' : ''}`,
  ]
    .filter(Boolean)
    .join(', ');
}
