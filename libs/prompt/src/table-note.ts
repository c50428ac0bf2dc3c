import { shareEvenly, type Excerpt, type Section } from '#excerpt';
import { note, quote } from './labels.ts';
import { firstThatFit, sum } from './lists.ts';

type Table = NonNullable<Section['table']>;

const LEAD = 'For exact answers over all rows, use resource_query with SQL on:';
const MORE = ' …';

/** The most that the note takes besides its `room`. */
export const TABLE_NOTE_CHARS = note(LEAD + MORE).length;

/** Names a workbook's tables, and as many columns of each as fit the room. */
export function tableNote(excerpt: Excerpt, room: number): string {
  const tables = excerpt.sections.flatMap(({ table }) => table ?? []);
  if (tables.length === 0) return '';
  const bare = firstThatFit(
    tables.map((table) => entry(table, 0)),
    room,
  );
  const named = tables.slice(0, bare.length);
  const needs = named.map((table) => sum(columnsOf(table).map((column) => column.length)));
  const shares = shareEvenly(needs, room - bare.join('').length);
  const entries = named.map((table, index) => entry(table, shares[index] ?? 0));
  return note(LEAD + entries.join('') + (named.length < tables.length ? MORE : ''));
}

function entry(table: Table, room: number): string {
  const columns = firstThatFit(columnsOf(table), room).join('');
  const isWhole = columns.length === columnsOf(table).join('').length;
  return ` table ${quote(table.name)} (${isWhole ? columns.slice(0, -2) : `${columns}…`})`;
}

function columnsOf(table: Table): string[] {
  return table.columns.map((column) => `${quote(column)}, `);
}
