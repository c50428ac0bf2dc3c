import type { Line, Word } from './line.ts';

// Tesseract gives each word and line a confidence from 0 to 100.
/** A word from here up is nearly always right. */
const SURE = 75;
/** A number has no spelling that would show a mistake, so it needs more. */
const SURE_NUMBER = 90;
/** The lines of a poor scan reach this, and specks do not. */
const LEGIBLE_LINE = 50;
/** Letters of another script that look like Latin ones stay below this. */
const LEGIBLE_AMONG_FOREIGN = 80;

/** The fewer letters there are, the more of them must be sure, since a drawing yields a few by chance. */
const ENOUGH_FOR_TEXT: Legibility[] = [
  { sure: 20, share: 0.45 },
  { sure: 4, share: 0.75 },
];
/** Text that is upside down or sideways does not read this well. */
const ENOUGH_FOR_UPRIGHT: Legibility = { sure: 12, share: 0.6 };
/** A line with this share of sure letters is kept, even if a smudge has lowered its confidence. */
const LEGIBLE_SHARE = 0.5;
/** Among the unsure words, this many and this share of mixed case are more than poor print explains. */
const FOREIGN_WORDS = { count: 3, share: 0.2 };

interface Legibility {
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

export function isText(lines: Line[]): boolean {
  return ENOUGH_FOR_TEXT.some((least) => reaches(lines, least));
}

export function isRightWayUp(lines: Line[]): boolean {
  return reaches(lines, ENOUGH_FOR_UPRIGHT);
}

function reaches(lines: Line[], least: Legibility): boolean {
  const { sure, share } = legibility(lines);
  return sure >= least.sure && share >= least.share;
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
  return odd.length >= FOREIGN_WORDS.count && odd.length > FOREIGN_WORDS.share * unsure.length;
}

/** A line of a poor scan is mostly right. One of a foreign script, though read with the same confidence, is not. */
export function isLegible(line: Line, amongForeign: boolean): boolean {
  if (amongForeign) return line.confidence >= LEGIBLE_AMONG_FOREIGN;
  return line.confidence >= LEGIBLE_LINE || legibility([line]).share >= LEGIBLE_SHARE;
}

export function isSureNumber({ text, confidence }: Word): boolean {
  return confidence >= SURE_NUMBER && /^\P{L}*\d\P{L}*$/u.test(text);
}
