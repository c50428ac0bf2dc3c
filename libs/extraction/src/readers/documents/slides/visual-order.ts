export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Placed {
  box: Box;
  text: string;
}

/** Boxes are often drawn a little larger than their text, so this share at each side may overlap a neighbour. */
const OVERLAP = 0.12;
/** A row of boxes is one of headings when it is at most this share of the height of the row below. */
const HEADING_HEIGHT = 0.6;
/** Columns are of one kind when the narrowest is at least this share of the widest. */
const SIMILAR_WIDTH = 0.75;
/** A slide with more shapes is a map or a plan, and simply goes from top to bottom. */
const MOST_SHAPES_CUT = 300;

type Axis = ['top', 'bottom'] | ['left', 'right'];
const DOWN: Axis = ['top', 'bottom'];
const ACROSS: Axis = ['left', 'right'];

/** Orders shapes as a person reads them, by cutting the slide again and again along its empty strips. */
export function inVisualOrder<T extends Placed>(shapes: T[]): T[] {
  if (shapes.length < 2 || shapes.length > MOST_SHAPES_CUT) return fromTheTop(shapes);
  const [rows, columns] = [cut(shapes, DOWN), cut(shapes, ACROSS)];
  if (columns.length > 1) {
    return (rows.length > 1 && isReadByRows(rows, columns) ? rows : columns).flatMap(inVisualOrder);
  }
  if (rows.length > 1) return joinColumnRows(rows).flatMap(inVisualOrder);
  // Nothing parts them, so the largest lies behind the others, as a backdrop or a card does.
  const largest = shapes.reduce((a, b) => (area(b.box) > area(a.box) ? b : a));
  const others = inVisualOrder(shapes.filter((shape) => shape !== largest));
  const below = others.findIndex(({ box }) => box.top >= largest.box.top);
  return others.toSpliced(below < 0 ? others.length : below, 0, largest);
}

export function area({ left, top, right, bottom }: Box): number {
  return (right - left) * (bottom - top);
}

export function overlaps(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function contains(outer: Box, inner: Box): boolean {
  return (
    outer.left <= inner.left &&
    outer.top <= inner.top &&
    outer.right >= inner.right &&
    outer.bottom >= inner.bottom
  );
}

/** Where a box comes to lie when `from` is moved and stretched onto `to`. */
export function mapped(box: Box, from: Box, to: Box): Box {
  const along = ([start, end]: Axis, value: number) =>
    to[start] +
    (value - from[start]) * (from[end] > from[start] ? (to[end] - to[start]) / (from[end] - from[start]) : 1);
  return {
    left: along(ACROSS, box.left),
    top: along(DOWN, box.top),
    right: along(ACROSS, box.right),
    bottom: along(DOWN, box.bottom),
  };
}

function fromTheTop<T extends Placed>(shapes: T[]): T[] {
  return shapes.toSorted((a, b) => a.box.top - b.box.top || a.box.left - b.box.left);
}

function cut<T extends Placed>(shapes: T[], [start, end]: Axis): T[][] {
  const margin = ({ box }: T) => (box[end] - box[start]) * OVERLAP;
  const groups: T[][] = [];
  let reach = -Infinity;
  for (const shape of shapes.toSorted((a, b) => a.box[start] + margin(a) - b.box[start] - margin(b))) {
    if (shape.box[start] + margin(shape) > reach || groups.length === 0) groups.push([]);
    groups.at(-1)?.push(shape);
    reach = Math.max(reach, shape.box[end] - margin(shape));
  }
  return groups;
}

/** A wide box above or below some columns must not part their headings from their text. */
function joinColumnRows<T extends Placed>(rows: T[][]): T[][] {
  const joined: T[][] = [];
  for (const row of rows) {
    const last = joined.at(-1) ?? [];
    const columns = cut(last, ACROSS).length;
    if (columns > 1 && cut([...last, ...row], ACROSS).length >= columns) last.push(...row);
    else joined.push([...row]);
  }
  return joined;
}

/** Shapes in a grid are labels with their values beside them, or else headings with their text below. */
function isReadByRows(rows: Placed[][], columns: Placed[][]): boolean {
  const hasDigit = ({ text }: Placed) => /\d/.test(text);
  const [first = [], last = []] = [columns[0], columns.at(-1)];
  if (last.length === first.length && last.every(hasDigit) && !first.every(hasDigit)) return true;
  const [firstHeight = 0, secondHeight = 0] = rows.map((row) => length(row, DOWN));
  if (firstHeight <= secondHeight * HEADING_HEIGHT) return false;
  if (columns.some((column) => cut(column, DOWN).length < rows.length / 2)) return false;
  const widths = columns.map((column) => length(column, ACROSS));
  if (Math.min(...widths) < Math.max(...widths) * SIMILAR_WIDTH) return true;
  if (first.length === last.length && first.every(({ text }) => text.trim().endsWith(':'))) return true;
  // What belongs together stands closer together.
  return narrowestGap(rows, DOWN) > narrowestGap(columns, ACROSS);
}

function extent(shapes: Placed[], [start, end]: Axis): [number, number] {
  return [Math.min(...shapes.map(({ box }) => box[start])), Math.max(...shapes.map(({ box }) => box[end]))];
}

function length(shapes: Placed[], axis: Axis): number {
  const [start, end] = extent(shapes, axis);
  return end - start;
}

function narrowestGap(groups: Placed[][], axis: Axis): number {
  const extents = groups.map((group) => extent(group, axis));
  return Math.min(...extents.slice(1).map(([start], index) => start - (extents[index]?.[1] ?? 0)));
}
