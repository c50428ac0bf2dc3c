import { type Extent, extentOf, gapBetween, share, type Span } from '../geometry.ts';
import type { Row } from '../rows.ts';
import { bodyRows } from './body-rows.ts';
import { type Borders, isRuledBetween } from './borders.ts';
import { holdsDrawing, isAxis } from './charts.ts';
import { countHeaderLines, headerRows, withHeadings } from './header.ts';
import { areAligned, findRegions, type Region } from './regions.ts';
import { findColumns, joinColumns, place, splitAtColumns } from './table-columns.ts';
import { withLoneLines, withoutLooseEnds } from './table-edges.ts';
import type { PlacedSpan, Table } from './table.ts';
import { hasValues, isValue, joinSigns } from './values.ts';

/** With fewer of its phrases lined up with the one above, it is justified prose or a formula. */
const MIN_ALIGNED_SHARE = 0.6;
/** With fewer of its cells filled, it is labels scattered over a form or a chart. */
const MIN_FILLED_SHARE = 0.3;
/** So few lines may line up by chance, as the parts of a formula do, and must be fuller to count as a table. */
const FEW_ROWS = 4;
const MIN_FILLED_SHARE_OF_FEW = 0.7;
/** If more of its lines run across columns, and it has few figures, it is justified prose. */
const MAX_STRADDLING_SHARE = 0.2;
const MATH_SIGN = /[=≈∑∏∫∂√]/;
/** No printed table has more columns. This also bounds the work. */
const MAX_COLUMNS = 100;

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
    let region = withLoneLines(core, limits, lines, borders);
    // A lone phrase in the first column is a title, and no heading, if it stands above a whole header.
    const isTitle = ([span]: Row) => span.left < extentOf(coreLines.flat()).left + span.size;
    if (!hasValues(lines[core.from] ?? []) && lines.slice(region.from, core.from).some(isTitle))
      region = { ...region, from: core.from };
    const table = toTable(lines.slice(region.from, region.to), borders);
    if (table) found.push(withoutLooseEnds(table, region, core, lines));
  });
  return found;
}

function toTable(printed: Row[], borders: Borders): Table | undefined {
  const width = extentOf(printed.flat());
  const isRuled = printed.map(
    (line, index) => index > 0 && isRuledBetween(printed[index - 1] as Row, line, width, borders),
  );
  const headerCount = countHeaderLines(printed, isRuled, borders);
  const bodyColumns = findColumns(printed.slice(headerCount));
  if (bodyColumns.length < 2 || bodyColumns.length > MAX_COLUMNS) return undefined;
  const lines = printed.map((line) => splitAtColumns(line, bodyColumns));
  const [header, body] = [lines.slice(0, headerCount), lines.slice(headerCount)];
  const columns = withoutStrays(withHeadings(bodyColumns, header), lines, headerCount);
  if (columns.length < 2 || !isTable(lines, headerCount, columns, borders)) return undefined;
  const headings = headerRows(header, columns, borders);
  const rows = [...headings, ...bodyRows(body, columns, isRuled.slice(headerCount))];
  return { columns, rows, headerRows: headings.length };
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
  const isFormula = (line: Row) =>
    line.some(({ text }) => MATH_SIGN.test(text)) && share(line, isValue) <= 0.5;
  if (
    lines.filter(isFormula).length > rows.length / 3 &&
    !borders.level.some(({ from, to }) => to - from > extentOf(columns).right - extentOf(columns).left - 1)
  )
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
