import type { DatabaseSync } from 'node:sqlite';
import { AMBIGUOUS_NUMBER, type ColumnType } from './column-type.ts';
import type { Evidence } from './evidence.ts';
import { quoteName } from './names.ts';

/** No sheet's table has a name that starts with a space. */
export const NOTES_TABLE = ' notes';

const MOST_NOTES = 12;

/** A way in which a table, or one column of it, is not what its sheet shows. */
export interface Note {
  table: string;
  column: string | null;
  text: string;
}

export function writeNotes(database: DatabaseSync, notes: Note[]): void {
  if (notes.length === 0) return;
  database.exec(`CREATE TABLE ${quoteName(NOTES_TABLE)} ("table", "column", "text")`);
  const insert = database.prepare(`INSERT INTO ${quoteName(NOTES_TABLE)} VALUES (?, ?, ?)`);
  for (const { table, column, text } of notes) insert.run(table, column, text);
}

export function readNotes(database: DatabaseSync): Note[] {
  if (!database.prepare('SELECT 1 FROM sqlite_schema WHERE name = ?').get(NOTES_TABLE)) return [];
  return database.prepare(`SELECT * FROM ${quoteName(NOTES_TABLE)}`).all() as unknown as Note[];
}

/** The notes that bear on a statement which reads these columns. */
export function notesOn(notes: Note[], read: { table: string | null; name: string | null }[]): string[] {
  const texts = notes
    .filter((note) =>
      read.some(
        // For `count(*)`, SQLite names the table as the statement spells it.
        ({ table, name }) =>
          table?.toLowerCase() === note.table.toLowerCase() && (note.column === null || note.column === name),
      ),
    )
    .map(({ text }) => text);
  const more = texts.length - MOST_NOTES;
  return more > 0 ? [...texts.slice(0, MOST_NOTES), `${more} more notes: select fewer columns.`] : texts;
}

export function columnNotes(name: string, column: Evidence, { declared, reading }: ColumnType): string[] {
  const quoted = quoteName(name);
  const others =
    column.values -
    (reading === '.' || reading === ',' ? column.numbers + column.times : column.savedNumbers);
  return [
    column.unknowns > 0 &&
      `${quoted} has no value in ${count(column.unknowns, 'cell')} whose formula failed or was never calculated.`,
    declared === '' &&
      others > 0 &&
      `${quoted} mixes numbers with ${count(others, 'other value')}. SUM and AVG skip text; ` +
        `to compare, sort or count only numbers, add WHERE typeof(${quoted}) = 'real'.`,
    column.currencies.size > 1 && !column.isNumeric && `${quoted} is text, because it mixes currencies.`,
    declared === AMBIGUOUS_NUMBER &&
      `${quoted} is text, because the file does not show whether its marks are for thousands or decimals.`,
    reading === 'plainDates' &&
      (column.hasDoubtfulDates || column.orders.size > 0) &&
      `${quoted} keeps its dates as typed, because the file does not show whether day or month comes first.`,
  ].filter((note) => note !== false);
}

export function count(amount: number, thing: string): string {
  return `${amount} ${thing}${amount === 1 ? '' : 's'}`;
}
