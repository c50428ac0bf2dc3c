import { extentOf, gapBetween, median, type Span } from '../geometry.ts';
import type { Row } from '../rows.ts';
import { type Borders, isRuledBetween, underlineOf } from './borders.ts';
import { isCaption } from './lists.ts';
import { areAligned, type Region } from './regions.ts';
import { findColumns, overlapped } from './table-columns.ts';
import { MAX_LEADING, stepBetween, type Table, type TableRow } from './table.ts';
import { hasValues } from './values.ts';

/** Lines with single spacing are up to this many ems apart. */
const SINGLE_SPACING = 1.4;
/** A running head or foot has at most this many lines. */
const MARGIN_LINES = 2;
/** Font sizes that differ by less than this share are the same. Notes are set smaller than their table. */
const SAME_SIZE = 0.05;
/** The step to a line of the table may be this many times its usual one. */
const STEP_TOLERANCE = 1.08;

/** Takes in the lone phrases above and below a region that may be headings of its columns or lines of its cells. */
export function withLoneLines(core: Region, limits: Region, lines: Row[], borders: Borders): Region {
  const isLoneAndNear = (index: number, neighbour: number) => {
    const [line, next] = [lines[index], lines[neighbour]];
    return (
      line?.length === 1 && next !== undefined && Math.abs(stepBetween(line[0], next[0])) < 2 * MAX_LEADING
    );
  };
  if (!isLoneAndNear(core.from - 1, core.from) && !isLoneAndNear(core.to, core.to - 1)) return core;
  const coreLines = lines.slice(core.from, core.to);
  const columns = findColumns(coreLines);
  const width = extentOf(columns);
  const labels = columns[0] ?? width;
  const steps = coreLines.flatMap((line, index) => {
    const above = coreLines[index - 1];
    return above && above.length > 1 && line.length > 1 ? stepBetween(above[0], line[0]) : [];
  });
  const widestStep = Math.max(SINGLE_SPACING, STEP_TOLERANCE * (median(steps) ?? 0));

  const belongs = (index: number, neighbour: number) => {
    const [span] = lines[index] as Row;
    if (!isLoneAndNear(index, neighbour) || isCaption(span) || gapBetween(span, width) > 0) return false;
    const underline = index < neighbour && span.left > labels.right ? underlineOf(span, borders) : undefined;
    if (underline && underline.from > labels.left + span.size) return true;
    const [first, last] = overlapped(columns, span);
    if (first !== last || Math.abs(stepBetween(span, (lines[neighbour] as Row)[0])) > widestStep)
      return false;
    const isLikeIt = (other: Span) =>
      gapBetween(span, other) < 0 &&
      areAligned(span, other) &&
      Math.abs(other.size / span.size - 1) < SAME_SIZE;
    return coreLines.some((line) => line.some(isLikeIt));
  };
  let { from, to } = core;
  while (from > limits.from && belongs(from - 1, from)) from--;
  while (to < limits.to && belongs(to, to - 1)) to++;
  // A lone phrase at the left of a line above the header is a title.
  const hasTitle = lines.slice(from, core.from).some(([span]) => span.left < width.left + span.size);
  if (hasTitle && !hasValues(lines[core.from] ?? [])) from = core.from;

  // A border ends a table, unless the page breaks in the middle of the row beyond it.
  const isRuledAbove = (index: number) =>
    isRuledBetween(lines[index - 1] as Row, lines[index] as Row, width, borders);
  if (from > MARGIN_LINES) for (let at = from + 1; at <= core.from; at++) if (isRuledAbove(at)) from = at;
  if (to < lines.length - MARGIN_LINES)
    for (let at = to - 1; at >= core.to; at--) if (isRuledAbove(at)) to = at;
  return { from, to };
}

/**
 * Gives back the lone phrases that turned out to be in no row, such as a title or a note. At the top or the foot of
 * the page they stay if their column wraps, since they are then part of a row that the page break cuts.
 */
export function withoutLooseEnds(
  table: Table,
  region: Region,
  core: Region,
  lines: Row[],
): Region & { table: Table } {
  const baselineOf = (index: number) => lines[index]?.[0].baseline ?? Infinity;
  const wraps = ({ cells }: TableRow) => {
    const column = cells.findIndex(Boolean);
    return table.rows.some(
      (row) => row.cells[column]?.includes('\n') && row.cells.filter(Boolean).length > 1,
    );
  };
  const isLoose = (row: TableRow, isAtPageEdge: boolean) =>
    row.cells.filter(Boolean).length === 1 && !(isAtPageEdge && wraps(row));
  const rows = [...table.rows];
  let { from, to } = region;
  for (let last = rows.at(-1); last && last.baseline >= baselineOf(core.to); last = rows.at(-1)) {
    if (!isLoose(last, region.to >= lines.length - MARGIN_LINES)) break;
    rows.pop();
    while (baselineOf(to - 1) >= last.baseline) to--;
  }
  for (
    let [first, next] = rows;
    first && next && next.baseline <= baselineOf(core.from);
    [first, next] = rows
  ) {
    if (table.headerRows > 0 || !isLoose(first, region.from <= MARGIN_LINES)) break;
    rows.shift();
    while (baselineOf(from) < next.baseline) from++;
  }
  return { from, to, table: { ...table, rows } };
}
