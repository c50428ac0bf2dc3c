import { mergedRepeat } from '../../../../marks.ts';
import type { Extent, Span } from '../geometry.ts';
import type { Borders } from './borders.ts';
import { holdsDrawing } from './charts.ts';
import { cellOf, type Contents, contentsOf, goesOnOutside, showsEveryCell } from './grid-contents.ts';
import { findGrids, type Grid, type GridCell } from './grids.ts';
import { cellText, type Table, type TableRow } from './table.ts';

/** An empty column that is narrower than this, in ems, only spaces its neighbours out. */
const MIN_EMPTY_COLUMN = 2.5;

export interface RuledTable {
  table: Table;
  /** The phrases that are in it. */
  spans: Span[];
}

/** Finds the tables whose borders show every cell. Those that are ruled only in part are left to `findAlignedTables`. */
export function findRuledTables(phrases: Span[], borders: Borders): RuledTable[] {
  const found: RuledTable[] = [];
  let free = phrases;
  for (const grid of findGrids(borders)) {
    const contents = contentsOf(grid, free);
    if (!showsEveryCell(grid, contents) || holdsDrawing(grid.box, borders)) continue;
    const outside = free.filter((span) => !cellOf(grid, span));
    if (goesOnOutside(grid, outside)) continue;
    const spans = new Set([...contents.values()].flat(2));
    found.push({ table: toTable(grid, contents), spans: [...spans] });
    free = free.filter((span) => !spans.has(span));
  }
  return found;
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
      if (cell.firstColumn < index) return headsColumns(grid, cell, firstRow) ? text : '';
      return cell.firstRow < row ? mergedRepeat(text) : text;
    });
    const baselines = starting.map((cell) => contents.get(cell)?.[0]?.[0].baseline ?? Infinity);
    return { cells: texts, baseline: Math.min(...baselines) };
  });
  return { columns: columns.map(({ left, right }) => ({ left, right })), rows, headerRows: 0 };
}

/** Whether a merged cell is a heading over the headings of several columns, each of which it then names. */
function headsColumns(grid: Grid, cell: GridCell, topRow: number): boolean {
  const above = grid.cell(cell.firstRow - 1, cell.firstColumn);
  const below = grid.cell(cell.lastRow + 1, cell.firstColumn);
  const isUnderTopHeading = above?.firstRow === topRow && above.lastColumn > above.firstColumn;
  const isInHeader = cell.firstRow === topRow || isUnderTopHeading;
  return isInHeader && cell.firstColumn > 0 && below !== undefined && below.lastColumn < cell.lastColumn;
}
