import { extentOf, gapBetween, type Span, type Word } from './geometry.ts';
import { MAX_STEP_BACK, phraseText } from './phrase-text.ts';
import { isRightToLeft } from './right-to-left.ts';
import { toRows } from './rows.ts';

/** A wider gap than this, in ems, may part two cells or two columns. */
const MAX_WORD_GAP = 0.8;
const BULLET = /^[•◦▪■●○‣·–*-]$/;
/** Parts that were drawn apart are on one line if their baselines are within this many ems. */
const SAME_LINE = 0.3;
/** On a skewed scan, a word is at most this many ems above or below the one before it. */
const MAX_DRIFT = 0.25;
/** Exponents and indices are within this many ems of their line. The next line is further away. */
const MAX_RISE = 0.6;
/** The text of a list item starts within this many ems of its bullet. */
const MAX_BULLET_GAP = 2.5;
/** A word is set larger than its line above this ratio of sizes. */
const LARGER = 1.1;
/** It is set smaller, as an index is, below this ratio. */
const SMALLER = 0.9;
/** Words that were drawn apart are more likely two cells, so they must be within this many ems to be joined. */
const MAX_GAP_DRAWN_APART = 0.5;

interface Phrase extends Span {
  words: Word[];
}

/** Joins words into phrases: the stretches of a line that no wide gap parts. */
export function toPhrases(words: Word[], rightToLeft: boolean): Span[] {
  const phrases = toRows(followDrawing(words), SAME_LINE).flatMap(joinTouching);
  for (const phrase of phrases) phrase.text = phraseText(phrase.words, rightToLeft);
  return phrases;
}

/** Splits a phrase between those of its neighbouring words for which `isCut` holds. */
export function splitPhrase(
  phrase: Span,
  isCut: (before: Word, after: Word) => boolean,
  rightToLeft: boolean,
): Span[] {
  const parts: Word[][] = [];
  let before: Word | undefined;
  for (const word of phrase.words?.toSorted((a, b) => a.left - b.left) ?? []) {
    if (before && !isCut(before, word)) parts.at(-1)?.push(word);
    else parts.push([word]);
    before = word;
  }
  if (parts.length < 2) return [phrase];
  return parts.map((words) => ({
    ...phrase,
    ...extentOf(words),
    text: phraseText(words, rightToLeft),
    order: Math.min(...words.map(({ order }) => order)),
    words,
  }));
}

/** Going by the order of drawing keeps indices, exponents and small fractions with their line. */
function followDrawing(words: Word[]): Phrase[] {
  const phrases: Phrase[] = [];
  let phrase: Phrase | undefined;
  for (const word of words) {
    if (phrase && continues(phrase, word)) extend(phrase, word);
    else {
      const { text, left, right, baseline, size, order } = word;
      phrases.push((phrase = { text, left, right, baseline, size, order, words: [word] }));
    }
  }
  return phrases;
}

function continues(phrase: Phrase, word: Word): boolean {
  const last = phrase.words.at(-1) as Word;
  const size = Math.max(phrase.size, word.size);
  // The words of a skewed scan's text layer drift away from the first.
  const drifts =
    last.size === word.size &&
    word.size === phrase.size &&
    Math.abs(word.baseline - last.baseline) < MAX_DRIFT * size;
  if (!drifts && Math.abs(word.baseline - phrase.baseline) > MAX_RISE * size) return false;
  const goesBack =
    word.left < last.left - MAX_STEP_BACK * word.size && !isRightToLeft(word.text.charCodeAt(0));
  if (goesBack && word.baseline !== last.baseline) return false;

  const gap = gapBetween(phrase, word) / size;
  if (gap < MAX_BULLET_GAP && phrase.words.length === 1 && isBulletOf(phrase, word)) return true;
  return gap < MAX_WORD_GAP && word.space !== 'cell';
}

function isBulletOf(phrase: Phrase, word: Word): boolean {
  return BULLET.test(phrase.text) && /^\p{L}/u.test(word.text);
}

function extend(phrase: Phrase, word: Word): void {
  // The line's own baseline is that of its largest letters, or of the latest two words that agree on one.
  const isLarger = word.size > LARGER * phrase.size && word.text.length > 1;
  const agrees = word.baseline === phrase.words.at(-1)?.baseline && word.size > SMALLER * phrase.size;
  if (isLarger || agrees) {
    phrase.baseline = word.baseline;
    phrase.size = word.size;
  }
  phrase.words.push(word);
  phrase.left = Math.min(phrase.left, word.left);
  phrase.right = Math.max(phrase.right, word.right);
  phrase.order = Math.min(phrase.order, word.order);
}

/** Finds the parts of a phrase that were drawn at different times. */
function joinTouching(row: Phrase[]): Phrase[] {
  const joined: Phrase[] = [];
  for (const phrase of row) {
    const last = joined.at(-1);

    if (last && phrase.left - last.right < widestJoinedGap(phrase) * Math.min(last.size, phrase.size)) {
      for (const word of phrase.words) extend(last, word);
    } else joined.push(phrase);
  }
  return joined;
}

function widestJoinedGap({ text, words }: Phrase): number {
  if (words[0]?.space === 'cell') return 0;
  // Right-to-left words seldom come in the order of their places, so that order proves nothing.
  return isRightToLeft(text.charCodeAt(0)) ? MAX_WORD_GAP : MAX_GAP_DRAWN_APART;
}
