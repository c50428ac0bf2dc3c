import { firstPassing, gapBetween, type Span } from '../geometry.ts';
import { isNumeric, startsMidSentence } from '../prose.ts';
import type { Row } from '../rows.ts';
import { MAX_LEADING } from './table.ts';

/** Two paragraphs of one cell are at most this many ems apart. */
const MAX_PARAGRAPH_STEP = 3.2;
/** A step down of more than this many ems is a whole line. */
const MIN_LEADING = 0.9;
/** Phrases that are less than this many ems below each other are side by side. */
const MIN_STEP = 0.5;
/** Two cells are centred beside each other if their middles are within this many ems. */
const CENTRED = 0.3;
/** The later lines of a cell start within this many ems of its first. */
const MAX_HANGING_INDENT = 2;
/** They end at most a long word, in ems, past the line above. */
const MAX_OVERHANG = 6;
/** Taller stacks are one row only if their sentences run on. They may be a table drawn column by column. */
const MAX_SHORT_CELL_LINES = 4;

/** The first and last of the printed lines that one row of a table may take up. */
type LineRange = [number, number];

interface Placed {
  span: Span;
  line: number;
}

/** Joins lines that are one row of wrapped cells. A cell's lines stay apart by line breaks. */
export function joinWrappedCells(rows: Row[]): Row[] {
  if (rows.every((row) => row.length === 1)) return rows;
  return wrappedLineGroups(rows).flatMap((group) =>
    group.length === 1 ? group : [stackUp(group.flat()).map(toCell) as Row],
  );
}

/**
 * Groups the lines of each row whose cells wrap. Tables are mostly drawn cell by cell, so a row shows itself
 * where the drawing goes down one cell and then back up to the next.
 */
export function wrappedLineGroups(rows: Row[]): Row[][] {
  const joinsPrevious = new Uint8Array(rows.length);
  for (const [first, last] of rowRanges(rows)) joinsPrevious.fill(1, first + 1, last + 1);
  const groups: Row[][] = [];
  rows.forEach((row, index) => {
    const [group, above] = [groups.at(-1), rows[index - 1]];
    const cellCount = group?.[0]?.length ?? 0;
    if (group && above && (joinsPrevious[index] || (cellCount > 2 && runsOnFrom(above, row, cellCount))))
      group.push(row);
    else groups.push([row]);
  });

  return groups.flatMap((group) =>
    group.length === 1 || areOneRow(stackUp(group.flat())) ? [group] : group.map((row) => [row]),
  );
}

function rowRanges(rows: Row[]): LineRange[] {
  const drawn = rows
    .flatMap((row, line) => row.map((span) => ({ span, line })))
    .sort((a, b) => a.span.order - b.span.order);
  const ranges: LineRange[] = [];
  drawn.forEach((next, index) => {
    const last = drawn[index - 1];
    if (!last || next.span.left < last.span.right) return;
    if (next.span.baseline - last.span.baseline > MIN_LEADING * last.span.size && next.line > last.line)
      return;

    // The drawing has stepped sideways, from the foot of one cell to the head of the next.
    let foot = next;
    for (let i = index + 1, below; (below = drawn[i]) && isNextLine(foot.span, below.span); i++) {
      if (below.span.left < last.span.right) break;
      foot = below;
    }
    const stack = [last];
    for (let i = index - 2, above; (above = drawn[i]) && above.span.right < next.span.left; i--) {
      if (!isNextLine(above.span, (stack.at(-1) as Placed).span)) break;
      stack.push(above);
    }
    const head = headOfCell(stack, next, foot);
    ranges.push([Math.min(head.line, next.line), Math.max(last.line, foot.line)]);
  });
  return ranges;
}

/** `stack` runs upwards from a cell's last line, and may go on into the text above the cell. */
function headOfCell(stack: Placed[], besideHead: Placed, besideFoot: Placed): Placed {
  const { baseline, size } = (stack[0] as Placed).span;
  const centredAt = besideHead.span.baseline + besideFoot.span.baseline - baseline;
  const centred = stack.findIndex(({ span }) => Math.abs(span.baseline - centredAt) < CENTRED * size);
  const level = stack.findLastIndex(({ line }) => line >= besideHead.line);
  let head = Math.max(centred, level, 0);
  while (head < stack.length - 1 && startsMidSentence((stack[head] as Placed).span)) head++;
  return stack[head] as Placed;
}

/** Whatever the order of drawing, a line may do no more than go on with some of the sentences above it. */
function runsOnFrom(above: Row, row: Row, cellCount: number): boolean {
  if (row.length >= cellCount) return false;
  return row.every((span) => {
    const upper = above[firstPassing(above, ({ right }) => right > span.left)];
    const isUnderText = upper && isNextLine(upper, span) && /\S \S+ \S/.test(upper.text);
    return (
      isUnderText &&
      /^\p{Ll}/u.test(span.text) &&
      Math.abs(upper.left - span.left) < MAX_HANGING_INDENT * span.size &&
      span.right < upper.right + MAX_OVERHANG * span.size
    );
  });
}

function isNextLine(upper: Span, lower: Span): boolean {
  const step = (lower.baseline - upper.baseline) / Math.max(upper.size, lower.size);
  return step > MIN_STEP && step < MAX_LEADING && gapBetween(upper, lower) < 0;
}

/** Sorts spans into the stacks that white runs between, each from the top down. */
function stackUp(spans: Span[]): Row[] {
  const stacks: Row[] = [];
  let reach = -Infinity;
  for (const span of spans.sort((a, b) => a.left - b.left)) {
    if (span.left < reach) stacks.at(-1)?.push(span);
    else stacks.push([span]);
    reach = Math.max(reach, span.right);
  }
  return stacks.map((stack) => stack.sort((a, b) => a.baseline - b.baseline));
}

/** A table drawn column by column also goes down and back up, but its stacks are many values, not one text. */
function areOneRow(cells: Row[]): boolean {
  if (cells.length < 2 || !cells.every(isOneText)) return false;
  if (cells.some((cell) => cell.length > 1 && cell.every(isNumeric))) return false;
  if (cells.some((cell) => cell.filter(isNumeric).length > 2)) return false;
  if (cells.some((cell) => cell.filter(({ text }) => text.endsWith(':')).length > 1)) return false;

  const heights = cells.map(({ length }) => length).sort((a, b) => a - b);
  const [shortest = 0, tallest = 0] = [heights[0], heights.at(-1)];
  const runsOn = (cell: Row) =>
    cell.some((line, i) => i > 0 && startsMidSentence(line) && (cell[i - 1] as Span).text.length > 3);
  return shortest === 1 || (shortest < tallest && tallest <= MAX_SHORT_CELL_LINES) || cells.some(runsOn);
}

/** Whether lines follow each other down, neither side by side nor far apart. */
function isOneText(lines: Row): boolean {
  return lines.slice(1).every((line, index) => {
    const step = (line.baseline - (lines[index] as Span).baseline) / line.size;
    return step >= MIN_STEP && step < MAX_PARAGRAPH_STEP;
  });
}

function toCell(lines: Row): Span {
  return lines.reduce((cell, line) => ({
    ...line,
    text: `${cell.text}\n${line.text}`,
    left: Math.min(cell.left, line.left),
    right: Math.max(cell.right, line.right),
  }));
}
