import { extentOf, gapBetween, type Span, type Word } from './geometry.ts';
import { phraseText } from './phrase-text.ts';
import { isRightToLeft } from './right-to-left.ts';
import { toRows } from './rows.ts';

/** A wider gap than this, in ems, may part two cells or two columns. */
const MAX_WORD_GAP = 0.8;
const BULLET = /^[•◦▪■●○‣·–*-]$/;

interface Phrase extends Span {
  words: Word[];
}

/** Joins words into phrases: the stretches of a line that no wide gap parts. */
export function toPhrases(words: Word[], rightToLeft: boolean): Span[] {
  const phrases = toRows(followDrawing(words), 0.3).flatMap(joinTouching);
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
    Math.abs(word.baseline - last.baseline) < 0.25 * size;
  if (!drifts && Math.abs(word.baseline - phrase.baseline) > 0.6 * size) return false;
  const goesBack = word.left < last.left - 4 * word.size && !isRightToLeft(word.text.charCodeAt(0));
  if (goesBack && word.baseline !== last.baseline) return false;

  const gap = gapBetween(phrase, word) / size;
  if (gap < 2.5 && phrase.words.length === 1 && isBulletOf(phrase, word)) return true;
  return gap < MAX_WORD_GAP && word.space !== 'cell';
}

function isBulletOf(phrase: Phrase, word: Word): boolean {
  return BULLET.test(phrase.text) && /^\p{L}/u.test(word.text);
}

function extend(phrase: Phrase, word: Word): void {
  // The line's own baseline is that of its largest letters, or of the latest two words that agree on one.
  const isLarger = word.size > 1.1 * phrase.size && word.text.length > 1;
  const agrees = word.baseline === phrase.words.at(-1)?.baseline && word.size > 0.9 * phrase.size;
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
  return isRightToLeft(text.charCodeAt(0)) ? MAX_WORD_GAP : 0.5;
}
