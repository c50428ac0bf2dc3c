import { centreOf, type Extent, extentOf, gapBetween, median, overlapOf, type Span } from '../geometry.ts';
import { splitPhrase } from '../phrases.ts';
import type { Row } from '../rows.ts';
import { type Borders, middleOf, rulesWithin, underlineOf } from './borders.ts';
import { addToColumns, overlapped, place } from './table-columns.ts';
import { cellText, MAX_LEADING, type PlacedSpan, stepBetween, type TableRow } from './table.ts';
import { hasValues } from './values.ts';

/** A heading is centred over columns if it is within this many ems of their middle. */
const CENTRED = 1.5;
/** A longer text over several columns is a title, and is given once. */
const LONGEST_REPEATED = 60;

/** The lines of one heading, and the first and last of the columns that it names. */
interface Heading {
  first: number;
  last: number;
  lines: Row[];
}

/** Parts cells that are only as far apart as words, where most rows have that gap between the same two headings. */
export function splitUnderHeadings(body: Row[], header: Row[]): Row[] {
  const fullest = fullestOf(header);
  return fullest.slice(1).reduce((lines, right, index) => {
    const left = fullest[index] as Span;
    const isUnderBoth = (span: Span) => span.left < left.right && span.right > right.left;
    const joined = lines.flatMap((line) => (line.length > 1 && line.find(isUnderBoth)) || []);
    if (joined.length === 0) return lines;
    const gaps = joined.flatMap(({ words = [] }) =>
      words.slice(1).map((word, at) => ((words[at] as Span).right + word.left) / 2),
    );
    const edge = median(gaps.filter((gap) => gap > centreOf(left) && gap < centreOf(right))) ?? NaN;
    const split = (span: Span) =>
      splitPhrase(span, (before, after) => before.right <= edge && edge <= after.left, false);
    const records = lines.filter(hasValues).length;
    if (2 * joined.length < records || joined.some((span) => split(span).length < 2)) return lines;
    return lines.map((line) => line.flatMap((span) => (isUnderBoth(span) ? split(span) : span)) as Row);
  }, body);
}

function fullestOf(header: Row[]): Span[] {
  return header.reduce<Span[]>((most, line) => (line.length >= most.length ? line : most), []);
}

/** Adds the columns that have a heading and nothing under it, and widens the others to their headings. */
export function withHeadings(bodyColumns: Extent[], header: Row[]): Extent[] {
  const columns = [...bodyColumns];
  const fullest = fullestOf(header);
  const headings = header.flat().filter(({ baseline }) => fullest.some((span) => baseline >= span.baseline));
  for (const span of fullest) {
    const [next, previous] = overlapped(columns, span);
    // A heading that is flush left may not reach its figures, which are flush right, and the other way round.
    const mayHead = (column: Extent) =>
      !headings.some((other) => gapBetween(other, column) < 0) &&
      !fullest.some((other) => other !== span && gapBetween(other, extentOf([span, column])) < 0);
    const beside = next > previous ? columns.slice(Math.max(previous, 0), next + 1) : [];
    const [own] = beside.filter(mayHead).sort((a, b) => gapBetween(a, span) - gapBetween(b, span));
    addToColumns(columns, own ? extentOf([span, own]) : span);
  }
  return columns;
}

/** The header as rows: wrapped headings are joined, and one over several columns is given above each of them. */
export function headerRows(lines: Row[], columns: Extent[], borders: Borders): TableRow[] {
  const stacks = stackHeadings(lines, columns, borders);
  const depth = Math.max(0, ...stacks.map(({ length }) => length));
  const textAt = (stack: Heading[], column: number, level: number) => {
    // A column's own heading goes in the last row, and those that it shares go from the top down.
    const own = stack.slice(-1).find(({ first, last }) => first === last);
    const isLastRow = level === depth - 1;
    const heading = isLastRow && own ? own : stack[level];
    if (!heading || (heading === own && !isLastRow)) return '';
    const isRepeated = !isLastRow && heading.first > 0 && cellText(heading.lines).length <= LONGEST_REPEATED;
    return heading.first === column || isRepeated ? cellText(heading.lines) : '';
  };
  return Array.from({ length: depth }, (_, level) => ({
    baseline: lines[level]?.[0].baseline ?? 0,
    cells: stacks.map((stack, column) => textAt(stack, column, level)),
  }));
}

/** The headings over each column, from the top down. */
function stackHeadings(lines: Row[], columns: Extent[], borders: Borders): Heading[][] {
  const stacks = columns.map((): Heading[] => []);
  for (const line of lines) {
    const placed = line.map((span) => place(columns, span));
    const spread =
      line === lines.at(-1) ? placed : placed.map((_, at) => widen(placed, at, columns, borders));
    for (const { span, first, last } of spread) {
      const above = stacks[first]?.at(-1);
      const upper = above?.lines.at(-1);
      const hasSameColumns = above?.first === first && above.last === last;
      if (upper && line.includes(upper[0])) upper.push(span);
      else if (upper && hasSameColumns && wrapsOnto(upper[0], span, borders)) above.lines.push([span]);
      else {
        const heading: Heading = { first, last, lines: [[span]] };
        for (const stack of stacks.slice(first, last + 1)) stack.push(heading);
      }
    }
  }
  return stacks;
}

function wrapsOnto(upper: Span, lower: Span, { level }: Borders): boolean {
  const isParted = rulesWithin(level, middleOf(upper), middleOf(lower)).some(
    ({ from, to }) => from < lower.right && to > lower.left,
  );
  return !isParted && stepBetween(upper, lower) < MAX_LEADING;
}

/** Widens a heading to the columns that it is underlined across, or else centred over. The first is never among them. */
function widen(line: PlacedSpan[], index: number, columns: Extent[], borders: Borders): PlacedSpan {
  const heading = line[index] as PlacedSpan;
  const { span } = heading;
  if (heading.first === 0) return heading;
  const lowest = Math.min(heading.first, (line[index - 1]?.last ?? 0) + 1);
  const highest = Math.max(heading.last, (line[index + 1]?.first ?? columns.length) - 1);
  const underline = underlineOf(span, borders);
  const rivals = line.filter((other) => !underline || underlineOf(other.span, borders) === underline);
  const mayTake = (at: number) => {
    const column = columns[at];
    if (!column || at < lowest || at > highest) return false;
    const distance = (other: Span) => Math.abs(centreOf(other) - centreOf(column));
    const underlined = underline
      ? overlapOf(column, { left: underline.from, right: underline.to })
      : Infinity;
    return (
      2 * underlined > column.right - column.left &&
      rivals.every((other) => distance(other.span) >= distance(span))
    );
  };

  let { first, last } = heading;
  if (underline) {
    while (mayTake(first - 1)) first--;
    while (mayTake(last + 1)) last++;
    return { span, first, last };
  }
  const reached = overlapped(columns, span);
  if (reached[0] === reached[1]) return heading;
  [first, last] = [Math.max(Math.min(...reached), lowest), Math.min(Math.max(...reached), highest)];
  const isCentredOver = (over: Extent[]) =>
    Math.abs(centreOf(extentOf(over)) - centreOf(span)) < CENTRED * span.size;
  while (mayTake(first - 1) && mayTake(last + 1) && isCentredOver(columns.slice(first - 1, last + 2)))
    [first, last] = [first - 1, last + 1];
  return { span, first, last };
}
