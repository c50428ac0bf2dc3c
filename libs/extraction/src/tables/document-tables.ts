import type { Chunk } from '../results.ts';
import type { TextTable } from '../text-tables/find-tables.ts';
import type { BuiltTable } from './catalogue.ts';
import { quoteName } from './names.ts';
import { TableBuilder, type BuildContext } from './table-builder.ts';
import { documentTableName, splitTextTable } from './text-table-rows.ts';
import type { DecimalMark } from './typing/parse-number.ts';

/** Figures that can be read in only one way: with one or two decimals, or with two marks for thousands. */
const WITH_POINT = /(?<![\d.,])\d+(?:,\d{3})*\.\d\d?(?![\d.,]\d|\d)|\d,\d{3},\d{3}/g;
const WITH_COMMA = /(?<![\d.,])\d+(?:\.\d{3})*,\d\d?(?![\d.,]\d|\d)|\d\.\d{3}\.\d{3}/g;
/** Section numbers look like decimals, so one mark must clearly outnumber the other. */
const CLEAR_MAJORITY = 10;

/** Writes a table that was found in a document's text. It gets the same types, totals and notes as a sheet's. */
export function buildDocumentTable(context: BuildContext, found: TextTable, position: number): BuiltTable {
  const table = documentTableName(position);
  const { header, data } = splitTextTable(found);
  const builder = new TableBuilder(context, { table, totalsTable: `${table} totals` }, header);
  if (header.columns.length > 0) {
    do builder.write(data);
    while (!builder.finish());
  }
  const notes = found.notes.map((text) => ({ table, column: null, text: `${quoteName(table)}: ${text}` }));
  const pages = [...new Set(found.rows.flatMap(({ page }) => page ?? []))];
  return { ...builder.names, pages, notes: [...notes, ...builder.notes()] };
}

/** The decimal mark of a document's figures, which settles a table that has only values such as 1,234. */
export function decimalMarkIn(chunks: Chunk[]): DecimalMark | undefined {
  const [points = 0, commas = 0] = [WITH_POINT, WITH_COMMA].map((pattern) =>
    chunks.reduce((count, { text }) => count + (text.match(pattern)?.length ?? 0), 0),
  );
  if (points > commas * CLEAR_MAJORITY) return '.';
  return commas > points * CLEAR_MAJORITY ? ',' : undefined;
}
