import { centreOf, extentOf, share, type Span } from '../geometry.ts';
import { isWide, startsMidSentence } from '../prose.ts';
import { type Row, toRows } from '../rows.ts';
import { hasRoomFor } from './body-lines.ts';
import { middleOf } from './borders.ts';
import type { Grid, GridCell } from './grids.ts';
import { isValue } from './values.ts';

/** With fewer of its cells filled, a grid is the background of a chart. */
const MIN_FILLED_SHARE = 0.2;
/** With more of its cells merged across columns, a grid is the boxes of a form. */
const MAX_MERGED_SHARE = 0.5;
/** A grid with no more rows than a header, a body and a total may be ruled only into columns. */
const FEW_ROWS = 3;
/** It is, if one of those rows has this many lines in every cell. */
const MANY_LINES = 6;
/** Baselines within this many ems of each other are level. */
const LEVEL = 0.15;
/** Text within this many ems of a grid may be a part of the same table that has no borders. */
const NEARBY = 2;
/** The share that counts as nearly all, which leaves room for a header and a few blanks. */
const NEARLY_ALL = 0.75;

/** The lines in each filled cell of a grid, row by row. */
export type Contents = Map<GridCell, Row[]>;

export function cellOf(grid: Grid, span: Span): GridCell | undefined {
  const { left, right, top, bottom } = grid.box;
  const [x, y] = [centreOf(span), middleOf(span)];
  if (x < left || x > right || y < top || y > bottom) return undefined;
  return grid.cell(grid.rowAt(y), grid.columnAt(x));
}

/** A title or a note that shares the table's frame is left out. */
export function contentsOf(grid: Grid, phrases: Span[]): Contents {
  const filled = [...Map.groupBy(phrases, (span) => cellOf(grid, span))]
    .flatMap(([cell, spans]) => (cell ? [[cell, toRows(spans)] as const] : []))
    .sort(([a], [b]) => a.firstRow - b.firstRow || a.firstColumn - b.firstColumn);
  const isPartOfRow = ([cell]: (typeof filled)[number]) =>
    cell.firstColumn > 0 || cell.lastColumn < grid.xs.length - 2;
  return new Map(
    filled.slice(Math.max(filled.findIndex(isPartOfRow), 0), filled.findLastIndex(isPartOfRow) + 1),
  );
}

/** Whether a grid is a table, and has a border around each of the table's cells. */
export function showsEveryCell(grid: Grid, contents: Contents): boolean {
  const cells = [...contents.keys()];
  const rows = [...Map.groupBy(contents, ([cell]) => cell.firstRow).values()];
  const usedColumns = new Set(cells.map(({ firstColumn }) => firstColumn)).size;
  if (rows.length < 2 || !rows.some((row) => row.length > 1)) return false;
  if (cells.length < MIN_FILLED_SHARE * rows.length * Math.max(usedColumns, grid.xs.length / 2)) return false;
  if (share(cells, (cell) => cell.lastColumn > cell.firstColumn) > MAX_MERGED_SHARE) return false;
  if (holdsSeveralColumns([...contents.values()])) return false;
  if (cells.some((cell) => lacksItsBorders(grid, cell, contents))) return false;
  return !rows.some((row) => {
    const unmerged = row.filter(([cell]) => cell.firstRow === cell.lastRow).map(([, lines]) => lines);
    const isWholeBody = unmerged.length > 1 && unmerged.every(({ length }) => length >= MANY_LINES);
    return holdsSeveralRecords(unmerged) || (isWholeBody && rows.length <= FEW_ROWS);
  });
}

/** Whether cells have figures side by side, or one has a list of labels and figures. */
function holdsSeveralColumns(cells: Row[][]): boolean {
  const hasTwoValues = (line: Row) => line.length > 1 && line.filter(isValue).length > 1;
  const isList = (lines: Row[]) => lines.filter((line) => line.length > 1 && line.some(isValue)).length > 2;
  return cells.filter((lines) => lines.some(hasTwoValues)).length > 1 || cells.some(isList);
}

/** Whether what seems a cell merged downwards is a column without borders, whose lines belong to different rows. */
function lacksItsBorders(grid: Grid, cell: GridCell, contents: Contents): boolean {
  const lines = contents.get(cell) ?? [];
  if (cell.firstRow === cell.lastRow || lines.length < 2) return false;
  const beside = [...contents].filter(
    ([{ firstRow, lastRow }]) =>
      firstRow === lastRow && firstRow >= cell.firstRow && firstRow <= cell.lastRow,
  );
  const rowOf = ([span]: Row) => {
    const isLevel = ([other]: Row) => Math.abs(other.baseline - span.baseline) < LEVEL * span.size;
    return beside.find(([, others]) => others.some(isLevel))?.[0].firstRow;
  };
  const room = { left: grid.xs[cell.firstColumn] ?? 0, right: grid.xs[cell.lastColumn + 1] ?? 0 };
  const starts = lines.filter(([span], index) => {
    const upper = lines[index - 1]?.[0];
    if (!upper || (isValue(upper) && isValue(span))) return true;
    return !startsMidSentence(span) && hasRoomFor(upper, span, { ...room, right: room.right - span.size });
  });
  const rows = new Set(starts.map(rowOf).filter((row) => row !== undefined));
  return rows.size > Math.max(1, NEARLY_ALL * starts.length);
}

/** Whether the cells of one ruled row hold figures below each other, each level with a line of the first cell. */
function holdsSeveralRecords([labels = [], ...others]: Row[][]): boolean {
  if (labels.length < 2) return false;
  const hasLabel = ([span]: Row) =>
    labels.some(([label]) => Math.abs(label.baseline - span.baseline) < span.size / 2);
  return others.some((lines) => lines.filter((line) => line.some(isValue) && hasLabel(line)).length > 1);
}

/** Whether the table has a header, more rows or a column of labels among the phrases outside its borders. */
export function goesOnOutside(grid: Grid, outside: Span[]): boolean {
  const { left, right, top, bottom } = grid.box;
  const linesBeyond = (distanceOf: (span: Span) => number) =>
    toRows(
      outside.filter((span) => {
        const isWithinSides = span.left > left - span.size && span.right < right + span.size;
        return isWithinSides && distanceOf(span) > 0 && distanceOf(span) < NEARBY * span.size;
      }),
    );
  const isInOneColumn = (span: Span) =>
    grid.columnAt(span.left + span.size / 2) === grid.columnAt(span.right - span.size / 2);
  const isRow = (line: Span[] = []) =>
    line.length > Math.max(1, (grid.xs.length - 1) / 2) && line.every(isInOneColumn);
  if (isRow(linesBeyond(({ baseline }) => top - baseline).at(-1))) return true;
  if (isRow(linesBeyond(({ baseline }) => baseline - bottom)[0])) return true;

  const beside = outside.filter((span) => span.right < left && span.baseline > top && span.baseline < bottom);
  const labels = toRows(beside).map((line) => line.at(-1) as Span);
  const labelledRows = new Set(labels.map((span) => grid.rowAt(middleOf(span)))).size;
  return (
    labelledRows > NEARLY_ALL * Math.max(labels.length, grid.ys.length - 2) &&
    share(labels, isWide) < NEARLY_ALL &&
    share(labels, isValue) < 0.5 &&
    left - extentOf(labels).right < NEARBY * (labels[0]?.size ?? 0)
  );
}
