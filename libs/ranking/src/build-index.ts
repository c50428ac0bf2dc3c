import type { Passage, Span } from '#excerpt';
import { countEach, fieldsOf, type PassageFields } from './passage-fields.ts';
import { splitIntoPassages } from './passages.ts';
import { definitionsIn } from './references.ts';
import { readWordIndex, writeWordIndex } from './word-index.ts';

/** A longer text is indexed in several parts, so that no single step holds up its process for long. */
export const INDEX_PART_CHARS = 1_500_000;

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

/** The index of a file's text, or of a part of a long one. All but `words` can be stored as JSON. */
export interface IndexPart {
  passages: IndexedPassage[];
  abbreviations: [short: string, long: string][];
  words: Uint8Array;
}

/** Indexes pages, sheets or stretches of text, given in order. */
export function buildIndexPart(sections: readonly Passage[]): IndexPart {
  const passages = sections.flatMap(splitIntoPassages);
  const fields = fieldsOf(passages);
  const words = writeWordIndex(fields);
  const citedTable = scaled(citedTables(fields, words));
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
    words,
  };
}

/** A report's main tables are those that its other pages keep pointing to. */
function citedTables(fields: PassageFields[], words: Uint8Array): number[] {
  const namesOf = ({ names }: PassageFields) =>
    names.map((name) => name.filter((word) => !/^\d/.test(word))).filter((name) => name.length > 1);
  const uses = countEach(fields.map((passage) => namesOf(passage).map(String)));
  return readWordIndex(words, (index) =>
    fields.map((passage, at) => {
      if (passage.tableShare === 0) return 0;
      const mentions = namesOf(passage)
        .filter((name) => Number(uses.get(String(name))) <= MOST_PASSAGES_PER_NAME)
        .map((name) => index.passagesWithPhrase(name).filter((other) => other !== at).length);
      return Math.log1p(Math.max(0, ...mentions)) * passage.tableShare;
    }),
  );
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
