import { HIDDEN_TEXT_MARK, MERGED_MARK } from '../marks.ts';
import { INVISIBLE } from '../readers/sheets/formats/cell-styles.ts';
import { runsContent } from '../readers/sheets/struck-text.ts';
import { addCell, type CellContent, type Row, type SheetCell } from '../readers/sheets/workbook.ts';
import type { Chunk } from '../results.ts';
import type { findTables } from '../text-tables/find-tables.ts';
import type { BuiltTable } from './catalogue.ts';
import { headerOf } from './finding/find-header.ts';
import { isUnitRow } from './finding/header-rows.ts';
import { quoteName } from './names.ts';
import { TableBuilder, type BuildContext } from './table-builder.ts';
import type { DecimalMark } from './typing/parse-number.ts';

type TextTable = ReturnType<typeof findTables>[number];

/** Figures that can be read in only one way: with one or two decimals, or with two marks for thousands. */
const WITH_POINT = /(?<![\d.,])\d+(?:,\d{3})*\.\d\d?(?![\d.,]\d|\d)|\d,\d{3},\d{3}/g;
const WITH_COMMA = /(?<![\d.,])\d+(?:\.\d{3})*,\d\d?(?![\d.,]\d|\d)|\d\.\d{3}\.\d{3}/g;
/** Section numbers look like decimals, so one mark must clearly outnumber the other. */
const CLEAR_MAJORITY = 10;

/** Writes a table that was found in a document's text. It gets the same types, totals and notes as a sheet's. */
export function buildDocumentTable(context: BuildContext, found: TextTable, position: number): BuiltTable {
  const table = `table_${position + 1}`;
  const rows = found.rows.map(rowOf);
  const data = rows.slice(found.headerRows).filter(({ cells }) => cells.length > 0);
  const named = rows.slice(0, found.headerRows);
  const unitRow = named.length > 0 && isUnitRow(data[0], data.slice(1)) ? data.shift() : undefined;
  const header = { ...headerOf(named, data), isPaged: rows.some(({ page }) => typeof page === 'number') };
  for (const { column, text } of unitRow?.cells ?? []) header.units.set(column, text);

  const builder = new TableBuilder(context, { table, totalsTable: `${table} totals` }, header);
  if (header.columns.length > 0) {
    do builder.write(data);
    while (!builder.finish());
  }
  const notes = found.notes.map((text) => ({ table, column: null, text: `${quoteName(table)}: ${text}` }));
  const pages = [...new Set(rows.flatMap(({ page }) => page ?? []))];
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

function rowOf({ cells: texts, page }: TextTable['rows'][number], index: number): Row {
  const cells: SheetCell[] = [];
  texts.forEach((text, column) => {
    const isCopy = text.endsWith(MERGED_MARK);
    addCell(cells, column, markedContent(isCopy ? text.slice(0, -MERGED_MARK.length) : text));
    const cell = cells.at(-1);
    if (isCopy && cell) cell.isCopy = true;
  });
  return { index, cells, page };
}

function markedContent(text: string): CellContent {
  if (text.trim() === HIDDEN_TEXT_MARK) return INVISIBLE;
  return runsContent(text.split(/~~(.+?)~~/s).map((part, at) => ({ text: part, isStruck: at % 2 === 1 })));
}
