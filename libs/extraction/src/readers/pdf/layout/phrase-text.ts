import { firstPassing, type Word } from './geometry.ts';
import { hasRightToLeft, toReadingOrder } from './right-to-left.ts';
import { MIN_SPACE } from './spaces.ts';

/** The lower half of a fraction starts at most this many ems before the last word of the upper half. */
export const MAX_STEP_BACK = 4;
const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹';
/** Words that follow each other overlap by at most this many ems. */
const MAX_KERNING = 0.5;
/** Baselines within this many ems of each other are one line, and not the two halves of a fraction. */
const SAME_BASELINE = 0.15;
/** A shadow or a faked bold copy is shifted by at most this many ems. */
const MAX_SHADOW_SHIFT = 0.25;
/** An exponent or the mark of a footnote is raised by at least this many ems. */
const MIN_RISE = 0.2;
/** The narrowest space in Arabic and Hebrew, in ems. Their fonts have narrower spaces than Latin ones. */
const MIN_RIGHT_TO_LEFT_SPACE = 0.15;

/** Spells out the words of one phrase. `rightToLeft` is the direction of its page. */
export function phraseText(words: Word[], rightToLeft: boolean): string {
  const text = spell(isInOrder(words) ? words : sortAlongLine(words));
  if (!hasRightToLeft(text)) return text.trim();
  return toReadingOrder(glyphsAlongLine(words), rightToLeft).trim();
}

/** The parts of a fraction step back a little, and are read as they were drawn. */
function isInOrder(words: Word[]): boolean {
  return words.every((word, index) => {
    const last = words[index - 1];
    if (!last || word.left > last.right - MAX_KERNING * word.size) return !last || word.left > last.left;
    return (
      Math.abs(word.baseline - last.baseline) > SAME_BASELINE * word.size &&
      word.left > last.left - MAX_STEP_BACK * word.size
    );
  });
}

/** Also drops the second of two like words in one place, which is how bold and shadows are faked. */
function sortAlongLine(words: Word[]): Word[] {
  const lastAt = new Map<string, number>();
  return words
    .toSorted((a, b) => a.left - b.left)
    .filter(({ text, left, right, size }) => {
      const shift = left - (lastAt.get(text) ?? -Infinity);
      lastAt.set(text, left);
      return shift > Math.min(MAX_SHADOW_SHIFT * size, (right - left) / 2);
    });
}

function spell(words: Word[]): string {
  let text = '';
  let last: Word | undefined;
  for (const word of words) {
    if (!last) text = word.text;
    else if (isSpaced(last, word) || (last === words[0] && isNoteMarkBefore(last, word)))
      text += ` ${word.text}`;
    else text += isRaisedAfterNumber(last, word) ? raise(word.text) : word.text;
    last = word;
  }
  // TeX draws the copyright sign as a circle and a letter.
  if (text.includes('◯c')) text = text.replaceAll('◯c', ' ©');
  return text.includes('  ') ? text.replace(/ +/g, ' ') : text;
}

function isSpaced(last: Word, word: Word): boolean {
  const gap = word.left - last.right;
  return (
    word.space !== 'none' ||
    gap > MIN_SPACE * Math.max(last.size, word.size) ||
    (gap < -word.size && word.baseline === last.baseline)
  );
}

function isNoteMarkBefore(mark: Word, word: Word): boolean {
  return (
    word.baseline - mark.baseline > MIN_RISE * word.size &&
    /^\d+$/.test(mark.text) &&
    /^\p{L}{3}/u.test(word.text)
  );
}

/** Written plainly, an exponent or a footnote's mark would change the number before it. */
function isRaisedAfterNumber(last: Word, word: Word): boolean {
  return (
    last.baseline - word.baseline > MIN_RISE * last.size && word.size < last.size && /\d$/.test(last.text)
  );
}

function raise(text: string): string {
  return text.replace(/^−?\d+/, (number) => number.replace(/./g, (digit) => RAISED[Number(digit)] ?? '⁻'));
}

/** Spaces come from the gaps alone here, since PDFium moves the drawn ones about in such a line. */
function glyphsAlongLine(words: Word[]): string[] {
  const isMark = (word: Word) => /^[\p{M}\p{Cf}]+$/u.test(word.text);
  const letters = sortAlongLine(words.filter((word) => !isMark(word))).map((word) => ({ ...word }));
  for (const mark of words.filter(isMark)) {
    const middle = (mark.left + mark.right) / 2;
    const base = letters[Math.max(0, firstPassing(letters, ({ left }) => left > middle) - 1)];
    if (base) base.text += mark.text;
  }
  let reach = Infinity;
  return letters.flatMap(({ text, left, right, size }, index) => {
    const space = left - reach > MIN_RIGHT_TO_LEFT_SPACE * size ? [' '] : [];
    reach = index === 0 ? right : Math.max(reach, right);
    return [...space, ...(hasRightToLeft(text) ? [text] : Array.from(text))];
  });
}
