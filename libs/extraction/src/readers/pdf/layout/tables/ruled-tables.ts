import { mergedRepeat } from '../../../../marks.ts';
import { centreOf, type Extent, extentOf, share, type Span } from '../geometry.ts';
import { isWide, startsMidSentence } from '../prose.ts';
import { type Row, toRows } from '../rows.ts';
import { type Borders, middleOf } from './borders.ts';
import { holdsDrawing } from './charts.ts';
import { findGrids, type Grid, type GridCell } from './grids.ts';
import { cellText, type Table, type TableRow } from './table.ts';
import { isValue } from './values.ts';

/** With fewer of its cells filled, a grid is the background of a chart. */
const MIN_FILLED_SHARE = 0.2;
/** With more of its cells merged across columns, a grid is the boxes of a form. */
const MAX_MERGED_SHARE = 0.5;
/** An empty column that is narrower than this, in ems, only spaces its neighbours out. */
const MIN_EMPTY_COLUMN = 2.5;
/** Text within this many ems of a grid may be a part of the same table that has no borders. */
const NEARBY = 2;
/** A ruled row with this many lines in every cell is the whole body of a table that is only ruled into columns. */
const MANY_LINES = 6;

/** Baselines within this many ems of each other are level. */
const LEVEL = 0.15;

type Contents = Map<GridCell, Row[]>;

export interface RuledTable {
  table: Table;
  /** The phrases that are in it. */
  spans: Span[];
}

/** Finds the tables whose borders show every cell. Those that are ruled only in part are left to `findTables`. */
export function findRuledTables(phrases: Span[], borders: Borders): RuledTable[] {
  const found: RuledTable[] = [];
  let free = phrases;
  for (const grid of findGrids(borders)) {
    const contents = contentsOf(grid, free);
    if (!isWholeTable(grid, contents) || holdsDrawing(grid.box, borders)) continue;
    const spans = new Set([...contents.values()].flat(2));
    const outside = free.filter((span) => !spans.has(span));
    if (
      goesOnOutside(
        grid,
        outside.filter((span) => !cellOf(grid, span)),
      )
    )
      continue;
    found.push({ table: toTable(grid, contents), spans: [...spans] });
    free = outside;
  }
  return found;
}

function cellOf(grid: Grid, span: Span): GridCell | undefined {
  const { left, right, top, bottom } = grid.box;
  const [x, y] = [centreOf(span), middleOf(span)];
  return x < left || x > right || y < top || y > bottom
    ? undefined
    : grid.cell(grid.rowAt(y), grid.columnAt(x));
}

/** The lines in each cell, from the top down. A title or a note that shares the table's frame is left out. */
function contentsOf(grid: Grid, phrases: Span[]): Contents {
  const filled = [...Map.groupBy(phrases, (span) => cellOf(grid, span))]
    .flatMap(([cell, spans]) => (cell ? [[cell, toRows(spans)] as const] : []))
    .sort(([a], [b]) => a.firstRow - b.firstRow || a.firstColumn - b.firstColumn);
  const isPartOfRow = ([cell]: (typeof filled)[number]) =>
    cell.firstColumn > 0 || cell.lastColumn < grid.xs.length - 2;
  return new Map(
    filled.slice(Math.max(filled.findIndex(isPartOfRow), 0), filled.findLastIndex(isPartOfRow) + 1),
  );
}

function isWholeTable(grid: Grid, contents: Contents): boolean {
  const cells = [...contents.keys()];
  const rows = [...Map.groupBy(contents, ([cell]) => cell.firstRow).values()];
  const columnCount = new Set(cells.map(({ firstColumn }) => firstColumn)).size;
  if (rows.length < 2 || !rows.some((row) => row.length > 1)) return false;
  if (cells.length < MIN_FILLED_SHARE * rows.length * Math.max(columnCount, grid.xs.length / 2)) return false;
  if (share(cells, (cell) => cell.lastColumn > cell.firstColumn) > MAX_MERGED_SHARE) return false;

  const hasTwoValues = (line: Row) => line.filter(isValue).length > 1;
  const holdsColumns = [...contents.values()].filter((lines) => lines.some(hasTwoValues)).length > 1;
  const isList = (lines: Row[]) => lines.filter((line) => line.length > 1 && line.some(isValue)).length > 2;
  if ([...contents].some(([cell, lines]) => isList(lines) || lacksItsBorders(cell, lines, contents)))
    return false;
  const isRuledOnlyInColumns = (row: Row[][]) =>
    rows.length <= 3 && row.length > 1 && row.every(({ length }) => length >= MANY_LINES);
  return (
    !holdsColumns &&
    !rows.some((row) => {
      const unmerged = row.filter(([cell]) => cell.firstRow === cell.lastRow).map(([, lines]) => lines);
      return holdsSeveralRecords(unmerged) || isRuledOnlyInColumns(unmerged);
    })
  );
}

