import { firstPassing, share, type Span } from './geometry.ts';
import { findGutters, type Gutter, tallestFirst } from './gutters.ts';
import { isNumeric, isProse, isWide } from './prose.ts';
import { type Row, toRows } from './rows.ts';

/** Bounds the work on a page of very many small blocks. */
const MAX_DEPTH = 8;
/** The share of lines that decides what a column is. It leaves room for headings and short last lines. */
const MOST = 0.6;
/** The share of rows that must agree before their usual reading is overruled. */
const NEARLY_ALL = 0.8;
/** A run of this many lines that is drawn straight down is a column of text, however tall the page is. */
const MIN_COLUMN_LINES = 20;
/** A running head or foot is more than this many ems from the text, which not even double spacing is. */
const MARGIN_STEP = 2.5;
/** In a table, this share of the lines on one side have a partner on the other. */
const MIN_PAIRED_SHARE = 0.9;
/** Labels and values beside prose are further apart than this many ems, as lines of text are not. */
const SPACED_OUT_STEP = 2.2;
/** This share of them must be so far apart. The others are labels that wrap. */
const MIN_SPACED_OUT_SHARE = 0.7;
/** With this share of wide lines a side is text, even if it has many short items. */
const MIN_WIDE_SHARE = 0.4;

/** What one row holds next to a gutter, on each side. */
interface Facing {
  index: number;
  left: Span | undefined;
  right: Span | undefined;
  cells: number;
  /** Whether all of the row's cells are wide enough to be lines of columns. */
  isWide: boolean;
}

/** Parts a page into blocks in reading order. Each block is then read row by row. */
export function toBlocks(phrases: Span[], depth = 0): Row[][] {
  if (phrases.length === 0) return [];
  const rows = toRows(phrases);
  const dividers =
    depth < MAX_DEPTH ? tallestApart(findGutters(rows).flatMap((gutter) => dividing(gutter, rows))) : [];
  if (dividers.length === 0) return [rows];

  const parts: Span[][] = [];
  let done = 0;
  for (const { from, to, left, right } of dividers) {
    const beside = rows.slice(from, to).flat();
    const isLeft = (span: Span) => span.left <= (left + right) / 2;
    parts.push(
      rows.slice(done, from).flat(),
      beside.filter(isLeft),
      beside.filter((span) => !isLeft(span)),
    );
    done = to;
  }
  parts.push(rows.slice(done).flat());
  return parts.flatMap((part) => toBlocks(part, depth + 1));
}

/** The tallest gutters that share no row, from the top down. */
function tallestApart(gutters: Gutter[]): Gutter[] {
  const chosen: Gutter[] = [];
  for (const gutter of gutters.sort(tallestFirst)) {
    if (chosen.every(({ from, to }) => to <= gutter.from || gutter.to <= from)) chosen.push(gutter);
  }
  return chosen.sort((a, b) => a.from - b.from);
}

/** The stretches of a gutter that lie between columns of text, and not between those of a table. */
function dividing(gutter: Gutter, rows: Row[]): Gutter[] {
  const middle = (gutter.left + gutter.right) / 2;
  const facings = rows.slice(gutter.from, gutter.to).map((row, offset): Facing => {
    const at = firstPassing(row, ({ left }) => left > middle);
    return {
      index: gutter.from + offset,
      left: row[at - 1],
      right: row[at],
      cells: row.length,
      isWide: row.every(isWide),
    };
  });
  const over = (stretch: Facing[]) => {
    const from = stretch[0]?.index ?? 0;
    return { ...gutter, from, to: from + stretch.length };
  };
  if (!hasBothSides(facings)) return [];

  const stretches = drawnSideBySide(facings).filter(hasBothSides);
  const tallest = stretches.reduce((most, { length }) => Math.max(most, length), 0);
  const isDrawnRowByRow =
    stretches.length >= 3 && tallest < Math.min(MOST * facings.length, MIN_COLUMN_LINES);
  if (!isDrawnRowByRow) return stretches.filter(areSeparateTexts).map(withoutTablesAtEnds).map(over);

  // Cells may hold prose too, but then the drawing goes down each cell before it crosses the gutter.
  const body = withoutHeadAndFoot(facings);
  if (share(stretches, ({ length }) => length <= 2) >= NEARLY_ALL && hasProseOnBothSides(body))
    return [over(body)];
  // A table between two runs of columns may have a gap in the same place as they do.
  return stretches
    .filter((stretch) => share(stretch, (facing) => facing.isWide) > MOST && hasProseOnBothSides(stretch))
    .map(over);
}

