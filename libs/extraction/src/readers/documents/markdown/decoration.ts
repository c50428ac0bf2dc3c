/** Bullets, icons and spacers are shorter than this in both directions. */
const SMALLEST_PICTURE_PT = 32;
/** Rules and borders are thinner than this. */
const THINNEST_PICTURE_PT = 7;
/** With fewer shapes than this, a group is a box with a frame or a shadow, and not a drawing. */
export const FEWEST_SHAPES_IN_DRAWING = 3;

export const TWIPS_PER_POINT = 20;
const POINTS_PER_UNIT = new Map([
  ['pt', 1],
  ['px', 0.75],
  ['', 0.75],
  ['in', 72],
  ['cm', 72 / 2.54],
  ['mm', 72 / 25.4],
  ['pc', 12],
  ['em', 12],
  ['rem', 12],
]);

/** In points. A side that the file does not state is undefined. */
export interface Size {
  width?: number;
  height?: number;
}

/** In a table's cell even an icon can be the answer, as a tick or a traffic light is. */
export function isDecoration({ width, height }: Size, isInCell = false): boolean {
  const sides = [width, height].filter((side) => side !== undefined);
  if (sides.length === 0) return false;
  return Math.min(...sides) < THINNEST_PICTURE_PT || (!isInCell && Math.max(...sides) < SMALLEST_PICTURE_PT);
}

/** A length such as `2.5cm` in points. A bare number counts pixels. */
export function points(length: string | undefined): number | undefined {
  const [, amount, unit = ''] = /^\s*(-?(?:\d+(?:\.\d*)?|\.\d+))([a-z]*)\s*$/.exec(length ?? '') ?? [];
  const scale = POINTS_PER_UNIT.get(unit);
  return amount && scale ? Number(amount) * scale : undefined;
}
