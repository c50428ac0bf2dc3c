import { shareEvenly, type Excerpt, type Section } from '#excerpt';
import { note, quote } from './labels.ts';
import { firstThatFit, sum } from './lists.ts';
import type { PromptFile } from './types.ts';

type Table = NonNullable<Section['table']>;

const LEAD = 'For exact answers over all rows, use resource_query with SQL on:';
const MORE = ' …';

/** A document may have a hundred tables, and most questions are about none. A wrong name is answered with all. */
const OF_DOCUMENT = { tables: 3, chars: 300 };

/** The most that the note on a file's tables takes. `budget` is what a workbook has for its names. */
export function mostTableNoteChars({ kind }: PromptFile, budget: number): number {
  if (kind !== 'sheet' && kind !== 'pdf' && kind !== 'document') return 0;
  return note(LEAD + MORE).length + (kind === 'sheet' ? budget : OF_DOCUMENT.chars);
}

/** Names a file's tables, and as many columns of each as fit. */
export function tableNote(file: PromptFile, excerpt: Excerpt, budget: number): string {
  const tables = excerpt.sections.flatMap(({ table, moreTables = [] }) =>
    table ? [table, ...moreTables] : [],
  );
  if (tables.length === 0 || mostTableNoteChars(file, budget) === 0) return '';
  if (file.kind === 'sheet') return listing(tables, budget, false);
  const named = tables.slice(0, OF_DOCUMENT.tables);
  return listing(named, OF_DOCUMENT.chars, named.length < tables.length || file.truncated);
}

function listing(tables: Table[], budget: number, hasMore: boolean): string {
  const bare = firstThatFit(
    tables.map((table) => entry(table, 0)),
    budget,
  );
  const named = tables.slice(0, bare.length);
  const needs = named.map((table) => sum(columnsOf(table).map((column) => column.length)));
  const shares = shareEvenly(needs, budget - bare.join('').length);
  const entries = named.map((table, index) => entry(table, shares[index] ?? 0));
  return note(LEAD + entries.join('') + (hasMore || named.length < tables.length ? MORE : ''));
}

function entry(table: Table, budget: number): string {
  const columns = firstThatFit(columnsOf(table), budget).join('');
  const isWhole = columns.length === columnsOf(table).join('').length;
  return ` table ${quote(table.name)} (${isWhole ? columns.slice(0, -2) : `${columns}…`})`;
}

function columnsOf(table: Table): string[] {
  return table.columns.map((column) => `${quote(column)}, `);
}
