import { centreOf, type Extent, extentOf, gapBetween, overlapOf, share, type Span } from '../geometry.ts';
import { startsMidSentence } from '../prose.ts';
import type { Row } from '../rows.ts';
import { hasRoomFor } from './body-lines.ts';
import { type Borders, middleOf, type Rule, rulesWithin } from './borders.ts';
import { addToColumns, overlapped, place } from './table-columns.ts';
import {
  cellText,
  CLEARLY_CLOSER,
  MAX_LEADING,
  type PlacedSpan,
  stepBetween,
  type TableRow,
} from './table.ts';
import { hasValues } from './values.ts';
import { wrappedLineGroups } from './wrapped-cells.ts';

/** A table whose first figure comes later than this has rows of words, which must not be joined into a header. */
const MAX_HEADER_LINES = 9;
/** The line that shows which columns a heading spans is within this many ems below its baseline. */
const UNDERLINE_DEPTH = 1.1;
/** A heading is centred over columns if it is within this many ems of their middle. */
const CENTRED = 1.5;

interface Heading {
  first: number;
  last: number;
  lines: Span[][];
}

/** How many of a table's first lines are headings over columns of figures. `isRuled[i]` is about the top of line i. */
export function countHeaderLines(lines: Row[], isRuled: boolean[], borders: Borders): number {
  const firstData = lines.findIndex((line) => hasValues(line) && !isHeadingLine(line));
  if (firstData < 1 || firstData > MAX_HEADER_LINES) return 0;
  const body = lines.slice(firstData).filter(({ length }) => length > 1);
  if (share(body, hasValues) < 0.5 || firstData > 3 * body.length + 1) return 0;
  const width = Math.max(...lines.slice(firstData, firstData + MAX_HEADER_LINES).map(({ length }) => length));
  const { left } = extentOf(lines.map(([span]) => span));
  const secondColumn = Math.min(...lines.slice(firstData).map((line) => line[1]?.left ?? Infinity));
  const isLoneLabel = (line: Row) => line.length === 1 && line[0].right < secondColumn;

  let count = 0;
  let isComplete = false;
  for (const [index, line] of lines.slice(0, firstData).entries()) {
    if (isComplete) {
      if (isRuled[index] && line[0].left < left + line[0].size) break;
      const [above, below] = [lines[index - 1] as Row, lines[index + 1] as Row];
      const isCloserAbove = stepBetween(above[0], line[0]) < stepBetween(line[0], below[0]) - CLEARLY_CLOSER;
      const isAboveRule = !isRuled[index] && isRuled.slice(index + 1, firstData + 1).includes(true);
      const goesOn =
        line.length > 1 && (line[0].left > secondColumn - line[0].size || line.every(startsMidSentence));
      if (
        line.length === 1 &&
        !(isCloserAbove && !line[0].text.includes(' ')) &&
        !mayWrap(line[0], above, body)
      )
        break;
      if (!isAboveRule && (isRuled[index] ? !goesOn : !isCloserAbove && !goesOn)) break;
      count = index + 1;
    } else if (!isLoneLabel(line) || isRuled[index + 1]) count = index + 1;
    isComplete ||= line.length >= Math.max(2, width - 1);
  }
  if (
    !lines.slice(0, count).some(({ length }) => length > 1) &&
    !headsColumns(lines[0] as Row, lines[firstData] as Row, borders)
  )
    return 0;
  // The order of drawing may show that the last heading wraps further.
  let end = 0;
  for (const { length } of wrappedLineGroups(lines.slice(0, firstData + 1))) if (end < count) end += length;
  return end > firstData ||
    lines
      .slice(count, end)
      .some((line, at) => line.length === 1 && !mayWrap(line[0], lines[count + at - 1] as Row, body))
    ? count
    : end;
}

/** Whether a lone phrase is underlined across several of the phrases below it, but not across the first. */
function headsColumns([span]: Row, below: Row, borders: Borders): boolean {
  const underline = underlineOf(span, borders);
  return underline !== undefined && underline.from > below[0].right;
}

/** Whether a phrase may be the rest of the heading above it: a unit in brackets, or words that had no room there. */
function mayWrap(span: Span, above: Row, body: Row[]): boolean {
  const heading = above.find((other) => gapBetween(other, span) < 0);
  const column = extentOf(body.flat().filter((other) => gapBetween(other, span) < 0));
  return !heading || span.text.startsWith('(') || !hasRoomFor(heading, span, column);
}