/** Whether what seems a cell merged downwards is a column without borders, whose lines belong to different rows. */
function lacksItsBorders(cell: GridCell, lines: Row[], contents: Contents): boolean {
  if (cell.firstRow === cell.lastRow || lines.length < 2) return false;
  const beside = [...contents].filter(
    ([other]) =>
      other.firstRow === other.lastRow && other.firstRow >= cell.firstRow && other.firstRow <= cell.lastRow,
  );
  const rowOf = ([span]: Row) =>
    beside.find(([, others]) =>
      others.some(([other]) => Math.abs(other.baseline - span.baseline) < LEVEL * span.size),
    )?.[0].firstRow;
  const starts = lines.filter(([span]) => !startsMidSentence(span));
  const rows = new Set(starts.map(rowOf).filter((row) => row !== undefined));
  return rows.size > Math.max(1, 0.7 * starts.length);
}

/** Whether the cells of one ruled row hold figures below each other, each level with a line of the first cell. */
function holdsSeveralRecords([labels = [], ...others]: Row[][]): boolean {
  if (labels.length < 2) return false;
  const hasLabel = ([span]: Row) =>
    labels.some(([label]) => Math.abs(label.baseline - span.baseline) < span.size / 2);
  return others.some((lines) => lines.filter((line) => line.some(isValue) && hasLabel(line)).length > 1);
}

/** Whether the table has a header, more rows or a column of labels outside its borders. */
function goesOnOutside(grid: Grid, outside: Span[]): boolean {
  const { left, right, top, bottom } = grid.box;
  const within = outside.filter((span) => span.left > left - span.size && span.right < right + span.size);
  const above = toRows(
    within.filter((span) => span.baseline < top && top - span.baseline < NEARBY * span.size),
  );
  const below = toRows(
    within.filter((span) => span.baseline > bottom && span.baseline - bottom < NEARBY * span.size),
  );
  const isRow = (line: Row | undefined) =>
    line !== undefined &&
    line.length > Math.max(1, (grid.xs.length - 1) / 2) &&
    line.every(
      (span) => grid.columnAt(span.left + span.size / 2) === grid.columnAt(span.right - span.size / 2),
    );
  if (isRow(above.at(-1)) || isRow(below[0])) return true;

  const beside = outside.filter((span) => span.right < left && span.baseline > top && span.baseline < bottom);
  const labels = toRows(beside).map((line) => line.at(-1) as Span);
  const labelledRows = new Set(labels.map((span) => grid.rowAt(middleOf(span)))).size;
  return (
    labelledRows > 0.8 * Math.max(labels.length, grid.ys.length - 2) &&
    share(labels, isWide) < 0.8 &&
    left - extentOf(labels).right < NEARBY * (labels[0]?.size ?? 0) &&
    share(labels, isValue) < 0.5
  );
}

function toTable(grid: Grid, contents: Contents): Table {
  const cells = [...contents.keys()];
  const size = contents.values().next().value?.[0]?.[0].size ?? 0;
  const usedColumns = new Set(cells.map(({ firstColumn }) => firstColumn));
  const firstRow = cells[0]?.firstRow ?? 0;
  const columns = grid.xs
    .slice(1)
    .map((right, index): Extent & { index: number } => ({ left: grid.xs[index] ?? 0, right, index }))
    .filter(
      ({ left, right, index }) =>
        usedColumns.has(index) ||
        (right - left > MIN_EMPTY_COLUMN * size && grid.cell(firstRow, index)?.firstColumn === index),
    );

  const rows = [...Map.groupBy(cells, (cell) => cell.firstRow)].map(([row, starting]): TableRow => {
    const texts = columns.map(({ index }) => {
      const cell = grid.cell(row, index);
      const lines = cell && contents.get(cell);
      if (!cell || !lines) return '';
      const text = cellText(lines);
      if (cell.firstColumn < index) return headsColumns(grid, cell, contents) ? text : '';
      return cell.firstRow < row ? mergedRepeat(text) : text;
    });
    const baselines = starting.map((cell) => contents.get(cell)?.[0]?.[0].baseline ?? Infinity);
    return { cells: texts, baseline: Math.min(...baselines) };
  });
  return { columns: columns.map(({ left, right }) => ({ left, right })), rows, headerRows: 0 };
}

/** Whether a merged cell is a heading over the headings of several columns, each of which it then names. */
function headsColumns(grid: Grid, cell: GridCell, contents: Contents): boolean {
  const [top] = contents.keys();
  const above = grid.cell(cell.firstRow - 1, cell.firstColumn);
  const isInHeader =
    cell.firstRow === top?.firstRow ||
    (above && above.lastColumn > above.firstColumn && cell.firstRow === (top?.firstRow ?? 0) + 1);
  const below = grid.cell(cell.lastRow + 1, cell.firstColumn);
  return (
    Boolean(isInHeader) && cell.firstColumn > 0 && below !== undefined && below.lastColumn < cell.lastColumn
  );
}
