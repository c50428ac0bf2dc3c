import { createHash } from 'node:crypto';

const MARK_LENGTH = 12;
const MOST_RANGES = 10;
const MOST_LABEL_CHARS = 12;

/** Someone else's words for use inside one of our lines: a JSON string that can start no line and no tag. */
export function quote(words: string): string {
  return JSON.stringify(words).replace(/[<>\u0085\u2028\u2029]/g, escaped);
}

/** A sentence that may quote a file, changed only so far that it cannot end its note or start a line or tag. */
export function withinNote(sentence: string): string {
  return sentence.replace(/[<>[\]\p{Cc}\u2028\u2029]/gu, escaped);
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Shortens a name or sentence whose length a user controls. */
export function clip(value: string, mostChars: number): string {
  return value.length > mostChars ? `${value.slice(0, mostChars).toWellFormed()}…` : value;
}

/**
 * A file's text, unchanged, between two tags that it does not hold. Their mark is a hash of the text, so the
 * same text always gives the same bytes, and nobody can write the mark into the text beforehand.
 */
export function fence(text: string): string {
  let mark = '';
  do mark = createHash('sha256').update(mark).update(text).digest('hex').slice(0, MARK_LENGTH);
  while (text.includes(mark));
  return `<content-${mark}>\n${text}${text.endsWith('\n') ? '' : '\n'}</content-${mark}>\n`;
}

/** The most that a fence adds to its text. */
export const FENCE_CHARS = fence('').length;

/** A line of our own, from those of the sentences that apply. */
export function note(...sentences: (string | false)[]): string {
  return `[${sentences.filter(Boolean).join(' ')}]\n`;
}

/** A call as the model should make it, such as `resource_read {"resource_id":"r1","offset":900}`. */
export function toolCall(
  tool: string,
  file: { resourceId: string },
  input: {
    page?: number | null;
    offset?: number;
    skip?: number;
    query?: string;
    cursor?: string;
    other_id?: string;
  } = {},
): string {
  const { page, ...rest } = input;
  return `${tool} ${JSON.stringify({ resource_id: file.resourceId, page: page ?? undefined, ...rest })}`;
}

/** What a file's numbered parts are called. */
export function pageNoun(file: { kind: string }): string {
  return { sheet: 'sheet', document: 'slide' }[file.kind] ?? 'page';
}

/** `page 153`, with `(printed "125")` after it where the page itself shows another number. */
export function pageName(file: { kind: string }, page: number, pageLabels: readonly string[]): string {
  const label = pageLabels[page - 1];
  const printed =
    label && label !== String(page) ? ` (printed ${withinNote(quote(clip(label, MOST_LABEL_CHARS)))})` : '';
  return `${pageNoun(file)} ${page}${printed}`;
}

/** Rising numbers as `page 3` or `pages 3, 7-9`. A long list ends in a count. */
export function numbered(noun: string, numbers: readonly number[]): string {
  const ranges: { first: number; last: number }[] = [];
  for (const [index, number] of numbers.entries()) {
    const range = ranges.at(-1);
    if (range?.last === number - 1) range.last = number;
    else if (ranges.length < MOST_RANGES) ranges.push({ first: number, last: number });
    else return `${numbered(noun, numbers.slice(0, index))} and ${numbers.length - index} more`;
  }
  const list = ranges.map(({ first, last }) => (first === last ? first : `${first}-${last}`)).join(', ');
  return `${noun}${numbers.length === 1 ? '' : 's'} ${list}`;
}

/** The most that `numbered` can add to its noun for a choice among `count` numbers below a million. */
export function mostNumberedChars(count: number): number {
  return 8 * Math.min(count, 2 * MOST_RANGES + 3);
}
