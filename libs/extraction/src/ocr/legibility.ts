import type { Line, Word } from 'tesseract.js';

const SURE = 75;
const LEGIBLE_LINE = 50;

export interface Legibility {
  /** Letters and digits in the words that Tesseract is sure of. */
  sure: number;
  /** Their share of all that it saw. */
  share: number;
}

export function legibility(lines: Line[]): Legibility {
  const words = lines.flatMap((line) => line.words).filter(couldBeWord);
  const count = (some: Word[]) => some.reduce((sum, word) => sum + lettersIn(word), 0);
  const sure = count(words.filter(({ confidence }) => confidence >= SURE));
  return { sure, share: sure / (count(words) || 1) };
}

/** Any speck passes for a letter or two, so these prove nothing, except in scripts whose words are that short. */
function couldBeWord(word: Word): boolean {
  return lettersIn(word) > 2 || /\p{Lo}/u.test(word.text);
}

function lettersIn({ text }: Word): number {
  return text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
}

export function isLegible(line: Line): boolean {
  return line.confidence >= LEGIBLE_LINE || legibility([line]).share >= 0.5;
}
