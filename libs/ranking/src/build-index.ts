import type { Passage, Span } from '#excerpt';
import { countEach, fieldsOf, type PassageFields } from './passage-fields.ts';
import { splitIntoPassages } from './passages.ts';
import { definitionsIn } from './references.ts';
import { readWordIndex, writeWordIndex, type WordIndex } from './word-index.ts';

/** A longer text is indexed in several parts, so that no single step holds up its process for long. */
export const INDEX_PART_CHARS = 1_200_000;

/** A heading that starts more passages than this names none of them. */
const MOST_PASSAGES_PER_NAME = 2;
/** Three digits that count, which a year, a page number or a round figure lacks. */
const DISTINCT_NUMBER = /^(?!(?:19|20)\d\d$)[1-9][.,]?\d[\d.,]*[1-9]/;

export interface IndexedPassage extends Span {
  words: number;
  /** From 0 to 1: how far it is a table that the rest of the file refers to by its heading. */
  citedTable: number;
  /** From 0 to 1: how many of its numbers the rest of the file repeats. */
  repeatedNumbers: number;
  /** The numbers of its `[Picture N]` marks. Set, though it may be empty, if it has a mark or a figure's caption. */
  pictures?: number[];
}

/** What is known of a file's text, or of a part of a long one, beside its words. It can be stored as JSON. */
export interface IndexFacts {
  passages: IndexedPassage[];
  abbreviations: [short: string, long: string][];
  /** The number of its first passage among those of its word index. */
  first: number;
}

export interface IndexPart extends IndexFacts {
  /** Gives the word index. A search holds one at a time, and parts that share an index share this function. */
  words: () => Uint8Array | Promise<Uint8Array>;
}

/**
 * Indexes texts, each of them the pages, sheets or stretches of one file, in order. They get one word index
 * together, which makes a search through thousands of small files quick.
 */
export function buildIndex(texts: readonly (readonly Passage[])[]): {
  words: Uint8Array;
  parts: IndexPart[];
} {
  const files = texts
    .map((sections) => sections.flatMap(splitIntoPassages))
    .map((passages) => ({ passages, fields: fieldsOf(passages) }));
  const words = writeWordIndex(files.flatMap(({ fields }) => fields));
  const giveWords = () => words;
  let next = 0;
  const parts = readWordIndex(words, (index) =>
    files.map(({ passages, fields }): IndexPart => {
      const first = (next += passages.length) - passages.length;
      const citedTable = scaled(citedTables(fields, first, index));
      const repeatedNumbers = scaled(repeatedNumbersOf(fields));
      return {
        passages: passages.map(({ page, skip, text }, at) => ({
          ...{ page, skip, chars: text.length, words: fields[at]?.body.length ?? 0 },
          ...{ citedTable: citedTable[at] ?? 0, repeatedNumbers: repeatedNumbers[at] ?? 0 },
          ...(fields[at]?.pictures.length || fields[at]?.hasFigureCaption
            ? { pictures: fields[at].pictures }
            : {}),
        })),
        abbreviations: [...new Map(passages.flatMap(({ text }) => definitionsIn(text)))],
        first,
        words: giveWords,
      };
    }),
  );
  return { words, parts };
}

/** A report's main tables are those that its other pages keep pointing to. */
function citedTables(fields: PassageFields[], first: number, index: WordIndex): number[] {
  const namesOf = ({ names }: PassageFields) =>
    names.map((name) => name.filter((word) => !/^\d/.test(word))).filter((name) => name.length > 1);
  const uses = countEach(fields.map((passage) => namesOf(passage).map(String)));
  return fields.map((passage, at) => {
    if (passage.tableShare === 0 || fields.length === 1) return 0;
    const isOtherPassage = (other: number) =>
      other >= first && other < first + fields.length && other !== first + at;
    const mentions = namesOf(passage)
      .filter((name) => Number(uses.get(String(name))) <= MOST_PASSAGES_PER_NAME)
      .map((name) => index.passagesWithPhrase(name).filter(isOtherPassage).length);
    return Math.log1p(Math.max(0, ...mentions)) * passage.tableShare;
  });
}

function repeatedNumbersOf(fields: PassageFields[]): number[] {
  const numbers = fields.map(({ body }) => [...new Set(body.filter((word) => DISTINCT_NUMBER.test(word)))]);
  const uses = countEach(numbers);
  return numbers.map((own) => Math.log1p(own.filter((number) => Number(uses.get(number)) > 1).length));
}

function scaled(values: number[]): number[] {
  const most = values.reduce((a, b) => Math.max(a, b), 0) || 1;
  return values.map((value) => Math.round((100 * value) / most) / 100);
}
