import type { DatabaseSync } from 'node:sqlite';
import { AMBIGUOUS_NUMBER } from './column-type.ts';
import { quoteName } from './names.ts';
import { NOTES_TABLE } from './notes.ts';

type SchemaColumn = Record<'table' | 'name' | 'type', string>;

/** What a statement reads and calls. */
export interface Usage {
  columns: { table: string | null; name: string | null }[];
  functions: Set<string>;
}

export const ONE_SELECT =
  'Send exactly one SELECT statement, which may start with WITH. The tables are read-only.';

const LONGEST_LISTING = 8000;
const LEAST_ROOM_PER_TABLE = 40;
const NUMERIC_FUNCTIONS = ['sum', 'total', 'avg', 'min', 'max', 'median', 'round'];

export function readSchema(database: DatabaseSync): SchemaColumn[] {
  const listing = database.prepare(
    `SELECT t.name AS "table", c.name, c.type FROM sqlite_schema t, pragma_table_info(t.name) c
     WHERE t.name <> ? ORDER BY t.rowid, c.cid`,
  );
  return listing.all(NOTES_TABLE) as SchemaColumn[];
}

export function failureAdvice(message: string, schema: SchemaColumn[]): string {
  if (/not authorized|readonly/.test(message)) return ONE_SELECT;
  const hint = 'The dialect is SQLite: names go in double quotes, and text in single quotes.';
  return `${message.slice(0, 300)}. ${hint}\n${listTables(schema)}`;
}

/** SQLite would add such text up as if every point were a decimal mark, and stop at every comma. */
export function ambiguityAdvice(schema: SchemaColumn[], { columns, functions }: Usage): string | undefined {
  if (functions.has('replace') || !NUMERIC_FUNCTIONS.some((name) => functions.has(name))) return undefined;
  const ambiguous = schema.find(
    ({ table, name, type }) =>
      type === AMBIGUOUS_NUMBER && columns.some((read) => read.table === table && read.name === name),
  );
  if (!ambiguous) return undefined;
  const column = quoteName(ambiguous.name);
  return (
    `${column} is text, because the file does not show whether values such as 1.234 or 1,234 have thousands ` +
    `marks or decimals. Decide from their meaning, or ask the user, and say which you assumed. ` +
    `For a decimal comma use CAST(replace(replace(${column}, '.', ''), ',', '.') AS REAL); ` +
    `for a decimal point use CAST(replace(${column}, ',', '') AS REAL).`
  );
}

function listTables(schema: SchemaColumn[]): string {
  const tables = Map.groupBy(schema, ({ table }) => table);
  if (tables.size === 0) return 'This file has no tables: its sheets are empty or hidden.';
  const room = Math.max(LONGEST_LISTING / tables.size, LEAST_ROOM_PER_TABLE);
  const lines = [...tables].map(([table, columns]) => {
    const listed = columns.map(({ name, type }) => `${quoteName(name)} ${type}`.trim()).join(', ');
    return `${quoteName(table)} (${shortened(listed, room)})`;
  });
  return shortened(`The tables and their columns:\n${lines.join('\n')}`, 2 * LONGEST_LISTING);
}

function shortened(text: string, room: number): string {
  return text.length > room ? `${text.slice(0, room).toWellFormed()}…` : text;
}
