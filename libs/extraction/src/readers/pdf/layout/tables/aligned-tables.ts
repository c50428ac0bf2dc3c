import { type Extent, extentOf, gapBetween, share, type Span } from '../geometry.ts';
import { startsMidSentence } from '../prose.ts';
import type { Row } from '../rows.ts';
import { bodyRows } from './body-rows.ts';
import { type Borders, coverage, middleOf, rulesWithin } from './borders.ts';
import { holdsDrawing, isAxis } from './charts.ts';
import { countHeaderLines, headerRows, underlineOf, withHeadings } from './header.ts';
import { isCaption } from './lists.ts';
import { areAligned, findRegions, type Region } from './regions.ts';
import { findColumns, joinColumns, overlapped, place, splitAtColumns } from './table-columns.ts';
import { MAX_LEADING, type PlacedSpan, stepBetween, type Table } from './table.ts';
import { hasValues, isValue, joinSigns } from './values.ts';

/** A border parts two rows if it runs under this share of the table's width. */
const MIN_RULE_COVERAGE = 0.9;
/** With fewer of its phrases lined up with the one above, it is justified prose or a formula. */
const MIN_ALIGNED_SHARE = 0.6;
/** With fewer of its cells filled, it is labels scattered over a form or a chart. */
const MIN_FILLED_SHARE = 0.3;
/** So few lines may line up by chance, as the parts of a formula do, and must be fuller to count as a table. */
const FEW_ROWS = 4;
const MIN_FILLED_SHARE_OF_FEW = 0.7;
/** If more of its lines run across columns, and it has few figures, it is justified prose. */
const MAX_STRADDLING_SHARE = 0.2;
/** No printed table has more columns. This also bounds the work. */
const MAX_COLUMNS = 100;
/** Lines with single spacing are up to this many ems apart. */
const SINGLE_SPACING = 1.4;

export interface AlignedTable extends Region {
  table: Table;
}

/** Finds the tables among the lines of one block by how their phrases line up. Borders help where there are any. */
export function findAlignedTables(printed: Row[], borders: Borders): AlignedTable[] {
  const lines = printed.map(joinSigns);
  const found: AlignedTable[] = [];
  const regions = findRegions(lines);
  regions.forEach((core, index) => {
    const coreLines = lines.slice(core.from, core.to);
    if (coreLines.some(({ length }) => length > MAX_COLUMNS)) return;
    const limits = { from: found.at(-1)?.to ?? 0, to: regions[index + 1]?.from ?? lines.length };
    const region = withLoneLines(core, limits, lines, borders);
    const table = toTable(lines.slice(region.from, region.to), borders);
    if (table) found.push({ ...region, table });
  });
  return found;
}

function isRuledBetween(upper: Row, lower: Row, width: Extent, { level, shading }: Borders): boolean {
  const [top, bottom] = [middleOf(upper[0]), middleOf(lower[0])];
  return [level, shading].some(
    (rules) => coverage(rulesWithin(rules, top, bottom), width) > MIN_RULE_COVERAGE,
  );
}

/** Takes in the lone phrases above and below a region that are headings of its columns or lines of its cells. */
function withLoneLines({ from, to }: Region, limits: Region, lines: Row[], borders: Borders): Region {
  const core = lines.slice(from, to);
  const columns = findColumns(core);
  const width = extentOf(columns);
  const labels = columns[0] ?? width;
  const belongs = (line: Row, neighbour: Row, isAbove: boolean) => {
    const [span] = line;
    const step = Math.abs(stepBetween(span, neighbour[0]));
    if (line.length > 1 || step > 2 * MAX_LEADING || isCaption(span) || gapBetween(span, width) > 0)
      return false;
    if (
      isAbove
        ? isRuledBetween(line, neighbour, width, borders)
        : isRuledBetween(neighbour, line, width, borders)
    )
      return false;
    const [first, last] = overlapped(columns, span);
    const underline = isAbove ? underlineOf(span, borders) : undefined;
    if (underline && span.left > labels.right) return underline.from > labels.left + span.size;
    const isInColumn =
      first === last &&
      core.some((row) => row.some((other) => areAligned(span, other) && gapBetween(span, other) < 0));
    if (!isInColumn || step > SINGLE_SPACING) return false;
    return first > 0 || startsMidSentence(isAbove ? neighbour[0] : span) || step < SINGLE_SPACING / 2;
  };
  while (from > limits.from && belongs(lines[from - 1] as Row, lines[from] as Row, true)) from--;
  while (to < limits.to && belongs(lines[to] as Row, lines[to - 1] as Row, false)) to++;
  return { from, to };
}

