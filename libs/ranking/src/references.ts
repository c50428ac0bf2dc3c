// Names by which a question can point at a passage: "Figure 3", "section 4.2", or "R&D" for a row called
// "Research and development". They are indexed beside the words, under a first character that no word has.
import { GRAMMAR_WORDS } from './stop-words.ts';
import { wordsOf } from './words.ts';

const NUMBER = String.raw`\d{1,3}(?:[.-]\d{1,3})*[A-Za-z]?|[A-Z](?:\.?\d+)?|[IVX]{2,5}`;
const CAPTION = new RegExp(
  String.raw`^[#* ]*(\p{Lu}\p{L}{2,12}|[图図表§])\.? ?(${NUMBER})(?:[:.)]?$|[:.)*]+\s| ?[|–—-] |\s+[\p{Lu}\p{Lo}])`,
  'u',
);
const NUMBERED_HEADING = /^[#* ]*(\d{1,2}(?:\.\d{1,2})*)\.?\s+\p{Lu}/u;
const MENTION = new RegExp(String.raw`(\p{L}{3,13}|[图図表§])\.? ?(${NUMBER})(?![A-Za-z\d])`, 'gu');
const SECTION_WORD = /^(?:sec|cha|cla|art|par|kap|abs|§)/i;
const DEFINITION = /\(["“]?([A-Z][A-Z&]{1,6})s?["”]?\)/g;
const LONGEST_SPELLED_OUT = 80;

/** Three letters are enough to tell the kinds apart, and make "Fig. 3" the same as "Figure 3". */
function captionKey(kind: string, number: string): string {
  return `#${kind.slice(0, 3)}${number.replaceAll('-', '.')}`.toLowerCase();
}

/** The key of a line that starts a numbered figure, table, section or the like. */
export function captionOf(line: string): string | undefined {
  const [, kind, number] = CAPTION.exec(line) ?? [];
  if (kind && number) return captionKey(kind, number);
  const section = NUMBERED_HEADING.exec(line)?.[1];
  return section && captionKey('', section);
}

export function isFigureCaption(key: string): boolean {
  return /^#(?:fig|abb|dia|gra|图|図)/.test(key);
}

/** The keys of all that a question may be naming. */
export function captionsNamedIn(question: string): string[] {
  const keys = [...question.matchAll(MENTION)].flatMap(([, kind = '', number = '']) => {
    if (GRAMMAR_WORDS.has(kind.toLowerCase())) return [];
    return [captionKey(kind, number), ...(SECTION_WORD.test(kind) ? [captionKey('', number)] : [])];
  });
  return [...new Set(keys)];
}

export function initialsKey(abbreviation: string): string {
  return `^${abbreviation.toLowerCase().replaceAll('&', '')}`;
}

/** The ways to abbreviate a heading or a row's name: with its small words, and without. */
export function initialsOf(words: string[]): string[] {
  if (words.length < 2 || words.length > 6) return [];
  return [words, words.filter((word) => !GRAMMAR_WORDS.has(word))].map((some) => `^${firstLetters(some)}`);
}

/** The abbreviations that a text defines, as in "net promoter score (NPS)", each with its words. */
export function definitionsIn(text: string): [short: string, long: string][] {
  return [...text.matchAll(DEFINITION)].flatMap(({ 1: written = '', index }): [string, string][] => {
    const letters = initialsKey(written).slice(1);
    const before = wordsOf(text.slice(Math.max(0, index - LONGEST_SPELLED_OUT), index));
    const long = [before, before.filter((word) => !GRAMMAR_WORDS.has(word))]
      .map((words) => words.slice(-letters.length))
      .find((words) => firstLetters(words) === letters);
    return long ? [[written.toLowerCase(), long.filter((word) => !GRAMMAR_WORDS.has(word)).join(' ')]] : [];
  });
}

function firstLetters(words: string[]): string {
  return words.map((word) => word[0]).join('');
}
