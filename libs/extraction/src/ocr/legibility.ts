import type { Line, Word } from 'tesseract.js';

const SURE = 75;
const LEGIBLE_LINE = 50;
const LEGIBLE_AMONG_FOREIGN = 80;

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

/** Another script's letters pass for Latin ones of either case, so its words come out like "PaboTbl". */
export function holdsForeignScript(lines: Line[]): boolean {
  const unsure = lines
    .flatMap(({ words }) => words)
    .filter((word) => word.confidence < SURE && couldBeWord(word));
  const odd = unsure.filter(({ text }) => /\p{Ll}\p{Lu}/u.test(text));
  return odd.length >= 3 && odd.length > 0.2 * unsure.length;
}

/** A line of a poor scan is mostly right. One of a foreign script, though read with the same confidence, is not. */
export function isLegible(line: Line, amongForeign: boolean): boolean {
  if (amongForeign) return line.confidence >= LEGIBLE_AMONG_FOREIGN;
  return line.confidence >= LEGIBLE_LINE || legibility([line]).share >= 0.5;
}

export function isSureNumber({ text, confidence }: Word): boolean {
  return confidence >= 90 && /^\P{L}*\d\P{L}*$/u.test(text);
}