/** Headings such as `9–12` or `(1)` look like figures, but stand among more words than a row of data does. */
function isHeadingLine(line: Row): boolean {
  const figures = line.slice(1).filter((span) => hasValues([span, span]));
  return (
    figures.every(({ text }) =>
      /^\d{1,2}[–-]\d{1,2}$|^\(?\p{Sc}? ?['’]?000s?\)?$|^\(95% CI\)$/u.test(text),
    ) && figures.length < line.length - 1
  );
}

/** Adds the columns that have a heading and nothing under it, and widens the others to their headings. */
export function withHeadings(bodyColumns: Extent[], header: Row[]): Extent[] {
  const columns = [...bodyColumns];
  const fullest = header.reduce((most, line) => (line.length >= most.length ? line : most), [] as Span[]);
  const all = header.flat();
  const isHeaded = (column: Extent) => fullest.some((span) => gapBetween(span, column) < 0);
  for (const span of fullest) {
    const [next, previous] = overlapped(columns, span);
    // A heading that is flush left may not reach its figures, which are flush right, and the other way round.
    const [bare] = [columns[next], columns[previous]]
      .filter(
        (column) =>
          next > previous &&
          column &&
          !isHeaded(column) &&
          !all.some((other) => other.baseline > span.baseline && gapBetween(other, column) < 0),
      )
      .filter((column) => column !== undefined)
      .filter(
        (column) =>
          !fullest.some((other) => other !== span && gapBetween(other, extentOf([span, column])) < 0),
      )
      .sort((a, b) => gapBetween(a, span) - gapBetween(b, span));
    addToColumns(columns, bare ? extentOf([span, bare]) : span);
  }
  return columns;
}

/** The header as rows: wrapped headings are joined, and one over several columns is given above each of them. */
export function headerRows(lines: Row[], columns: Extent[], borders: Borders): TableRow[] {
  const stacks = columns.map((): Heading[] => []);
  lines.forEach((line, index) => {
    const isLast = index === lines.length - 1;
    const placed = line.map((span) => place(columns, span));
    for (const { span, first, last } of isLast ? placed : widen(placed, columns, borders)) {
      const above = stacks[first]?.at(-1);
      const upper = above?.lines.at(-1);
      if (upper?.[0] && line.includes(upper[0])) upper.push(span);
      else if (
        above?.first === first &&
        above.last === last &&
        upper?.[0] &&
        wrapsOnto(upper[0], span, borders)
      )
        above.lines.push([span]);
      else {
        const heading = { first, last, lines: [[span]] };
        for (const stack of stacks.slice(first, last + 1)) stack.push(heading);
      }
    }
  });
  const depth = Math.max(0, ...stacks.map(({ length }) => length));
  return Array.from({ length: depth }, (_, level) => ({
    baseline: lines[level]?.[0].baseline ?? 0,
    cells: stacks.map((stack, column) => {
      // A column's own heading goes in the last row, and those that it shares go from the top down.
      const own = stack.at(-1)?.first === stack.at(-1)?.last ? stack.at(-1) : undefined;
      const heading =
        level === depth - 1 ? (own ?? stack[level]) : stack[level] === own ? undefined : stack[level];
      return heading && (heading.first === column || (level < depth - 1 && heading.first > 0))
        ? cellText(heading.lines)
        : '';
    }),
  }));
}

function wrapsOnto(upper: Span, lower: Span, { level }: Borders): boolean {
  const isParted = rulesWithin(level, middleOf(upper), middleOf(lower)).some(
    ({ from, to }) => from < lower.right && to > lower.left,
  );
  return !isParted && stepBetween(upper, lower) < MAX_LEADING;
}

/** Widens each heading of a line to the columns that it is underlined across, or else centred over. */
function widen(line: PlacedSpan[], columns: Extent[], borders: Borders): PlacedSpan[] {
  return line.map((heading, index) => {
    const { span } = heading;
    const lowest = Math.min(heading.first, Math.max((line[index - 1]?.last ?? 0) + 1, 1));
    const highest = Math.max(heading.last, (line[index + 1]?.first ?? columns.length) - 1);
    const underline = underlineOf(span, borders);
    const isUnderlined = (column?: Extent) =>
      underline &&
      column &&
      overlapOf(column, { left: underline.from, right: underline.to }) > (column.right - column.left) / 2;
    const sharers = line.filter((other) => underlineOf(other.span, borders) === underline);
    const isNearest = (column: Extent) =>
      sharers.every(
        (other) =>
          Math.abs(centreOf(other.span) - centreOf(column)) >= Math.abs(centreOf(span) - centreOf(column)),
      );
    let { first, last } = heading;
    if (first === 0) return heading;
    if (underline) {
      const belongs = (at: number) => isUnderlined(columns[at]) && isNearest(columns[at] as Extent);
      while (first > lowest && belongs(first - 1)) first--;
      while (last < highest && belongs(last + 1)) last++;
      return { span, first, last };
    }
    const [next, previous] = overlapped(columns, span);
    if (next === previous) return heading;
    [first, last] = [Math.max(Math.min(next, previous), lowest), Math.min(Math.max(next, previous), highest)];
    const isCentred = (from: number, to: number) =>
      Math.abs(centreOf(extentOf(columns.slice(from, to + 1))) - centreOf(span)) < CENTRED * span.size;
    const isFree = (at: number) =>
      line.every(
        (other) =>
          Math.abs(centreOf(other.span) - centreOf(columns[at] as Extent)) >=
          Math.abs(centreOf(span) - centreOf(columns[at] as Extent)),
      );
    while (
      first > lowest &&
      last < highest &&
      isCentred(first - 1, last + 1) &&
      isFree(first - 1) &&
      isFree(last + 1)
    )
      [first, last] = [first - 1, last + 1];
    return { span, first, last };
  });
}

export function underlineOf(span: Span, { level }: Borders): Rule | undefined {
  return rulesWithin(level, middleOf(span), span.baseline + UNDERLINE_DEPTH * span.size).find(
    ({ from, to }) => from < centreOf(span) && centreOf(span) < to,
  );
}
