import type { Extent, Span } from '../geometry.ts';

/** A table on one page. */
export interface Table {
  /** How far the contents or borders of each column reach. */
  columns: Extent[];
  rows: TableRow[];
  /** How many of the first rows were found to be headings over figures. */
  headerRows: number;
}

export interface TableRow {
  /** One text for each column. The lines of a wrapped cell are parted by line breaks. */
  cells: string[];
  /** The baseline of the row's first printed line. */
  baseline: number;
}

/** A phrase, with the first and last of the columns that it stands in. */
export interface PlacedSpan {
  span: Span;
  first: number;
  last: number;
}

/** Lines of one cell are at most this many ems apart, which allows for one-and-a-half line spacing. */
export const MAX_LEADING = 1.7;

/** One step between lines is clearly shorter than another if they differ by this many ems. */
export const CLEARLY_CLOSER = 0.08;

/** The distance from one line down to another, in ems. */
export function stepBetween(upper: Span, lower: Span): number {
  return (lower.baseline - upper.baseline) / Math.max(upper.size, lower.size);
}

/** The text of one cell from the phrases on each of its lines. */
export function cellText(lines: Span[][]): string {
  return lines.map((line) => line.map(({ text }) => text).join(' ')).join('\n');
}
