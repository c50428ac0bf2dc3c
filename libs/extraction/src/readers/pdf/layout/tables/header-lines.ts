import { extentOf, gapBetween, median, share, type Span } from '../geometry.ts';
import { startsMidSentence } from '../prose.ts';
import type { Row } from '../rows.ts';
import { hasRoomFor } from './body-lines.ts';
import { type Borders, underlineOf } from './borders.ts';
import { CLEARLY_CLOSER, stepBetween } from './table.ts';
import { hasValues, isValue } from './values.ts';
import { wrappedLineGroups } from './wrapped-cells.ts';

/** A table whose first figure comes later than this has rows of words, which must not be joined into a header. */
const MAX_HEADER_LINES = 9;
/** A header has at most this many lines for each row below it. More are prose above a stray number. */
const MAX_HEADER_LINES_PER_ROW = 4;

/** What is known of a table's lines before its columns are. */
interface Outline {
  lines: Row[];
  /** Whether there is a border above each line. */
  isRuled: boolean[];
  /** The index of the first line of figures. */
  firstData: number;
  /** The first lines from there on that have several phrases. */
  body: Row[];
  /** Where the first two columns start. */
  left: number;
  secondColumn: number;
}

/** How many of a table's first lines are headings over columns of figures. `isRuled[i]` tells of a border above line i. */
export function countHeaderLines(lines: Row[], isRuled: boolean[], borders: Borders): number {
  const firstData = firstLineOfFigures(lines.slice(0, 2 * MAX_HEADER_LINES));
  if (firstData < 1 || firstData > MAX_HEADER_LINES) return 0;
  const body = lines.slice(firstData).filter(({ length }) => length > 1);
  if (share(body, hasValues) < 0.5 || firstData > MAX_HEADER_LINES_PER_ROW * body.length) return 0;
  const { left } = extentOf(lines.map(([span]) => span));
  const secondColumn = extentOf(body.map((line) => line[1] as Span)).left;
  const outline = { lines, isRuled, firstData, body, left, secondColumn };

  const count = countByPosition(outline);
  const hasHeadings = lines.slice(0, count).some(({ length }) => length > 1);
  // A lone phrase is a heading only if it is underlined across the columns of figures.
  const underlineStart = underlineOf((lines[0] as Row)[0], borders)?.from ?? -Infinity;
  if (!hasHeadings && underlineStart < (lines[firstData] as Row)[0].right) return 0;
  return withLastWrappedLines(count, outline);
}

/** A heading such as `9–12` or `(95%)` looks like a figure, but its line has far fewer than a row of data has. */
function firstLineOfFigures(lines: Row[]): number {
  const counts = lines.map((line) => line.slice(1).filter(isValue).length);
  const usual = median(counts.filter((count) => count > 0)) ?? 0;
  return counts.findIndex((count, index) => {
    const words = (lines[index]?.length ?? 0) - 1 - count;
    return count > 0 && (2 * count >= usual || words <= Math.max(count, 1));
  });
}

/** All lines are in the header until one has named nearly every column. Those after it must show that they are. */
function countByPosition(outline: Outline): number {
  const { lines, isRuled, firstData, body, secondColumn } = outline;
  const width = Math.max(...body.slice(0, MAX_HEADER_LINES).map(({ length }) => length));
  let count = 0;
  let isComplete = false;
  for (const [index, line] of lines.slice(0, firstData).entries()) {
    if (isComplete && !continuesHeader(index, outline)) break;
    const isLoneLabel = line.length === 1 && line[0].right < secondColumn;
    if (isComplete || !isLoneLabel || isRuled[index + 1]) count = index + 1;
    isComplete ||= line.length >= Math.max(2, width - 1);
  }
  return count;
}

function continuesHeader(index: number, outline: Outline): boolean {
  const { lines, isRuled, firstData, body, left, secondColumn } = outline;
  const [above, line, below] = lines.slice(index - 1, index + 2) as [Row, Row, Row];
  const [span] = line;
  const isCloserAbove = stepBetween(above[0], span) < stepBetween(span, below[0]) - CLEARLY_CLOSER;
  const isLoneWord = isCloserAbove && !span.text.includes(' ');
  if (line.length === 1 && !isLoneWord && !mayWrap(span, above, body)) return false;
  const readsOn = line.length > 1 && (span.left > secondColumn - span.size || line.every(startsMidSentence));
  if (isRuled[index]) return readsOn && span.left >= left + span.size;
  return readsOn || isCloserAbove || isRuled.slice(index + 1, firstData + 1).includes(true);
}

/** The order of drawing may show that the last headings wrap further. */
function withLastWrappedLines(count: number, { lines, firstData, body }: Outline): number {
  if (count === firstData) return count;
  let end = 0;
  for (const { length } of wrappedLineGroups(lines.slice(0, firstData + 1))) if (end < count) end += length;
  const wraps = (line: Row, at: number) =>
    line.length > 1 || mayWrap(line[0], lines[count + at - 1] as Row, body);
  return end <= firstData && lines.slice(count, end).every(wraps) ? end : count;
}

/** Whether a phrase may be the rest of the heading above it: a unit in brackets, or words that had no room there. */
function mayWrap(span: Span, above: Row, body: Row[]): boolean {
  const isInItsColumn = (other: Span) => gapBetween(other, span) < 0;
  const heading = above.find(isInItsColumn);
  if (!heading || span.text.startsWith('(')) return true;
  return !hasRoomFor(heading, span, extentOf(body.flatMap((line) => line.filter(isInItsColumn))));
}
