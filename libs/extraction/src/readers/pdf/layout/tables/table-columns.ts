import { centreOf, type Extent, firstPassing, gapBetween, type Span } from '../geometry.ts';
import { splitPhrase } from '../phrases.ts';
import type { Row } from '../rows.ts';
import type { PlacedSpan } from './table.ts';
import { isValue, isYear } from './values.ts';

/** A gap of this many ems is wider than a space in any proportional font. */
const WIDER_THAN_SPACE = 0.45;
/** Widths that differ by less than this share are the same. */
const SAME_WIDTH = 0.05;

/** The columns that the phrases of a table's body stand in, from left to right. */
export function findColumns(lines: Row[]): Extent[] {
  const columns: Extent[] = [];
  // Narrow phrases come first, so that one which spans two columns cannot join them.
  const spans: Span[] = [];
  for (const line of lines) if (line.length > 1) spans.push(...line);
  for (const span of spans.sort((a, b) => a.right - a.left - (b.right - b.left))) addToColumns(columns, span);
  return joinFalseColumns(columns, lines);
}

/** Widens the one column that a phrase overlaps, or gives it a new one. One that overlaps several changes nothing. */
export function addToColumns(columns: Extent[], { left, right }: Extent): void {
  const [first, last] = overlapped(columns, { left, right });
  const column = columns[first];
  if (last < first) columns.splice(first, 0, { left, right });
  else if (column && first === last)
    columns[first] = { left: Math.min(column.left, left), right: Math.max(column.right, right) };
}

/** The first and last column that a phrase overlaps. Between two columns, the last is before the first. */
export function overlapped(columns: Extent[], { left, right }: Extent): [number, number] {
  return [
    firstPassing(columns, (column) => column.right > left),
    firstPassing(columns, (column) => column.left >= Math.max(right, left + Number.EPSILON)) - 1,
  ];
}

/** A phrase that overlaps no column is given to the nearest. */
export function place(columns: Extent[], span: Span): PlacedSpan {
  const [first, last] = overlapped(columns, span);
  if (first <= last) return { span, first, last };
  const [before, after] = [columns[last], columns[first]];
  const nearest = !after || (before && gapBetween(before, span) < gapBetween(after, span)) ? last : first;
  return { span, first: nearest, last: nearest };
}

/** Parts the cells of a tight table that were taken for one phrase, where the other lines show a column's edge. */
export function splitAtColumns(line: Row, columns: Extent[]): Row {
  const isEdge = (before: Span, after: Span) => {
    const areFigures = [before, after].every(
      (word) => isValue(word) || isYear(word) || /^\p{Sc}$/u.test(word.text),
    );
    const isCut =
      areFigures ||
      (after.left - before.right > WIDER_THAN_SPACE * after.size && !isMonospaced(before, after));
    return isCut && columnNear(columns, before) < columnNear(columns, after);
  };
  const straddles = (span: Span) => {
    const [first, last] = overlapped(columns, span);
    return first < last;
  };
  if (!line.some(straddles)) return line;
  return line.flatMap((span) => (straddles(span) ? splitPhrase(span, isEdge, false) : span)) as Row;
}

function columnNear(columns: Extent[], word: Span): number {
  return place(columns, { ...word, left: centreOf(word), right: centreOf(word) }).first;
}

/** In such a font, a space is as wide as a letter. */
function isMonospaced(before: Span, after: Span): boolean {
  const letter = (after.right - after.left) / after.text.length;
  return Math.abs(after.left - before.right - letter) < SAME_WIDTH * letter;
}

/** A gap is no column's edge if more lines run across it than have a phrase on each side of it. */
function joinFalseColumns(columns: Extent[], lines: Row[]): Extent[] {
  const votes = columns.map(() => 0);
  for (const line of lines) {
    if (line.length < 2) continue;
    let previous: number | undefined;
    for (const span of splitAtColumns(line, columns)) {
      const { first, last } = place(columns, span);
      for (let edge = first; edge < last; edge++) votes[edge] = (votes[edge] ?? 0) - 1;
      for (let edge = previous ?? first; edge < first; edge++) votes[edge] = (votes[edge] ?? 0) + 1;
      previous = last;
    }
  }
  return joinColumns(columns, (edge) => (votes[edge] ?? 0) < 0);
}

/** Joins each column for which `isJoined` holds with the next. */
export function joinColumns(columns: Extent[], isJoined: (index: number) => boolean): Extent[] {
  const joined: Extent[] = [];
  columns.forEach((column, index) => {
    const last = joined.at(-1);
    if (last && isJoined(index - 1)) last.right = column.right;
    else joined.push({ ...column });
  });
  return joined;
}
