import type { Span } from './geometry.ts';
import type { Row } from './rows.ts';

/** A line that starts further in, in letters, is in another column. */
const MAX_INDENT = 80;
/** Lines in one fixed-width font differ by less than this share in the width of their letters. */
const SAME_PITCH = 0.01;
/** Two lines may have the same width of letters by chance. */
const MIN_LISTING_LINES = 3;
/** An indent is a whole number of letters, to within this share of one. */
const OFF_GRID = 0.3;

/** Gives the lines of code listings their leading spaces back. Their letters are all of one width. */
export function indentListings(rows: Row[]): Row[] {
  const listings: Row[][] = [];
  let pitch = NaN;
  for (const row of rows) {
    if (Math.abs(pitchOf(row[0]) / pitch - 1) < SAME_PITCH) listings.at(-1)?.push(row);
    else listings.push([row]);
    pitch = pitchOf(row[0]);
  }
  return listings.flatMap((lines) => (lines.length < MIN_LISTING_LINES ? lines : indent(lines)));
}

function pitchOf({ left, right, text }: Span): number {
  return (right - left) / text.length;
}

function indent(lines: Row[]): Row[] {
  const margin = lines.reduce((least, [{ left }]) => Math.min(least, left), Infinity);
  const steps = lines.map(([first]) => (first.left - margin) / pitchOf(first));
  const isOnGrid = steps.every((step) => step < MAX_INDENT && Math.abs(step - Math.round(step)) < OFF_GRID);
  // Digits are of one width in any font, and so are lines that say the same.
  const wordy = lines.filter(([{ text }]) => /[a-z]{2}/i.test(text));
  if (!isOnGrid || new Set(wordy.map(([{ text }]) => text.length)).size < 2) return lines;
  return lines.map(([first, ...rest], index) => [
    { ...first, text: ' '.repeat(Math.round(steps[index] ?? 0)) + first.text },
    ...rest,
  ]);
}
