import { type Extent, median, share, type Span } from '../geometry.ts';
import { isNumeric, startsMidSentence } from '../prose.ts';
import type { Row } from '../rows.ts';
import { CLEARLY_CLOSER } from './header.ts';
import { place } from './table-columns.ts';
import { cellText, MAX_LEADING, type PlacedSpan, stepBetween, type TableRow } from './table.ts';
import { isValue } from './values.ts';
import { wrappedLineGroups } from './wrapped-cells.ts';

/** A table has a border between all of its rows if this share of its records have one above them. */
const MIN_RULED_SHARE = 0.7;

interface Line {
  row: Row;
  cells: PlacedSpan[];
  /** The columns of figures in which it has one. A line that has any is the main line of a record. */
  figures: number[];
  isRuledAbove: boolean;
  /** The distance from the line above, in ems. */
  step: number;
}

/** The printed lines of one row of the table. */
type Group = [Line, ...Line[]];

/** Joins the printed lines of a table's body into its rows. `isRuled[i]` tells of a border above line i. */
export function bodyRows(rows: Row[], columns: Extent[], isRuled: boolean[]): TableRow[] {
  const placed = rows.map((row) => row.map((span) => place(columns, span)));
  const byColumn = Map.groupBy(placed.flat(), ({ first }) => first);
  const holdsFigures = columns.map(
    (_, column) => share(byColumn.get(column) ?? [], ({ span }) => isValue(span) || isNumeric(span)) > 0.6,
  );
  const lines = rows.map((row, index): Line => {
    const cells = placed[index] ?? [];
    const above = rows[index - 1];
    return {
      row,
      cells,
      figures: cells
        .filter(({ span, first }) => first > 0 && holdsFigures[first] && isValue(span))
        .map(({ first }) => first),
      isRuledAbove: isRuled[index] ?? false,
      step: above ? stepBetween(above[0], row[0]) : Infinity,
    };
  });
  const bands = splitBefore(lines, (line) => line.isRuledAbove);
  const single = bands.filter(isOneRecord);
  const isRuledByRow = bands.length > 2 && single.length > MIN_RULED_SHARE * bands.length;
  const rowStep = usualRowStep(lines);
  const hasFigures = lines.some(({ figures }) => figures.length > 0);
  const groups = bands.flatMap((band) =>
    isRuledByRow && isOneRecord(band) ? [band] : attachLooseLines(groupByDrawing(band), rowStep, hasFigures),
  );
  return groups.map((group) => toRow(group, columns.length));
}

function splitBefore(lines: Line[], startsGroup: (line: Line, index: number) => boolean): Group[] {
  const groups: Group[] = [];
  lines.forEach((line, index) =>
    index === 0 || startsGroup(line, index) ? groups.push([line]) : groups.at(-1)?.push(line),
  );
  return groups;
}

function isOneRecord(lines: Line[]): boolean {
  const records = lines.filter(({ figures }) => figures.length > 0);
  const labelled = records.filter(({ cells }) => cells[0]?.first === 0);
  const figures = records.flatMap((line) => line.figures);
  return (
    labelled.length < 2 &&
    new Set(figures).size === figures.length &&
    lines.slice(1).every(({ step }) => step < MAX_LEADING)
  );
}

/** The usual step from one row to the next. Lines of one cell are closer than this if cells have any padding. */
function usualRowStep(lines: Line[]): number {
  const isWhole = (line?: Line) => line !== undefined && line.cells.length > 1 && line.cells[0]?.first === 0;
  const steps = lines
    .filter((line, index) => isWhole(line) && isWhole(lines[index - 1]))
    .map(({ step }) => step);
  return median(steps) ?? Math.max(0, ...lines.slice(1).map(({ step }) => step));
}

function groupByDrawing(lines: Line[]): Group[] {
  let done = 0;
  return wrappedLineGroups(lines.map(({ row }) => row)).flatMap(({ length }) => {
    const group = lines.slice(done, (done += length)) as Group;
    const records = group.filter(({ figures, cells }) => figures.length > 0 && cells[0]?.first === 0);
    return records.length > 1 ? group.map((line): Group => [line]) : [group];
  });
}

/** Joins each line that is no row of its own to the row above or below it. A section's heading joins neither. */
function attachLooseLines(groups: Group[], rowStep: number, hasFigures: boolean): Group[] {
  const joined: Group[] = [];
  let isOpen = false;
  groups.forEach((group, index) => {
    const above = joined.at(-1);
    const next = groups[index + 1];
    const isRecord = group.some(({ figures }) => figures.length > 0);
    const side = isRecord ? undefined : sideOf(group, above, next, rowStep, hasFigures);
    if (above && (isOpen || side === 'above')) above.push(...group);
    else joined.push([...group]);
    isOpen = side === 'below';
  });
  return joined;
}

function sideOf(
  group: Group,
  above: Group | undefined,
  below: Group | undefined,
  rowStep: number,
  hasFigures: boolean,
) {
  const [{ cells, step, row }] = group;
  if (cells.some(({ first, last }) => first < last)) return undefined;
  const [up, down] = [above ? step : Infinity, below?.[0].step ?? Infinity];
  const isTight = (distance: number) => distance < Math.min(MAX_LEADING, rowStep - CLEARLY_CLOSER);
  const hasLabel = group.some((line) => line.cells[0]?.first === 0);
  if (isTight(up) && (up < down + CLEARLY_CLOSER || above?.some(({ figures }) => figures.length > 0)))
    return 'above';
  if (isTight(down) && (cells.length === 1 || !hasLabel)) return 'below';
  const continuesAbove =
    row.every(continuesSentence) &&
    (hasLabel
      ? !(above?.[0].row.every(continuesSentence) ?? true) &&
        !above?.[0].cells.some(({ first, span }) => first === 0 && continuesSentence(span))
      : true);
  if (up < MAX_LEADING && continuesAbove) return 'above';
  if (!hasLabel)
    return up < MAX_LEADING && up < down + CLEARLY_CLOSER && (hasFigures || cells.length === 1)
      ? 'above'
      : undefined;
  const nextLabel = below?.[0].cells[0];
  const leadsOn = nextLabel?.first === 0 && continuesSentence(nextLabel.span) && !continuesSentence(row[0]);
  return down < MAX_LEADING && cells.length === 1 && leadsOn && !row[0].text.endsWith(':')
    ? 'below'
    : undefined;
}

function continuesSentence(span: Span): boolean {
  return /^\(?\p{Ll}/u.test(span.text) && (startsMidSentence(span) || span.text.startsWith('('));
}

function toRow(group: Group, width: number): TableRow {
  const stacks = Array.from({ length: width }, (): Span[][] => []);
  for (const { cells } of group) {
    for (const [column, inColumn] of Map.groupBy(cells, ({ first }) => first))
      stacks[column]?.push(inColumn.map(({ span }) => span));
  }
  return { cells: stacks.map(cellText), baseline: group[0].row[0].baseline };
}
