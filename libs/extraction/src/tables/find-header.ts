import type { Row, SheetCell } from '../readers/sheets/workbook.ts';
import { isMissing } from './evidence.ts';
import { parseDate } from './parse-date.ts';
import { isIdentifier, parseNumber } from './parse-number.ts';

export const HEADER_SAMPLE_ROWS = 60;

export interface Header {
  /** The cells that name columns. Empty when the sheet has no header row. */
  cells: SheetCell[];
  /** How many rows, titles and header, come before the data. */
  rowsAbove: number;
  /** The columns that the header and the first rows of data use. */
  columns: number[];
}

type Kind = 'text' | 'number' | 'date' | 'year' | 'missing';
type Kinds = Map<number, Kind>;

/** Finds the header row among a sheet's first rows, below any titles and notes. */
export function findHeader(firstRows: Row[]): Header {
  const rows = firstRows.slice(0, HEADER_SAMPLE_ROWS);
  const rowsAbove = headerIndex(rows) + 1;
  const header = rows[rowsAbove - 1] ?? [];
  const used = new Set([header, ...rows.slice(rowsAbove)].flat().map(({ column }) => column));
  // A name that is merged down over two header rows is saved in the upper one.
  const upper = rows[rowsAbove - 2] ?? [];
  return {
    cells: upper.length > 1 ? [...upper, ...header] : header,
    rowsAbove,
    columns: [...used].sort((left, right) => left - right),
  };
}

/** -1 when the data starts without one. */
function headerIndex(rows: Row[]): number {
  const widths = rows.map((row) => row.length).sort((left, right) => left - right);
  const usualWidth = widths[Math.floor(widths.length * 0.8)] ?? 0;
  const kinds = rows.map(kindsOf);
  let best = { index: -1, width: 0 };

  for (const [index, row] of rows.entries()) {
    // The corner above a column of row labels is often left blank.
    const hasBlankCorner = row[0]?.column === (rows[index + 1]?.[0]?.column ?? NaN) + 1;
    const width = row.length + (hasBlankCorner ? 1 : 0);
    if (width * 2 <= usualWidth) continue;

    const own = kinds[index] ?? new Map<number, Kind>();
    const isAllText = own.values().every((kind) => kind === 'text' || kind === 'missing');
    const isFuller = row.length > (rows[best.index]?.length ?? 0);
    if (isAllText && !isFuller) continue;
    const contrast = contrastWithBelow(own, kinds.slice(index + 1));
    if (contrast > 0 || isAllText) {
      if (isFuller && (contrast > 0 || best.width < usualWidth * 0.75)) best = { index, width };
    } else if (row.length >= (best.index < 0 ? usualWidth : Math.min(usualWidth, 3))) break;
  }
  return best.index;
}

/** Counts up for each cell that differs in kind from the numbers or dates below it, and down for each alike. */
function contrastWithBelow(row: Kinds, below: Kinds[]): number {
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

function usualKind(rows: Kinds[], column: number): Kind | undefined {
  const kinds = rows.flatMap((row) => row.get(column) ?? []).filter((kind) => kind !== 'missing');
  const groups = [...Map.groupBy(kinds, (kind) => kind).values()];
  return groups.sort((left, right) => right.length - left.length)[0]?.[0];
}

function kindsOf(row: Row): Kinds {
  return new Map(row.map((cell) => [cell.column, kindOf(cell)]));
}

function kindOf({ value }: SheetCell): Kind {
  const text = String(value).trim();
  if (isMissing(text)) return 'missing';
  if (/^(19|20)\d\d$/.test(text)) return 'year';
  if (typeof value !== 'string' || parseNumber(text) || isIdentifier(text)) return 'number';
  return parseDate(text) ? 'date' : 'text';
}
