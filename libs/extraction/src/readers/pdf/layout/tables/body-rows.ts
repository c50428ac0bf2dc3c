import type { Extent } from '../geometry.ts';
import type { Row } from '../rows.ts';
import { type BodyLine, bodyLines, HALF_STEP, WEIGHTS } from './body-lines.ts';
import { MAX_LEADING, type PlacedSpan, stepBetween, type TableRow } from './table.ts';
import { isBrokenFigure } from './values.ts';

/** A table has a border between all of its rows if this share of its ruled bands hold one record each. */
const MIN_RULED_SHARE = 0.7;
/** With figures on fewer of its lines of several cells, it is a table of words. */
const MIN_FIGURE_LINES = 0.25;

/** Where the figures of a row stand beside a cell of several lines. */
type Alignment = 'top' | 'middle' | 'bottom';

/** The lines between two main lines, as indexes. One of the lines after `upper`, up to `lower`, starts a row. */
interface Stretch {
  upper: number;
  lower: number;
}

/** Joins the printed lines of a table's body into its rows. `isRuled[i]` tells of a border above line i. */
export function bodyRows(rows: Row[], columns: Extent[], isRuled: boolean[]): TableRow[] {
  const lines = bodyLines(rows, columns, isRuled);
  const starts = rowStarts(lines);
  const bands = splitBefore(lines, (line) => line.isRuledAbove);
  const records = bands.filter(isOneRecord);
  if (bands.length > 2 && records.length > MIN_RULED_SHARE * bands.length)
    for (const band of records) for (const line of band.slice(1)) starts.delete(line);
  return splitBefore(lines, (line) => starts.has(line)).map((group) => toRow(group, columns.length));
}

function splitBefore(lines: BodyLine[], startsGroup: (line: BodyLine) => boolean): BodyLine[][] {
  const groups: BodyLine[][] = [];
  for (const line of lines) {
    if (groups.length === 0 || startsGroup(line)) groups.push([line]);
    else groups.at(-1)?.push(line);
  }
  return groups;
}

function isOneRecord(lines: BodyLine[]): boolean {
  const labelled = lines.filter(({ figures, cells }) => figures.length > 0 && cells[0]?.first === 0);
  const figures = lines.flatMap((line) => line.figures);
  const isClose = lines.slice(1).every(({ step }) => step < MAX_LEADING);
  return labelled.length < 2 && new Set(figures).size === figures.length && isClose;
}

/**
 * Each row has one main line: that of its figures, or in a table of words one with several cells. The lines
 * between two main lines are shared out at their weakest bond, and a section's heading is left by itself.
 */
function rowStarts(lines: BodyLine[]): Set<BodyLine> {
  const withFigures = lines.filter(({ figures }) => figures.length > 0);
  const hasFigures =
    withFigures.length > MIN_FIGURE_LINES * lines.filter(({ cells }) => cells.length > 1).length;
  const mains = lines.flatMap(({ figures, cells }, index) =>
    (hasFigures ? figures.length > 0 : cells.length > 1) ? index : [],
  );
  const stretches = [...mains, lines.length].map((lower, at): Stretch => ({
    upper: mains[at - 1] ?? -1,
    lower,
  }));
  const alignment = alignmentOf(lines, stretches);
  const wraps = lines.filter(({ bond }) => bond > WEIGHTS.fullLine).length > 2;

  const starts = new Set<BodyLine>();
  let rowStart = 0;
  for (const stretch of stretches) {
    const { upper, lower } = stretch;
    const expected = expectedStart(lines, stretch, alignment, rowStart);
    const bondAt = (index: number) =>
      (index > 0 ? (lines[index]?.bond ?? 0) : 0) - (index === expected ? WEIGHTS.alignment : 0);
    const weakest = candidatesOf(stretch).reduce((least, index) =>
      bondAt(index) <= bondAt(least) ? index : least,
    );
    if (upper >= 0 && lower < lines.length && continuesRow(lines, stretch, hasFigures)) continue;
    for (const index of candidatesOf(stretch)) {
      const line = lines[index];
      // Above the weakest bond a line hangs on the row above it, and below it on the row below.
      const loose = index < weakest ? line : lines[index - 1];
      if (!line || (index !== weakest && !standsAlone(loose, line.bond, wraps))) continue;
      starts.add(line);
      rowStart = index;
    }
  }
  return starts;
}

