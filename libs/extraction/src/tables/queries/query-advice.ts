// What a query is told beside its rows, or in place of them.
import { quoteName } from '../names.ts';
import { AMBIGUOUS_NUMBER } from '../typing/column-type.ts';
import { quoteText, shortened } from '../wording.ts';
import { NAME_IN_SEVERAL_FILES, reads, type OpenedFile, type Usage } from './open-tables.ts';
import { sumsDirectly } from './sql-text.ts';

export const ONE_SELECT =
  'Send exactly one SELECT statement, which may start with WITH. The tables are read-only.';

const MOST_NOTES = 12;
const LONGEST_LISTING = 8000;
const SHORTEST_COLUMN_LIST = 40;
const NUMERIC_FUNCTIONS = ['sum', 'total', 'avg', 'min', 'max', 'median', 'round'];

export function failureAdvice(message: string, files: OpenedFile[]): string {
  if (/not authorized|readonly/.test(message)) return ONE_SELECT;
  const problem = message.includes(NAME_IN_SEVERAL_FILES)
    ? 'Several files have a table of that name. Write it as "RESOURCE_ID"."NAME".'
    : `${message.slice(0, 300)}. The dialect is SQLite: names go in double quotes, and text in single quotes.`;
  return `${problem}\n${describeTables(files)}`;
}

/** SQLite would add such text up as if every point were a decimal mark, and stop at every comma. */
export function ambiguityAdvice(files: OpenedFile[], usage: Usage): string | undefined {
  const { functions } = usage;
  if (functions.has('replace') || !NUMERIC_FUNCTIONS.some((name) => functions.has(name))) return undefined;
  const [ambiguous] = columnsRead(files, usage, AMBIGUOUS_NUMBER);
  if (ambiguous === undefined) return undefined;
  const column = quoteName(ambiguous);
  return (
    `${column} is text, because the file does not show whether values such as 1.234 or 1,234 have thousands ` +
    `marks or decimals. Decide from their meaning, or ask the user, and say which you assumed. ` +
    `For a decimal comma use CAST(replace(replace(${column}, '.', ''), ',', '.') AS REAL); ` +
    `for a decimal point use CAST(replace(${column}, ',', '') AS REAL).`
  );
}

/** A sum over a column of text would be that of the few values that happen to be plain numbers. */
export function textSumAdvice(files: OpenedFile[], usage: Usage, sql: string, skipped: string) {
  const summed = columnsRead(files, usage, 'TEXT').find((name) => sumsDirectly(sql, name));
  if (summed === undefined) return undefined;
  return [
    `${quoteName(summed)} holds text such as ${quoteText(skipped)}, which cannot be added up. Look at its values, ` +
      'then select those that belong together and turn them into numbers with replace() and CAST.',
    ...notesOn(files, usage),
  ].join(' ');
}

/** The notes on the tables and columns that a statement reads. */
export function notesOn(files: OpenedFile[], usage: Usage): string[] {
  const texts = files.flatMap(({ id, notes, caveats }) => {
    const relevant = notes.filter(({ table, column }) => reads(usage, id, table, column));
    return [...caveats, ...relevant.map(({ text }) => text)].map((text) =>
      files.length > 1 ? `In ${id}: ${text}` : text,
    );
  });
  const more = texts.length - MOST_NOTES;
  return more > 0 ? [...texts.slice(0, MOST_NOTES), `${more} more notes: select fewer columns.`] : texts;
}

function columnsRead(files: OpenedFile[], usage: Usage, wantedType: string): string[] {
  return files.flatMap(({ id, tables }) =>
    tables.flatMap(({ name: table, columns }) =>
      columns
        .filter(({ name, type }) => type === wantedType && reads(usage, id, table, name))
        .map(({ name }) => name),
    ),
  );
}

function describeTables(files: OpenedFile[]): string {
  const isOne = files.length === 1;
  const lines = files.map(({ id, tables }) => {
    if (tables.length === 0)
      return `${isOne ? 'This file' : quoteName(id)} has no tables, or only hidden ones.`;
    const length = Math.max(LONGEST_LISTING / files.length / tables.length, SHORTEST_COLUMN_LIST);
    const described = tables.map(({ name: table, columns }) => {
      const listed = columns.map(({ name, type }) => `${quoteName(name)} ${type}`.trim()).join(', ');
      return `${isOne ? '' : `${quoteName(id)}.`}${quoteName(table)} (${shortened(listed, length)})`;
    });
    return shortened(described.join('\n'), (2 * LONGEST_LISTING) / files.length);
  });
  const hasTables = files.some(({ tables }) => tables.length > 0);
  return [...(hasTables ? ['The tables and their columns:'] : []), ...lines].join('\n');
}
