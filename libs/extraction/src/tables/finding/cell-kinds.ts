import type { Row, SheetCell } from '../../readers/sheets/workbook.ts';
import { isMissing, typedValue } from '../typing/cell-value.ts';
import { parseDate } from '../typing/parse-date.ts';
import { isIdentifier, parseNumber } from '../typing/parse-number.ts';

type Kind = 'text' | 'number' | 'date' | 'year' | 'missing';
/** The kind of each cell of a row, by column. */
type Kinds = Map<number, Kind>;

export function kindsOf({ cells }: Row): Kinds {
  return new Map(cells.map((cell) => [cell.column, kindOf(cell)]));
}

export function kindOf(cell: SheetCell): Kind {
  const value = typedValue(cell);
  const text = String(value);
  if (isMissing(text)) return 'missing';
  if (/^(19|20)\d\d$/.test(text)) return 'year';
  if (typeof value !== 'string' || parseNumber(text) || isIdentifier(text)) return 'number';
  return parseDate(text) ? 'date' : 'text';
}

export function isFigure(kind: Kind | undefined): boolean {
  return kind === 'number' || kind === 'year';
}

export function isAllText(kinds: Kinds): boolean {
  return kinds.values().every((kind) => kind === 'text' || kind === 'missing');
}

/** Whether every cell could name a column. Years can where two follow each other, as amounts rarely do. */
export function couldBeNames({ cells }: Row): boolean {
  if (cells.some((cell) => kindOf(cell) === 'number')) return false;
  const years = cells.filter((cell) => kindOf(cell) === 'year').map(({ value }) => Number(value));
  return years.length < 2 || years.some((year) => years.includes(year + 1));
}

/** Counts up for each cell that differs in kind from the numbers or dates below it, and down for each alike. */
export function contrastWithBelow(row: Kinds, below: Kinds[]): number {
  const hasRunOfYears = [...row.values()].filter((kind) => kind === 'year').length > 1;
  let contrast = 0;
  for (const [column, kind] of row) {
    const usual = usualKind(below, column);
    if (kind === 'missing' || usual === undefined || usual === 'text') continue;
    const differs =
      kind === 'text' || (usual === 'number' && (kind === 'date' || (kind === 'year' && hasRunOfYears)));
    contrast += differs ? 1 : -1;
  }
  return contrast;
}

export function usualKind(rows: Kinds[], column: number): Kind | undefined {
  const kinds = rows.flatMap((row) => row.get(column) ?? []).filter((kind) => kind !== 'missing');
  const groups = [...Map.groupBy(kinds, (kind) => kind).values()];
  return groups.sort((left, right) => right.length - left.length)[0]?.[0];
}

/** The columns in which some row has a cell, from left to right. */
export function usedColumns(rows: Row[]): number[] {
  const used = new Set(rows.flatMap(({ cells }) => cells.map(({ column }) => column)));
  return [...used].sort((left, right) => left - right);
}
