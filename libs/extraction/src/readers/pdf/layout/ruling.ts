/** A rectangle in the coordinates of words: y grows down the page, so `top` is less than `bottom`. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** The straight lines and filled rectangles of a page, in the order of drawing. Touching pieces are not joined. */
export interface Ruling {
  /** Level and upright lines, whether stroked or drawn as thin boxes. Each is as thick as its ink. */
  lines: Box[];
  /** `colour` is 0xRRGGBB. */
  fills: (Box & { colour: number })[];
  /** The bounds of curves and slanted shapes, such as the lines and slices of charts. */
  drawings: Box[];
}

export const NO_RULING: Ruling = { lines: [], fills: [], drawings: [] };
