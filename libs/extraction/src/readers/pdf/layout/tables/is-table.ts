import { type Extent, extentOf, gapBetween, share, type Span } from '../geometry.ts';
import type { Row } from '../rows.ts';
import type { Borders } from './borders.ts';
import { holdsDrawing, isAxis } from './charts.ts';
import { areAligned } from './regions.ts';
import { place } from './table-columns.ts';
import { hasValues, isValue } from './values.ts';

/** With fewer of its cells filled, it is labels scattered over a form or a chart. */
const MIN_FILLED_SHARE = 0.3;
/** Fewer lines than this may line up by chance, and must be fuller to count as a table. */
const FEW_ROWS = 4;
const MIN_FILLED_SHARE_OF_FEW = 0.6;
/** With fewer of its phrases lined up with one above, it is justified prose. */
const MIN_ALIGNED_SHARE = 0.6;
/** If more of its lines run across columns, and it has few figures, it is justified prose too. */
const MAX_STRADDLING_SHARE = 0.2;
/** With this share of its lines full, it is a table even if it seems to have an axis or a drawing. */
const FULL_SHARE = 0.8;
const MATH_SIGN = /[=≈∑∏∫∂√]/;

/** Lines whose phrases have been sorted into columns. */
export interface Candidate {
  header: Row[];
  body: Row[];
  columns: Extent[];
}

/** Tells a table from the other things that have gaps in their lines: prose, formulas, forms and charts. */
export function isTable(candidate: Candidate, borders: Borders): boolean {
  const { header, body, columns } = candidate;
  const [headings, records] = [header.filter(hasGaps), body.filter(hasGaps)];
  const rows = [...headings, ...records];
  if (rows.length < 2) return false;
  const filled = (lines: Row[]) =>
    lines.reduce((sum, { length }) => sum + length, 0) / (lines.length * columns.length);
  if (filled(records) < MIN_FILLED_SHARE) return false;
  if (rows.length < FEW_ROWS && filled(rows) < MIN_FILLED_SHARE_OF_FEW) return false;
  if (isFormula(candidate, rows.length, borders)) return false;

  const straddles = (line: Row) =>
    line.map((span) => place(columns, span)).some(({ first, last }) => first < last);
  const hasFewFigures = share(records, hasValues) < 0.5;
  if (hasFewFigures && body.filter(straddles).length > MAX_STRADDLING_SHARE * rows.length) return false;

  const stacks = columns.map((): Span[] => []);
  for (const line of records.length > 1 ? records : rows)
    for (const span of line) stacks[place(columns, span).first]?.push(span);
  // A single row has nothing to line up with, so its header must vouch for it.
  const isHeadedRow = headings.length > 0 && records.length === 1 && rows.some(({ length }) => length > 2);
  return (isHeadedRow || linesUp(stacks)) && !isChart(candidate, stacks, borders);
}

function hasGaps(line: Row): boolean {
  return line.length > 1;
}

/** A table may hold formulas too, but then it has a line drawn across it. */
function isFormula({ header, body, columns }: Candidate, rowCount: number, { level }: Borders): boolean {
  const isMath = (line: Row) => line.some(({ text }) => MATH_SIGN.test(text)) && share(line, isValue) <= 0.5;
  if (3 * [...header, ...body].filter(isMath).length <= rowCount) return false;
  const { left, right } = extentOf(columns);
  return !level.some(({ from, to }) => to - from >= Math.floor(right - left));
}

function linesUp(stacks: Span[][]): boolean {
  const isBelow = (span: Span, above?: Span) =>
    above !== undefined &&
    above.baseline < span.baseline - span.size / 2 &&
    (areAligned(span, above) || (isValue(span) && gapBetween(span, above) < 0));
  let [phrases, followers, aligned] = [0, 0, 0];
  for (const stack of stacks) {
    phrases += stack.length;
    followers += Math.max(stack.length - 1, 0);
    // Labels are often indented by turns.
    aligned += stack.filter(
      (span, at) => isBelow(span, stack[at - 1]) || isBelow(span, stack[at - 2]),
    ).length;
  }
  return aligned >= MIN_ALIGNED_SHARE * Math.max(followers, phrases / 2);
}

function isChart({ header, body, columns }: Candidate, stacks: Span[][], borders: Borders): boolean {
  const records = body.filter(hasGaps);
  const others = stacks.filter((stack) => !isAxis(stack));
  if (others.length < stacks.length && others.every(({ length }) => length <= FULL_SHARE * records.length))
    return true;
  const fullLines = body.filter(({ length }) => length === columns.length).length;
  if (fullLines > 2 && fullLines > FULL_SHARE * body.length) return false;
  const [top = 0, bottom = 0] = [header[0] ?? body[0], body.at(-1)].map((line) => line?.[0].baseline);
  return holdsDrawing({ ...extentOf(columns), top, bottom }, borders);
}
