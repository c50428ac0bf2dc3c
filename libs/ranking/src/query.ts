import { stem } from 'porter2';
import { captionsNamedIn, initialsKey } from './references.ts';
import { GRAMMAR_WORDS, STOP_WORDS } from './stop-words.ts';
import { isUnspaced, wordsOf } from './words.ts';

/** A long message is mostly pasted material, and has its question at the start or at the end. */
const CHARS_AT_EACH_END = 600;
const MOST_TERMS = 60;
/** A word that the user did not write, but that an abbreviation of theirs stands for, or the reverse. */
const IMPLIED_WEIGHT = 0.6;
const ABBREVIATION = /\b[A-Z](?:&?[A-Z]){1,5}(?![A-Za-z])/g;

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** One thing to look for: a word, or a run of characters of a script without spaces. */
export interface Term {
  words: string[];
  weight: number;
  /** The key of the labels that it may be the initials of. */
  initials?: string;
}

export interface Query {
  /** In the order in which they were written, each once. */
  terms: Term[];
  /** The terms that follow each other in the query, as indexes of `terms`. */
  pairs: [number, number][];
  /** The keys of the figures, tables and sections that it may be naming. */
  captions: string[];
  /** Runs of words to look for exactly as they are. */
  phrases: string[][];
}

/** What to look for to answer a message. It has no terms if the message only thanks, or asks for a summary. */
export function parseQuestion(message: string): Query {
  const text = questionPart(message);
  return { ...termsOf(text, STOP_WORDS), captions: captionsNamedIn(text), phrases: quotedIn(text) };
}

export function questionPart(message: string): string {
  if (message.length <= 2 * CHARS_AT_EACH_END) return message;
  return `${message.slice(-CHARS_AT_EACH_END)}\n${message.slice(0, CHARS_AT_EACH_END)}`;
}

/** What to look for in a search. Its first phrase is the whole search, and the others are what it quotes. */
export function parseSearch(text: string): Query {
  const meaningful = termsOf(text, GRAMMAR_WORDS);
  const terms = meaningful.terms.length > 0 ? meaningful : termsOf(text, new Set());
  return { ...terms, captions: captionsNamedIn(text), phrases: [wordsOf(text), ...quotedIn(text)] };
}

function quotedIn(text: string): string[][] {
  return [...text.matchAll(/["“„]([^"“”„]+)["”“]/g)]
    .map(([, quoted = '']) => wordsOf(quoted))
    .filter((words) => words.length > 0);
}

function termsOf(text: string, ignored: ReadonlySet<string>): Pick<Query, 'terms' | 'pairs'> {
  // Capitals tell "IT" and "US" from "it" and "us", unless everything is in capitals.
  const abbreviations = new Set(
    /[a-z]|^\S+$/.test(text) ? wordsOf(text.match(ABBREVIATION)?.join() ?? '') : [],
  );
  abbreviations.delete('ok');
  const units = unitsOf(wordsOf(text), ignored).filter(
    (words) => abbreviations.has(words.join('')) || !ignored.has(words.join('')),
  );
  const keys = units.map((words) => stem(words.join(' ')));
  const distinct = [...new Set(keys)].slice(0, MOST_TERMS);
  const order = keys.map((key) => distinct.indexOf(key)).filter((at) => at >= 0);
  const pairs = order.slice(1).map((second, at): [number, number] => [order[at] ?? 0, second]);
  return {
    terms: distinct.map((key) => {
      const words = units[keys.indexOf(key)] ?? [];
      const word = words.join('');
      return { words, weight: 1, ...(abbreviations.has(word) && { initials: initialsKey(word) }) };
    }),
    pairs: [...new Map(pairs.map((pair) => [String(pair), pair])).values()].filter(([a, b]) => a !== b),
  };
}

/** Joins the single characters of a script without spaces into the words that they spell. */
function unitsOf(words: string[], ignored: ReadonlySet<string>): string[][] {
  const spaced = words.map((word) => (isUnspaced(word) ? word : ` ${word} `)).join('');
  return spaced.split(' ').flatMap((run) => {
    if (!isUnspaced(run)) return run ? [[run]] : [];
    return [...segmenter.segment(run)].flatMap(({ segment }) => {
      const characters = wordsOf(segment);
      if (characters.length <= 2 || ignored.has(segment) || !/\p{sc=Hangul}/u.test(segment))
        return [characters];
      // Korean glues endings to its words, so each two syllables are looked for on their own.
      return characters.slice(1).map((_, at) => characters.slice(at, at + 2));
    });
  });
}

/** Adds the long form of each abbreviation in the query, and the abbreviation of each long form. */
export function withAbbreviations(query: Query, defined: readonly [short: string, long: string][]): Query {
  const asked = query.terms.map(({ words }) => words.join(''));
  const written = ` ${asked.join(' ')} `;
  const implied = defined.flatMap(([short, long]) => {
    if (asked.includes(short)) return long.split(' ');
    return written.includes(` ${long} `) ? [short] : [];
  });
  const added = [...new Set(implied)].filter((word) => !asked.includes(word)).slice(0, MOST_TERMS);
  return {
    ...query,
    terms: [...query.terms, ...added.map((word) => ({ words: [word], weight: IMPLIED_WEIGHT }))],
  };
}