function candidatesOf({ upper, lower }: Stretch): number[] {
  return Array.from({ length: lower - upper }, (_, index) => upper + 1 + index);
}

/** Whether a main line is only more of the row above: more lines of its words, or figures for its other columns. */
function continuesRow(lines: BodyLine[], stretch: Stretch, hasFigures: boolean): boolean {
  const [upper, lower] = [lines[stretch.upper], lines[stretch.lower]];
  if (!upper || !lower) return false;
  const bond = Math.min(...candidatesOf(stretch).map((index) => lines[index]?.bond ?? 0));
  if (!hasFigures) return bond >= WEIGHTS.lowerCase;
  const repeats = lower.cells.filter(
    ({ first }) => lower.figures.includes(first) && upper.figures.includes(first),
  );
  if (repeats.length === 0)
    return bond >= WEIGHTS.drawing || stepBetween(upper.row[0], lower.row[0]) < HALF_STEP;
  // A column that is too narrow for its figure puts the last digits on a line of their own.
  const endsFigure = ({ span, first }: PlacedSpan) =>
    upper.cells.some((cell) => cell.first === first && isBrokenFigure(`${cell.span.text}\n${span.text}`));
  return bond > 0 && repeats.every(endsFigure);
}

/** A lone phrase in the first column is a section's heading unless something shows that it wraps. */
function standsAlone(loose: BodyLine | undefined, bond: number, tableWraps: boolean): boolean {
  const [cell, ...more] = loose?.cells ?? [];
  if (bond === -Infinity || (cell && cell.first < cell.last && more.length === 0 && bond < WEIGHTS.lowerCase))
    return true;
  if (cell?.first !== 0) return false;
  return more.length === 0
    ? bond + (tableWraps ? WEIGHTS.fullLine : 0) <= 0
    : bond < 0 && !/\d/.test(cell.span.text);
}

/** Goes by the stretches whose weakest bond is clear. */
function alignmentOf(lines: BodyLine[], stretches: Stretch[]): Alignment {
  // Most tables are aligned at the top, so that wins a tie.
  const votes = { top: 0.5, middle: 0, bottom: 0 };
  for (const stretch of stretches) {
    const { upper, lower } = stretch;
    if (upper < 0 || lower === lines.length || lower === upper + 1) continue;
    const bonds = candidatesOf(stretch).map((index) => lines[index]?.bond ?? 0);
    const weakest = Math.min(...bonds);
    const at = bonds.indexOf(weakest);
    if (at !== bonds.lastIndexOf(weakest)) continue;
    votes[at === 0 ? 'bottom' : at === bonds.length - 1 ? 'top' : 'middle']++;
  }
  const isBetweenLines = ({ lower }: Stretch) =>
    [lines[lower], lines[lower + 1]].every((line) => line && line.step < HALF_STEP);
  if (stretches.some(isBetweenLines) || votes.middle > Math.max(votes.top, votes.bottom)) return 'middle';
  return votes.bottom > votes.top ? 'bottom' : 'top';
}

/** The line at which the next row starts if the alignment holds. The row above starts at `rowStart`. */
function expectedStart(
  lines: BodyLine[],
  { upper, lower }: Stretch,
  alignment: Alignment,
  rowStart: number,
): number {
  if (alignment === 'top') return lower;
  return alignment === 'bottom' || upper < 0
    ? upper + 1
    : Math.min(2 * upper - rowStart + 1, lower, lines.length);
}

function toRow(group: BodyLine[], width: number): TableRow {
  const texts = new Array<string>(width).fill('');
  for (const { cells } of group) {
    cells.forEach(({ span, first }, at) => {
      const joint = cells[at - 1]?.first === first ? ' ' : '\n';
      texts[first] = texts[first] ? texts[first] + joint + span.text : span.text;
    });
  }
  return { cells: texts, baseline: group[0]?.row[0].baseline ?? 0 };
}
