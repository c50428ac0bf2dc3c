// Tells tables that stand side by side from one table with an empty column in it.
import type { Row } from '../../readers/sheets/workbook.ts';
import { isFigure, kindsOf, usedColumns, usualKind } from './cell-kinds.ts';
import { findHeader, rowsBeforeData } from './find-header.ts';

/** The columns of one table. Both ends belong to it. */
export interface Band {
  left: number;
  right: number;
}

/** Gives one band for each table. Together they cover every column. `isWhole` says that no more rows follow. */
export function findBands(rows: Row[], isWhole: boolean): Band[] {
  const starts = [0];
  const groups = columnGroups(rows);
  for (const [index, group] of groups.entries()) {
    const left = { left: starts.at(-1) ?? 0, right: group.left - 1 };
    if (index > 0 && areApart(within(rows, left), within(rows, group), isWhole)) starts.push(group.left);
  }
  return starts.map((left, index) => ({ left, right: (starts[index + 1] ?? Infinity) - 1 }));
}

export function within(rows: Row[], { left, right }: Band): Row[] {
  return rows.flatMap((row) => {
    const cells = row.cells.filter(({ column }) => column >= left && column <= right);
    return cells.length > 0 ? [{ ...row, cells }] : [];
  });
}

/** The runs of columns between empty ones. A hidden column is not empty, and neither is one under a merged cell. */
function columnGroups(rows: Row[]): Band[] {
  const cells = rows
    .filter((row) => row.cells.length > 1)
    .flatMap((row) => [...row.cells, ...(row.hiddenCells ?? [])])
    .sort((left, right) => left.column - right.column);
  const groups: Band[] = [];
  for (const { column, span = 1 } of cells) {
    const last = groups.at(-1);
    if (last && column <= last.right + 1) last.right = Math.max(last.right, column + span - 1);
    else groups.push({ left: column, right: column + span - 1 });
  }
  return groups;
}

function areApart(leftRows: Row[], rightRows: Row[], isWhole: boolean): boolean {
  if (usedColumns(rightRows).length < 2) return false;
  const [left, right] = [shapeOf(leftRows), shapeOf(rightRows)];
  if (!left || !right || !right.isUnbroken) return false;
  if (right.last > left.last && left.isUnbroken) return true;
  if (right.headerRow > left.first) return true;
  if (!right.startsWithLabels || !right.hasFigures) return false;
  if (right.last < left.last || right.first !== left.first) return true;
  // With the same rows on both sides, it takes two whole tables, each with its labels and its figures.
  return isWhole && left.startsWithLabels && left.hasFigures;
}

function shapeOf(rows: Row[]) {
  const header = findHeader(rows);
  const data = rows.slice(rowsBeforeData(header));
  const [first, last] = [data[0]?.index, data.at(-1)?.index];
  if (first === undefined || last === undefined || header.columns.length < 2) return undefined;
  const kinds = data.map(kindsOf);
  const [labels, ...others] = header.columns.map((column) => usualKind(kinds, column));
  return {
    headerRow: header.rows[0]?.index ?? -1,
    first,
    last,
    /** A few empty rows may come before a total or between stacked tables. Columns that few rows fill have many. */
    isUnbroken: data.length * 3 >= (last - first + 1) * 2,
    startsWithLabels: labels === 'text' || labels === 'date',
    hasFigures: others.some(isFigure),
  };
}