function hasProseOnBothSides(facings: Facing[]): boolean {
  return sidesOf(facings).every((lines) => lines.length > 3 && isProse(lines));
}

function sidesOf(facings: Facing[]): [Span[], Span[]] {
  return [facings.flatMap(({ left }) => left ?? []), facings.flatMap(({ right }) => right ?? [])];
}

function hasBothSides(facings: Facing[]): boolean {
  return facings.some(({ left }) => left) && facings.some(({ right }) => right);
}

/** Cuts the rows apart wherever neither side was drawn straight on from one line to its next. */
function drawnSideBySide(facings: Facing[]): Facing[][] {
  const drawn = sidesOf(facings)
    .flat()
    .sort((a, b) => a.order - b.order);
  const ranks = new Map(drawn.map((span, rank) => [span, rank]));
  const joinsPrevious = new Uint8Array(facings.length);
  for (const side of ['left', 'right'] as const) {
    let [lastRow, lastRank] = [0, NaN];
    facings.forEach(({ [side]: span }, row) => {
      if (!span) return;
      const rank = ranks.get(span) ?? NaN;
      if (Math.abs(rank - lastRank) === 1) joinsPrevious.fill(1, lastRow + 1, row + 1);
      [lastRow, lastRank] = [row, rank];
    });
  }
  const stretches: Facing[][] = [];
  facings.forEach((facing, row) =>
    joinsPrevious[row] ? stretches.at(-1)?.push(facing) : stretches.push([facing]),
  );
  return stretches;
}

/** Leaves out a first or last row that stands well apart, as a running head does. */
function withoutHeadAndFoot(facings: Facing[]): Facing[] {
  const lines = facings.flatMap(({ left, right }) => left ?? right ?? []);
  const areApart = (upper?: Span, lower?: Span) =>
    upper && lower && lower.baseline - upper.baseline > MARGIN_STEP * lower.size;
  return facings.slice(
    areApart(lines[0], lines[1]) ? 1 : 0,
    areApart(lines.at(-2), lines.at(-1)) ? -1 : undefined,
  );
}

/** A table above or below columns of prose may have been drawn with them. Its amounts have labels to their left. */
function withoutTablesAtEnds(stretch: Facing[]): Facing[] {
  const isText = ({ left, right }: Facing) => !left || !right || isWide(left) || isWide(right);
  const isTable = (rows: Facing[]) => rows.length > 2 && share(sidesOf(rows)[1], isNumeric) > MOST;
  const [first, end] = [stretch.findIndex(isText), stretch.findLastIndex(isText) + 1];
  if (first < 0) return stretch;
  return stretch.slice(
    isTable(stretch.slice(0, first)) ? first : 0,
    isTable(stretch.slice(end)) ? end : undefined,
  );
}

/** Two sides that were drawn one after the other are two texts, unless they line up as a table or a form. */
function areSeparateTexts(stretch: Facing[]): boolean {
  const [left, right] = sidesOf(stretch);
  const fewer = Math.min(left.length, right.length);
  const [proseLeft, proseRight] = [isProse(left), isProse(right)];
  if (proseLeft && proseRight) return true;
  if (proseLeft || proseRight) return !areValues(proseLeft ? right : left);
  if (fewer < 3) return false;

  const pairs = stretch.filter((facing) => facing.left && facing.right);
  if (pairs.length < MOST * fewer) return !areValues(left) && !areValues(right);
  if (isList(left) && isList(right)) return true;
  const isGrid =
    pairs.length > MIN_PAIRED_SHARE * fewer && share(pairs, ({ cells }) => cells > 2) > NEARLY_ALL;
  return !isGrid && isWordy(left) && isWordy(right);
}

/** Whether lines are short and few enough to be amounts, dates or labels that belong to the other side's rows. */
function areValues(lines: Span[]): boolean {
  if (share(lines, isNumeric) > MOST) return true;
  const isSpacedOut = (line: Span, index: number) =>
    line.baseline - (lines[index - 1]?.baseline ?? -Infinity) > SPACED_OUT_STEP * line.size;
  return !isWordy(lines) && share(lines, isSpacedOut) > MIN_SPACED_OUT_SHARE;
}

function isWordy(lines: Span[]): boolean {
  return share(lines, (line) => isWide(line) && !line.text.endsWith(':')) > MIN_WIDE_SHARE;
}

/** Bullet points, or the entries of an index. */
function isList(lines: Span[]): boolean {
  return share(lines, ({ text }) => /^[•◦▪■●○‣]|\p{L}\S*(?:,| \.) ?\d[\d, –-]*$/u.test(text)) > 0.5;
}
