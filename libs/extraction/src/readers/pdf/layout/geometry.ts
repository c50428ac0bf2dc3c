/** The middle of small letters is about this many ems above their baseline. */
export const MIDDLE_OF_LETTERS = 0.3;

/** A rectangle in the page's own space, where y grows upwards. */
export interface Rect {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

/** A stretch along a line of text. */
export interface Extent {
  left: number;
  right: number;
}

/** Text on one line, placed as its reader sees it: x grows along the line, and y from one line to the next. */
export interface Span extends Extent {
  text: string;
  baseline: number;
  /** The font size. Distances are judged in these ems. */
  size: number;
  /** Grows in the order of drawing. */
  order: number;
  /** The words of a phrase, by which it can be split again. */
  words?: Word[] | undefined;
}

/** Glyphs with no space or jump between them. */
export interface Word extends Span {
  /** What parts it from the word drawn before: a space glyph, a space that PDFium infers, or a cell's edge. */
  space: 'none' | 'drawn' | 'guessed' | 'cell';
}

/** The direction in which lines run on the page, as a unit vector. */
export interface Direction {
  cos: number;
  sin: number;
}

/** All of a page's words that run in one direction. */
export interface Layer extends Direction {
  words: Word[];
}

export function along({ cos, sin }: Direction, x: number, y: number): number {
  return x * cos + y * sin;
}

/** Also turns a layer's `(x, baseline)` back into the page's y, as `along` does into its x. */
export function across({ cos, sin }: Direction, x: number, y: number): number {
  return x * sin - y * cos;
}

/** The clear distance between two spans along the line. Negative where they overlap. */
export function gapBetween(a: Extent, b: Extent): number {
  return Math.max(a.left - b.right, b.left - a.right);
}

/** The length that two stretches have in common. */
export function overlapOf(a: Extent, b: Extent): number {
  return Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left));
}

export function centreOf({ left, right }: Extent): number {
  return (left + right) / 2;
}

/** The shortest stretch that holds all of these. */
export function extentOf(parts: readonly Extent[]): Extent {
  const whole = { left: Infinity, right: -Infinity };
  for (const { left, right } of parts) {
    whole.left = Math.min(whole.left, left);
    whole.right = Math.max(whole.right, right);
  }
  return whole;
}

export function median(numbers: readonly number[]): number | undefined {
  return numbers.toSorted((a, b) => a - b)[numbers.length >>> 1];
}

/** The part of `items` that passes the test, from 0 to 1. */
export function share<T>(items: readonly T[], test: (item: T, index: number) => boolean): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

/** The index of the first item that passes, in a list where all later ones do too. */
export function firstPassing<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}
