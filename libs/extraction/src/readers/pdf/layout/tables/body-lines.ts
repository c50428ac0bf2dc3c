import { type Extent, median, share, type Span } from '../geometry.ts';
import { isNumeric } from '../prose.ts';
import type { Row } from '../rows.ts';
import { place } from './table-columns.ts';
import { CLEARLY_CLOSER, MAX_LEADING, type PlacedSpan, stepBetween } from './table.ts';
import { isValue, isYear } from './values.ts';

/** What each sign says for a line being in the same row as the one above. Surer signs outweigh the others. */
export const WEIGHTS = { drawing: 4, spacing: 3, shortLine: 2, lowerCase: 1.5, fullLine: 1, alignment: 1.2 };
/** A line is this many ems from those beside it only if it is centred between two lines of another cell. */
export const HALF_STEP = 0.8;
/** A column holds figures if this share of its phrases are. */
const MIN_FIGURE_SHARE = 0.6;
/** A small first letter says nothing in a column where more than this share of the cells have one. */
const MAX_LOWER_CASE_SHARE = 0.8;
/** A table that is drawn row by row has finished a row at least once in this many lines. */
const MAX_LINES_PER_ROW = 12;
/** It has also finished this share of its records before it starts the next. */
const MIN_RECORDS_IN_TURN = 0.7;
/** A word's width is guessed from its share of the letters, and may be this many times that. */
const WORD_WIDTH_MARGIN = 1.2;
/** The width of a space, in ems, with some to spare. */
const SPACE = 0.5;

/** A printed line of a table's body. */
export interface BodyLine {
  row: Row;
  cells: PlacedSpan[];
  /** The columns of figures, after the first column, in which it has one. */
  figures: number[];
  isRuledAbove: boolean;
  /** The distance from the line above, in ems. */
  step: number;
  /** Above 0 if it seems to be in one row with the line above, and below 0 if not. */
  bond: number;
}

/** Places a body's lines in their columns, and weighs the signs of where one row ends and the next begins. */
export function bodyLines(rows: Row[], columns: Extent[], isRuled: boolean[]): BodyLine[] {
  const placed = rows.map((row) => row.map((span) => place(columns, span)));
  const byColumn = columns.map((): Span[] => []);
  for (const cells of placed) for (const { span, first } of cells) byColumn[first]?.push(span);
  const shareIn = (column: number, test: (span: Span) => boolean) => share(byColumn[column] ?? [], test);
  const holdsFigures = columns.map((_, column) => shareIn(column, isFigure) > MIN_FIGURE_SHARE);
  const lines = rows.map((row, index): BodyLine => {
    const cells = placed[index] ?? [];
    const above = rows[index - 1];
    return {
      row,
      cells,
      figures: cells.flatMap(({ span, first }) =>
        first > 0 && holdsFigures[first] && isFigure(span) ? first : [],
      ),
      isRuledAbove: isRuled[index] ?? false,
      step: above ? stepBetween(above[0], row[0]) : Infinity,
      bond: 0,
    };
  });
  if (lines.every(({ figures }) => figures.length > 0)) return lines;

  weighDrawing(lines);
  const mainCells = Map.groupBy(placed.filter(({ length }) => length > 1).flat(), ({ first }) => first);
  const isCapitalised = columns.map(
    (_, column) =>
      share(mainCells.get(column) ?? [], ({ span }) => startsInLowerCase(span)) < MAX_LOWER_CASE_SHARE,
  );
  weighText(lines, columns, isCapitalised);
  // Some statements print the date beside the first line of an entry, and the amount beside its last.
  const isDated = shareIn(0, isDateOrNumber) > MIN_FIGURE_SHARE;
  const startsEntry = ({ cells: [first, second], figures }: BodyLine) =>
    isDated &&
    first?.first === 0 &&
    isDateOrNumber(first.span) &&
    second !== undefined &&
    figures.length === 0;
  for (const line of lines)
    if (line.isRuledAbove || line.step > MAX_LEADING || (line.bond < WEIGHTS.spacing && startsEntry(line)))
      line.bond = -Infinity;
  return lines;
}

function isFigure(span: Span): boolean {
  return isValue(span) || isYear(span);
}

function isDateOrNumber(span: Span): boolean {
  return isNumeric(span) || /^\d{1,2}[ -]\p{L}{3}\b|^\p{L}{3}\.? \d{1,2}\b/u.test(span.text);
}

