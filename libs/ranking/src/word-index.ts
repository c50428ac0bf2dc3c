import { DatabaseSync } from 'node:sqlite';
import type { PassageFields } from './passage-fields.ts';

/** The words are split and folded before they get here, so SQLite only has to cut at spaces. It keeps no text. */
const SCHEMA = `
  PRAGMA page_size = 1024;
  CREATE VIRTUAL TABLE passages USING fts5(
    body, title, labels, content = '', columnsize = 0, tokenize = "ascii tokenchars '.,&#^'"
  );
  CREATE VIRTUAL TABLE vocabulary USING fts5vocab(passages, 'row');
  CREATE VIRTUAL TABLE occurrences USING fts5vocab(passages, 'instance');`;

export const FIELD = { body: 0, title: 1, labels: 2 };
const FIELDS = 4;
/** More than the words of any passage. */
const POSITIONS = 2 ** 16;

/** An occurrence of a word is one number, as a row for each would take most of a search's time. */
export const occurrence = {
  passage: (packed: number) => Math.floor(packed / (FIELDS * POSITIONS)),
  field: (packed: number) => Math.floor(packed / POSITIONS) % FIELDS,
  position: (packed: number) => packed % POSITIONS,
};

/** Builds an SQLite FTS5 index, and gives the database as bytes. Passages are numbered from 0. */
export function writeWordIndex(passages: readonly PassageFields[]): Uint8Array {
  using database = new DatabaseSync(':memory:');
  database.exec(`${SCHEMA} BEGIN`);
  const insert = database.prepare('INSERT INTO passages (rowid, body, title, labels) VALUES (?, ?, ?, ?)');
  for (const [at, { body, title, labels, references }] of passages.entries())
    insert.run(at, body.join(' '), title.join(' '), [...labels, ...references].join(' '));
  database.exec('COMMIT');
  return database.serialize();
}

export interface WordIndex {
  wordsStartingWith(prefix: string): string[];
  /** In rising order. */
  occurrencesOf(word: string): number[];
  passagesWithPhrase(words: readonly string[]): number[];
}

/**
 * Opens an index for as long as `read` runs. Opening takes a fraction of a millisecond, so callers keep
 * only the bytes, which need no closing.
 */
export function readWordIndex<Result>(bytes: Uint8Array, read: (index: WordIndex) => Result): Result {
  using database = new DatabaseSync(':memory:');
  database.deserialize(bytes);
  const listOf = <Item>(value: string, from: string) => {
    let statement: ReturnType<DatabaseSync['prepare']> | undefined;
    return (parameter: string) => {
      statement ??= database.prepare(`SELECT json_group_array(${value}) AS list FROM ${from}`);
      return JSON.parse(String(statement.get(parameter)?.list)) as Item[];
    };
  };
  const matching = listOf<number>('rowid', 'passages WHERE body MATCH ?');
  return read({
    wordsStartingWith: listOf('term', 'vocabulary WHERE term >= ?1 AND term < ?1 || char(1114111)'),
    occurrencesOf: listOf(
      `(doc * ${FIELDS} + CASE col WHEN 'body' THEN ${FIELD.body} WHEN 'title' THEN ${FIELD.title} ELSE ${FIELD.labels} END)
       * ${POSITIONS} + offset`,
      'occurrences WHERE term = ?',
    ),
    // A word holds no quotation mark, so the phrase cannot become query syntax.
    passagesWithPhrase: (words) => matching(`"${words.join(' ')}"`),
  });
}
