import type { Word } from './geometry.ts';

/** Accents that are glyphs of their own, and the combining marks that they stand for. */
const MARKS = new Map([
  [0x0060, '\u0300'],
  [0x00b4, '\u0301'],
  [0x02c6, '\u0302'],
  [0x02dc, '\u0303'],
  [0x00af, '\u0304'],
  [0x02d8, '\u0306'],
  [0x02d9, '\u0307'],
  [0x00a8, '\u0308'],
  [0x02da, '\u030a'],
  [0x02dd, '\u030b'],
  [0x02c7, '\u030c'],
  [0x00b8, '\u0327'],
  [0x02db, '\u0328'],
  [0x0338, '\u0338'],
]);
/** PDFium may sort an accent after the whole run of words that its letter is in. */
const MOST_WORDS_AWAY = 20;
/** An accent over a capital is raised by up to this many ems. One further away is on another line. */
const MAX_ACCENT_RISE = 0.6;
/** In tenths of an em, as most text fonts have them. */
const LETTER_WIDTHS = { narrow: 3, usual: 5, wide: 7.5 };

export function isAccent(code: number): boolean {
  return (code === 0x60 || code >= 0xa8) && code <= 0x338 && MARKS.has(code);
}

/** Joins each accent to the letter that it is drawn over. */
export function attachAccents(words: Word[]): Word[] {
  return words.filter((accent, index) => {
    const mark = markOf(accent);
    if (!mark) return true;
    const middle = (accent.left + accent.right) / 2;
    const isUnder = (word: Word) =>
      word.left < middle &&
      middle < word.right &&
      Math.abs(word.baseline - accent.baseline) < MAX_ACCENT_RISE * word.size &&
      !markOf(word);
    const base = words.slice(Math.max(0, index - MOST_WORDS_AWAY), index + MOST_WORDS_AWAY).find(isUnder);
    if (!base) return true;

    base.text = withMarkAt(base, middle, mark);
    const next = words[index + 1];
    if (next && next.space !== 'drawn')
      next.space = next === base || accent.space === 'drawn' ? accent.space : 'none';
    return false;
  });
}

function markOf({ text }: Word): string | undefined {
  return text.length === 1 ? MARKS.get(text.charCodeAt(0)) : undefined;
}

/** A word does not keep its letters' places, so they are reckoned from their usual widths. */
function withMarkAt({ text, left, right }: Word, x: number, mark: string): string {
  const letters = Array.from(text);
  const widths = letters.map((letter): number =>
    /[fijlrtıI\p{P}]/u.test(letter)
      ? LETTER_WIDTHS.narrow
      : /[mw\p{Lu}]/u.test(letter)
        ? LETTER_WIDTHS.wide
        : LETTER_WIDTHS.usual,
  );
  let toGo = (widths.reduce((sum, width) => sum + width) * (x - left)) / (right - left);
  const at = widths.findIndex((width) => (toGo -= width) < 0);
  return letters
    .map((letter, index) => (index === at ? (letter.replace('ı', 'i') + mark).normalize('NFC') : letter))
    .join('');
}
