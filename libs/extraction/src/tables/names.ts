import { columnLetters } from '../readers/sheets/addresses.ts';
import type { Header } from './finding/find-header.ts';

/** SQLite's limit. */
const MOST_TABLE_COLUMNS = 2000;
/** SQLite's name for a row's number, which no column may take. */
export const ROW_NUMBER = '_rowid_';
const LONGEST_NAME = 200;

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export interface TableName {
  table: string;
  /** Where its rows of totals go, if it has any. */
  totalsTable: string;
}

/** Gives a function that names a sheet's tables. Both count from 0. The first has the sheet's name, then `Sales_2`. */
export function tableNamer(sheets: { name: string }[]): (sheet: number, position: number) => TableName {
  const distinct = distinctNames();
  // SQLite keeps the prefix `sqlite_` for itself.
  const firsts = sheets.map(({ name }, index) =>
    distinct(tidy(name).replace(/^sqlite_/i, '_$&') || `Sheet${index + 1}`),
  );
  const taken = new Set(firsts.map((name) => name.toLowerCase()));
  const unused = (name: string): string => (taken.has(name.toLowerCase()) ? unused(`${name}_`) : name);
  return (sheet, position) => {
    const first = firsts[sheet] ?? '';
    const table = position === 0 ? first : unused(`${first}_${position + 1}`);
    return { table, totalsTable: unused(`${table} totals`) };
  };
}

/** Names each column. `laterColumns` may add columns that the first rows do not use, without renaming the others. */
export function columnNames(
  { names, columns, isPaged }: Header,
  laterColumns: number[] = [],
): Map<number, string> {
  const kept = [...new Set([...columns, ...laterColumns])].slice(0, MOST_TABLE_COLUMNS - (isPaged ? 1 : 0));
  const distinct = distinctNames();
  distinct(ROW_NUMBER);
  return new Map(
    kept.map((column) => [
      column,
      distinct(tidy(names.get(column) ?? '') || `column_${columnLetters(column)}`),
    ]),
  );
}

/** `page`, unless the table has a column of that name already. */
export function pageColumnName(columns: { name: string }[]): string {
  const distinct = distinctNames();
  for (const { name } of columns) distinct(name);
  return distinct('page');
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