function toTable(printed: Row[], borders: Borders): Table | undefined {
  const width = extentOf(printed.flat());
  const isRuled = printed.map(
    (line, index) => index > 0 && isRuledBetween(printed[index - 1] as Row, line, width, borders),
  );
  const headerCount = countHeaderLines(printed, isRuled);
  const bodyColumns = findColumns(printed.slice(headerCount));
  if (bodyColumns.length < 2 || bodyColumns.length > MAX_COLUMNS) return undefined;
  const lines = printed.map((line) => splitAtColumns(line, bodyColumns));
  const [header, body] = [lines.slice(0, headerCount), lines.slice(headerCount)];
  const columns = withoutStrays(withHeadings(bodyColumns, header), lines, headerCount);
  if (columns.length < 2 || !isTable(lines, headerCount, columns, borders)) return undefined;
  return {
    columns,
    rows: [...headerRows(header, columns, borders), ...bodyRows(body, columns, isRuled.slice(headerCount))],
  };
}

/** A label that is indented or flush right, such as `Total`, may miss the other phrases of its column. */
function withoutStrays(columns: Extent[], lines: Row[], headerCount: number): Extent[] {
  const linesIn = columns.map(() => new Map<number, Span>());
  lines.forEach((line, index) => {
    for (const span of line) {
      const { first, last } = place(columns, span);
      if (first === last) linesIn[first]?.set(index, span);
    }
  });
  const isStray = (column: Map<number, Span>) =>
    column.size <= lines.length / 4 &&
    [...column].every(([line, span]) => line >= headerCount && !isValue(span));
  return joinColumns(columns, (index) => {
    const [left, right] = [linesIn[index], linesIn[index + 1]];
    return Boolean(left && right && isStray(right) && ![...right.keys()].some((line) => left.has(line)));
  });
}

function isStraddling({ first, last }: PlacedSpan): boolean {
  return first < last;
}

function isTable(lines: Row[], headerCount: number, columns: Extent[], borders: Borders): boolean {
  const rows = lines.filter(({ length }) => length > 1);
  const body = lines.slice(headerCount).filter(({ length }) => length > 1);
  const judged = (body.length > 1 ? body : rows).flat().map((span) => place(columns, span));
  if (rows.length < 2 || judged.length < MIN_FILLED_SHARE * columns.length * body.length) return false;

  if (rows.length < FEW_ROWS && rows.flat().length < MIN_FILLED_SHARE_OF_FEW * columns.length * rows.length)
    return false;
  const straddling = lines
    .slice(headerCount)
    .filter((line) => line.some((span) => isStraddling(place(columns, span))));
  if (share(body, hasValues) < 0.5 && straddling.length > MAX_STRADDLING_SHARE * rows.length) return false;

  const stacks = [...Map.groupBy(judged, ({ first }) => first).values()].map((stack) =>
    stack.map(({ span }) => span),
  );
  const linesUp = (span: Span, above?: Span) =>
    above !== undefined &&
    above.baseline < span.baseline - span.size / 2 &&
    (areAligned(span, above) || (isValue(span) && gapBetween(span, above) < 0));
  const aligned = stacks.flatMap((stack) =>
    stack.filter((span, index) => linesUp(span, stack[index - 1]) || linesUp(span, stack[index - 2])),
  );
  const isHeadedRow = headerCount > 0 && body.length === 1 && rows.every(({ length }) => length > 2);
  if (
    !isHeadedRow &&
    aligned.length < MIN_ALIGNED_SHARE * Math.max(judged.length - stacks.length, judged.length / 2)
  )
    return false;

  const others = stacks.filter((stack) => !isAxis(stack));
  if (others.length < stacks.length && !others.some(({ length }) => length > 0.9 * body.length)) return false;
  const [top, bottom] = [lines[0]?.[0].baseline ?? 0, lines.at(-1)?.[0].baseline ?? 0];
  const isDense =
    body.length > 2 &&
    share(body, ({ length }) => length === columns.length) > 0.8 &&
    rows.length > 0.7 * lines.length;
  return isDense || !holdsDrawing({ ...extentOf(columns), top, bottom }, borders);
}
