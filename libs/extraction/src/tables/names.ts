import { columnLetters, type Sheet } from '../readers/sheets/workbook.ts';
import type { Header } from './find-header.ts';

/** SQLite's limit. */
const MOST_TABLE_COLUMNS = 2000;
const LONGEST_NAME = 200;

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export interface NamedSheet {
  sheet: Sheet;
  table: string;
  /** Where its rows of totals go, if it has any. */
  totalsTable: string;
}

export function tableNames(sheets: Sheet[]): NamedSheet[] {
  const distinct = distinctNames();
  const named = sheets.map((sheet, index) => {
    // SQLite keeps this prefix for itself.
    const name = tidy(sheet.name).replace(/^sqlite_/i, '_$&');
    return { sheet, table: distinct(name || `Sheet${index + 1}`) };
  });
  return named.map((each) => ({ ...each, totalsTable: distinct(`${each.table} totals`) }));
}

/** Names by column. `laterColumns` are those in use anywhere, which may add to the header's but not rename them. */
export function columnNames({ cells, columns }: Header, laterColumns: number[] = []): Map<number, string> {
  const typed = new Map(cells.map(({ column, text }) => [column, tidy(text)]));
  const kept = [...new Set([...columns, ...laterColumns])].slice(0, MOST_TABLE_COLUMNS);
  const distinct = distinctNames();
  return new Map(
    kept.map((column) => [column, distinct(typed.get(column) || `column_${columnLetters(column)}`)]),
  );
}

function tidy(name: string): string {
  return name
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, LONGEST_NAME)
    .toWellFormed();
}

/** SQL ignores case, so a second `total` beside `Total` becomes `total_2`. */
function distinctNames(): (name: string) => string {
  const uses = new Map<string, number>();
  return (name) => {
    let distinct = name;
    let count = uses.get(name.toLowerCase()) ?? 1;
    while (uses.has(distinct.toLowerCase())) distinct = `${name}_${++count}`;
    uses.set(distinct.toLowerCase(), 1).set(name.toLowerCase(), count);
    return distinct;
  };
}
