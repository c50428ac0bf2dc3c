import type { Rect } from '../layout/geometry.ts';
import { outFloat, type Pdfium } from '../pdfium.ts';
import { heightOf, rectBetween, union, widthOf, type Matrix } from './rects.ts';

const Segment = { line: 0, curve: 1, move: 2 };
/** A line whose ends differ by less than this many points is level or upright. */
const MAX_DRIFT = 0.5;
/** A longer path with curves is a drawing. A shorter one may be a frame with round corners. */
const MAX_ROUNDED_FRAME_SEGMENTS = 200;
const MIN_STRAIGHT_SHARE = 0.6;

/** What a path is made of, in the page's space. */
export interface Outline {
  /** The level and upright stretches, as rectangles with no thickness. */
  edges: Rect[];
  /** The bounds of each part that starts with a move of the pen. */
  parts: Rect[];
  /** Whether it has a curve or a slanted line. */
  isIrregular: boolean;
}

/** Whether a path is a rectangle but for its corners: most of its way round is level or upright. */
export function isRoundedBox({ edges, parts: [part, ...others] }: Outline): boolean {
  if (!part || others.length > 1) return false;
  const length = (rect: Rect) => widthOf(rect) + heightOf(rect);
  return (
    edges.reduce((sum, edge) => sum + length(edge), 0) >
    MIN_STRAIGHT_SHARE * 2 * length(part) * (1 + others.length)
  );
}

export function readOutline(pdfium: Pdfium, path: number, segments: number, matrix: Matrix): Outline {
  const { c, out } = pdfium;
  const outline: Outline = { edges: [], parts: [], isIrregular: false };
  let part: Rect | undefined;
  let lastX = 0;
  let lastY = 0;
  for (let index = 0; index < segments; index++) {
    const segment = c.FPDFPath_GetPathSegment(path, index);
    const type = c.FPDFPathSegment_GetType(segment);
    if (type === Segment.curve && segments > MAX_ROUNDED_FRAME_SEGMENTS)
      return { edges: [], parts: [], isIrregular: true };
    c.FPDFPathSegment_GetPoint(segment, out, out + 4);
    const x = outFloat(pdfium, 0) * matrix[0] + outFloat(pdfium, 1) * matrix[2] + matrix[4];
    const y = outFloat(pdfium, 0) * matrix[1] + outFloat(pdfium, 1) * matrix[3] + matrix[5];
    if (type === Segment.move) {
      if (part) outline.parts.push(part);
      part = undefined;
    } else {
      const edge = rectBetween(lastX, lastY, x, y);
      const isLevel = Math.abs(y - lastY) < MAX_DRIFT;
      const isUpright = Math.abs(x - lastX) < MAX_DRIFT;
      if (type === Segment.curve || (!isLevel && !isUpright)) outline.isIrregular = true;
      else if (isLevel !== isUpright) outline.edges.push(edge);
      part = part ? union(part, edge) : edge;
    }
    lastX = x;
    lastY = y;
  }
  if (part) outline.parts.push(part);
  return outline;
}
