import type { Word } from './geometry.ts';
import { isRightToLeft } from './right-to-left.ts';

/** The narrowest gap that is a space, in ems. */
export const MIN_SPACE = 0.17;
/** On a page that draws its spaces, a gap of this many ems without one is a cell's edge. */
const MIN_CELL_GAP = 0.4;
/** A vowel sign that is drawn as an object of its own is missing from its cluster's box. */
const WIDEST_VOWEL_SIGN = 1.2;
/** Baselines within this many ems of each other differ only by rounding. */
const SAME_BASELINE = 0.05;
/** A page still draws its spaces if it has this many drawn ones for each that is not. */
const DRAWN_PER_UNDRAWN = 20;
/** Fewer dots are an ellipsis. */
const MIN_LEADER_DOTS = 5;
const LEADER = '.'.repeat(MIN_LEADER_DOTS);
/** The average width of a letter, in ems. */
const LETTER_WIDTH = 0.5;

/** The scripts from Devanagari to Lao. Their glyphs are often placed one by one, with boxes that do not touch. */
export function isIndic(code: number): boolean {
  return code >= 0x900 && code <= 0xeff;
}

/**
 * Word processors and browsers draw every space as a glyph. On their pages a gap without one is something else:
 * wide letter spacing, which is closed up, or the edge of a cell, however tight, which is marked.
 */
export function interpretGaps(words: Word[]): Word[] {
  if (!drawsItsSpaces(words)) return words;
  const result: Word[] = [];
  words.forEach((word, index) => {
    const [last, open] = [words[index - 1], result.at(-1)];
    const gap = undrawnGap(last, word);
    if (!last || !open || gap === null) result.push(word);
    else if (areOneWord(last, word, gap)) {
      result[result.length - 1] = { ...open, text: open.text + word.text, right: word.right };
    } else {
      const followsNumber =
        gap > MIN_SPACE && /\d[)%]?$/.test(last.text) && /^(?:[A-Za-z\d][\w,.]|\p{Sc})/u.test(word.text);
      result.push(gap >= MIN_CELL_GAP || followsNumber ? { ...word, space: 'cell' } : word);
    }
  });
  return result;
}

function drawsItsSpaces(words: Word[]): boolean {
  let forgiven = words.reduce((sum, { space }) => sum + (space === 'drawn' ? 1 : 0), 0) / DRAWN_PER_UNDRAWN;
  return words.every((word, index) => {
    const last = words[index - 1];
    const gap = undrawnGap(last, word) ?? 0;
    if (gap > MIN_SPACE && gap < MIN_CELL_GAP && /\p{Ll}\p{Ll}$/u.test(last?.text ?? '')) forgiven--;
    return forgiven > 0;
  });
}

/** The gap in ems between two words of a line that no drawn space parts. */
function undrawnGap(last: Word | undefined, word: Word): number | null {
  if (!last || word.space === 'drawn' || word.left < last.left) return null;
  if (Math.abs(word.baseline - last.baseline) > SAME_BASELINE * word.size) return null;
  if (isRightToLeft(last.text.charCodeAt(0)) || isRightToLeft(word.text.charCodeAt(0))) return null;
  return (word.left - last.right) / word.size;
}

function areOneWord(last: Word, word: Word, gap: number): boolean {
  if (isIndic(last.text.charCodeAt(last.text.length - 1)) && isIndic(word.text.charCodeAt(0))) {
    return gap < (/\p{Mc}$/u.test(last.text) ? WIDEST_VOWEL_SIGN : MIN_CELL_GAP);
  }
  return (
    gap < MIN_CELL_GAP && last.text.length + word.text.length === 2 && /^\p{L}+$/u.test(last.text + word.text)
  );
}

/** Drops the rows of dots that lead the eye from an entry to its number. The gap they leave parts two cells. */
export function dropLeaders(words: Word[]): Word[] {
  const isDot = (index: number) => words[index]?.text === '.';
  const kept: Word[] = [];
  for (let start = 0, end = 1; start < words.length; start = end++) {
    while (isDot(start) && isDot(end) && words[end]?.baseline === words[start]?.baseline) end++;
    if (end - start < MIN_LEADER_DOTS)
      for (let index = start; index < end; index++) kept.push(words[index] as Word);
  }
  return kept.some(({ text }) => text.endsWith(LEADER)) ? kept.flatMap(withoutLeader) : kept;
}

/** Dots that touch each other are one word, often together with the last word of the entry. */
function withoutLeader(word: Word): Word[] {
  if (!word.text.endsWith(LEADER)) return [word];
  let end = word.text.length;
  while (word.text[end - 1] === '.') end--;
  const right = Math.min(word.right, word.left + end * LETTER_WIDTH * word.size);
  return end === 0 ? [] : [{ ...word, text: word.text.slice(0, end), right }];
}