function startsInLowerCase({ text }: Span): boolean {
  return /^\(?\p{Ll}/u.test(text);
}

/** Most programs draw cell by cell. Lines are then in one row if the drawing goes back up from one to the other. */
function weighDrawing(lines: BodyLine[]): void {
  const byOrder = (a: PlacedSpan, b: PlacedSpan) => a.span.order - b.span.order;
  const drawn = lines.map(({ cells }) => cells.toSorted(byOrder));
  const firstFrom = drawn.map(([first]) => first as PlacedSpan);
  for (let index = lines.length - 2; index >= 0; index--) {
    const later = firstFrom[index + 1] as PlacedSpan;
    if (byOrder(later, firstFrom[index] as PlacedSpan) < 0) firstFrom[index] = later;
  }
  // Each line is compared by the first phrase drawn on or below it, and the last drawn above it.
  let last: PlacedSpan | undefined;
  const moves = drawn.map((cells, index) => {
    const [next, own] = [firstFrom[index] as PlacedSpan, cells.at(-1) as PlacedSpan];
    const move = last && (byOrder(next, last) < 0 ? 'up' : next.first < last.first ? 'left' : 'down');
    if (!last || byOrder(last, own) < 0) last = own;
    return move;
  });
  const rowCount = moves.filter((move) => move !== 'up').length;
  const recordCount = lines.filter(({ figures }) => figures.length > 0).length;
  const isRowByRow = rowCount > Math.max(lines.length / MAX_LINES_PER_ROW, MIN_RECORDS_IN_TURN * recordCount);
  if (!isRowByRow || (rowCount === 1 && recordCount !== 1) || !moves.includes('up')) return;
  lines.forEach((line, index) => {
    if (moves[index] === 'up') line.bond += WEIGHTS.drawing;
    else if (moves[index] === 'left') line.bond -= WEIGHTS.drawing;
  });
}

/** Compares each phrase with the one above it in its column: how close they are, and whether it reads on. */
function weighText(lines: BodyLine[], columns: Extent[], isCapitalised: boolean[]): void {
  const lastIn: (Span | undefined)[] = [];
  const pairs = lines.map(({ cells }) =>
    cells.flatMap(({ span, first }) => {
      const upper = lastIn[first];
      lastIn[first] = span;
      const step = upper ? stepBetween(upper, span) : 0;
      return upper && step > HALF_STEP && step < 2 * MAX_LEADING && !isValue(span)
        ? { upper, span, step, column: first }
        : [];
    }),
  );
  const isWhole = (line?: BodyLine) => (line?.cells.length ?? 0) > Math.max(1, columns.length / 2);
  const hasFigures = lines.some(({ figures }) => figures.length > 0);
  const wholeSteps = lines
    .filter((line, index) => isWhole(line) && isWhole(lines[index - 1]))
    .map(({ step }) => step);
  const steps = pairs
    .flat()
    .map(({ step }) => step)
    .filter((step) => step < MAX_LEADING);
  const leading = Math.min(...steps);
  const rowStep =
    (hasFigures ? median(wholeSteps) : undefined) ?? upperQuartile(lines.slice(1).map(({ step }) => step));
  const isPadded = rowStep - leading > CLEARLY_CLOSER;

  lines.forEach((line, index) => {
    const own = pairs[index] ?? [];
    if (line.step < HALF_STEP && own.length === 0) line.bond += WEIGHTS.spacing;
    if (own.length === 0) return;
    const step = Math.min(...own.map((pair) => pair.step));
    if (isPadded) line.bond += step < (leading + rowStep) / 2 ? WEIGHTS.spacing : -WEIGHTS.spacing;
    if (own.some(({ span, column }) => isCapitalised[column] && startsInLowerCase(span)))
      line.bond += WEIGHTS.lowerCase;
    const isShort = own.some(({ upper, span, column }) => hasRoomFor(upper, span, columns[column] as Extent));
    if (isShort && !own.every(({ span }) => startsInLowerCase(span))) line.bond -= WEIGHTS.shortLine;
    if (own.some(({ upper }) => upper.text.endsWith(':')) && line.cells[0]?.first === 0)
      line.bond -= WEIGHTS.shortLine;
  });
}

function upperQuartile(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor(0.75 * numbers.length)] ?? 0;
}

/** Whether the first word of `lower` would have fitted after `upper`, which then did not wrap. */
export function hasRoomFor(upper: Span, lower: Span, column: Extent): boolean {
  const word = lower.text.split(' ', 1)[0] ?? '';
  const wordWidth = ((lower.right - lower.left) * word.length) / lower.text.length;
  const room = Math.max(column.right - upper.right, upper.left - column.left);
  return room > WORD_WIDTH_MARGIN * wordWidth + SPACE * upper.size;
}
