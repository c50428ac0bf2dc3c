import type { Row } from '../../readers/sheets/workbook.ts';
import { contrastWithBelow, isAllText, kindsOf, usedColumns } from './cell-kinds.ts';
import { isGroupRow, isSubheader, isUnitRow, joinNames } from './header-rows.ts';

const HEADER_SAMPLE_ROWS = 60;
const MOST_GROUP_ROWS = 2;

export interface Header {
  /** The rows of names and units. Empty when the table has no header. */
  rows: Row[];
  /** The titles and notes that come before them. */
  above: Row[];
  names: Map<number, string>;
  units: Map<number, string>;
  /** The columns that the header and the first rows of data use. */
  columns: number[];
  /** Whether the table gets a last column, `page`, that says where in its document each row is. */
  isPaged?: boolean;
}

/** Finds the header among a table's first rows, below any titles and notes. It can take several rows. */
export function findHeader(firstRows: Row[]): Header {
  const rows = firstRows.slice(0, HEADER_SAMPLE_ROWS);
  const main = headerIndex(rows);
  if (main < 0) return headerOf([], rows);

  let [start, end] = [main, main + 1];
  while (main - start < MOST_GROUP_ROWS && isGroupRow(rows[start - 1], rows[start])) start--;
  if (isSubheader(rows[main], rows[end], rows.slice(end + 1))) end++;
  const named = rows.slice(start, end);
  const hasUnits = isUnitRow(rows[end], rows.slice(end + 1));
  // A row of units that is fuller than the names above it may have been taken for the header itself.
  const endsInUnits = !hasUnits && named.length > 1 && isUnitRow(rows[end - 1], rows.slice(end));
  const unitRow = hasUnits ? rows[end++] : endsInUnits ? named.pop() : undefined;
  const units = (unitRow?.cells ?? []).filter(({ isCopy }) => !isCopy);
  return {
    ...headerOf(named, rows.slice(end)),
    rows: rows.slice(start, end),
    above: rows.slice(0, start),
    units: new Map(units.map(({ column, text }) => [column, text])),
  };
}

/** The header of a table whose rows of names are known. */
export function headerOf(rows: Row[], data: Row[]): Header {
  const columns = usedColumns([...rows, ...data]);
  return { rows, above: [], names: joinNames(rows), units: new Map(), columns };
}

export function rowsBeforeData({ above, rows }: Header): number {
  return above.length + rows.length;
}

/** The fullest row of names. -1 when the data starts without one. */
function headerIndex(rows: Row[]): number {
  const widths = rows.map(({ cells }) => cells.length).sort((left, right) => left - right);
  const usualWidth = widths[Math.floor(widths.length * 0.8)] ?? 0;
  const kinds = rows.map(kindsOf);
  let best = { index: -1, width: 0 };

  for (const [index, { cells }] of rows.entries()) {
    // The corner above a column of row labels is often left blank.
    const hasBlankCorner = cells[0]?.column === (rows[index + 1]?.cells[0]?.column ?? NaN) + 1;
    const width = cells.length + (hasBlankCorner ? 1 : 0);
    if (width * 2 <= usualWidth) continue;

    const own = kinds[index] ?? new Map<number, never>();
    const isText = isAllText(own);
    const isFuller = cells.length > (rows[best.index]?.cells.length ?? 0);
    if (isText && !isFuller) continue;
    const contrast = contrastWithBelow(own, kinds.slice(index + 1));
    if (contrast > 0 || isText) {
      if (isFuller && (contrast > 0 || best.width < usualWidth * 0.75)) best = { index, width };
    } else if (cells.length >= (best.index < 0 ? usualWidth : Math.min(usualWidth, 3))) break;
  }
  return best.index;
}
