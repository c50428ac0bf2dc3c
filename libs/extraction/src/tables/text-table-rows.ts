import { HIDDEN_TEXT_MARK, MERGED_MARK } from '../marks.ts';
import { runsContent } from '../readers/sheets/struck-text.ts';
import {
  addCell,
  INVISIBLE,
  type CellContent,
  type Row,
  type SheetCell,
} from '../readers/sheets/workbook.ts';
import type { TextRow, TextTable } from '../text-tables/find-tables.ts';
import { headerOf, type Header } from './finding/find-header.ts';
import { isUnitRow } from './finding/header-rows.ts';

export function documentTableName(position: number): string {
  return `table_${position + 1}`;
}

/** Turns a table that was found in a document's text into a header and rows like a sheet's. */
export function splitTextTable(found: TextTable): { header: Header; data: Row[] } {
  const rows = found.rows.map(rowOf);
  const data = rows.slice(found.headerRows).filter(({ cells }) => cells.length > 0);
  const named = rows.slice(0, found.headerRows);
  const unitRow = named.length > 0 && isUnitRow(data[0], data.slice(1)) ? data.shift() : undefined;
  const header = { ...headerOf(named, data), isPaged: rows.some(({ page }) => typeof page === 'number') };
  for (const { column, text } of unitRow?.cells ?? []) header.units.set(column, text);
  return { header, data };
}

function rowOf({ cells: texts, page }: TextRow, index: number): Row {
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
