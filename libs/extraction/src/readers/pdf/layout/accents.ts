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
]);

export function isAccent(code: number): boolean {
  return (code === 0x60 || code >= 0xa8) && code <= 0x2dd && MARKS.has(code);
}

/** Joins each accent to the letter that it is drawn over, be that the one before it or the one after. */
export function attachAccents(words: Word[]): Word[] {
  return words.filter((accent, index) => {
    const mark = accent.text.length === 1 && MARKS.get(accent.text.charCodeAt(0));
    if (!mark) return true;
    const middle = (accent.left + accent.right) / 2;
    const isUnder = (word: Word) =>
      word.left < middle &&
      middle < word.right &&
      Math.abs(word.baseline - accent.baseline) < 0.6 * word.size;
    const accented = (letter: string) => (letter.replace('ı', 'i') + mark).normalize('NFC');

    const [before, after] = [words[index - 1], words[index + 1]];
    if (after && isUnder(after)) {
      after.text = after.text.replace(/^./u, accented);
      after.space = accent.space;
    } else if (before && isUnder(before)) before.text = before.text.replace(/.$/u, accented);
    else return true;
    return false;
  });
}
