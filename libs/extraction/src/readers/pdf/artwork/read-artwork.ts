import type { Rect } from '../layout/geometry.ts';
import { pageBox, type PdfPage } from '../pdf-document.ts';
import { outFloat, outInteger } from '../pdfium.ts';
import { boundsOf, clipReader, inkOf, matrixOf, type Ink } from './page-object.ts';
import { readOutline } from './path-outline.ts';
import { grown, IDENTITY, intersection, multiply, shortSideOf, type Matrix } from './rects.ts';

const ObjectType = { text: 1, path: 2, image: 3, shading: 4, form: 5 };
const TextMode = { stroke: 1, invisible: 3 };
/** A box no thicker than this many points is a line. */
const MAX_LINE_THICKNESS = 3;
/** A closed rectangle has five points. */
const RECTANGLE_SEGMENTS = 5;

/** Something other than text that a page draws. */
export interface Paint extends Ink {
  /** A `line` or a `box` is level or upright. A `shape` is any other filled path, and a `curve` any other stroke. */
  kind: 'line' | 'box' | 'shape' | 'curve' | 'image' | 'gradient';
  /** The part of its bounds that is not clipped away. */
  rect: Rect;
  /** What has a higher order is painted on top. */
  order: number;
  object: number;
  /** The width of the pen, or 0 for what is filled. */
  penWidth: number;
}

/** Glyphs that are drawn by one command. */
export interface TextRun extends Ink {
  rect: Rect;
  order: number;
  object: number;
  /** The part of the page on which it may paint. */
  window: Rect;
}

export interface Artwork {
  /** The part of the page that a viewer shows. */
  box: Rect;
  paints: Paint[];
  runs: TextRun[];
  /** The number of points in all paths. */
  segments: number;
}

/** All that a page draws, in the order of drawing and in the page's space. This is the only walk over its objects. */
export function readArtwork(page: PdfPage): Artwork {
  const { pdfium, handle } = page;
  const { c, out } = pdfium;
  const artwork: Artwork = { box: pageBox(page), paints: [], runs: [], segments: 0 };
  const clipped = clipReader(pdfium);
  let order = 0;

  function visit(object: number, outer: Matrix, outerWindow: Rect): void {
    const type = c.FPDFPageObj_GetType(object);
    const window = clipped(object, outer, outerWindow);
    order++;
    if (type === ObjectType.text) addText(object, outer, window);
    else if (type === ObjectType.path) addPath(object, outer, window);
    else if (type === ObjectType.form) {
      const matrix = multiply(matrixOf(pdfium, object), outer);
      for (let index = 0, count = c.FPDFFormObj_CountObjects(object); index < count; index++)
        visit(c.FPDFFormObj_GetObject(object, index), matrix, window);
    } else {
      const add = adder(object, window, inkOf(pdfium, object, 'fill'), 0);
      add(type === ObjectType.image ? 'image' : 'gradient', boundsOf(pdfium, object, outer));
    }
  }

  function adder(object: number, window: Rect, { colour, alpha }: Ink, penWidth: number) {
    return (kind: Paint['kind'], bounds: Rect) => {
      const rect = intersection(bounds, window);
      if (alpha > 0 && shortSideOf(rect) >= 0)
        artwork.paints.push({ kind, rect, order, object, colour, alpha, penWidth });
    };
  }

  function addText(object: number, outer: Matrix, window: Rect): void {
    const mode = c.FPDFTextObj_GetTextRenderMode(object);
    const ink = inkOf(pdfium, object, mode === TextMode.stroke ? 'stroke' : 'fill');
    const alpha = mode === TextMode.invisible ? 0 : ink.alpha;
    artwork.runs.push({
      rect: boundsOf(pdfium, object, outer),
      order,
      object,
      window,
      colour: ink.colour,
      alpha,
    });
  }

  function addPath(object: number, outer: Matrix, window: Rect): void {
    const segments = c.FPDFPath_CountSegments(object);
    artwork.segments += segments;
    c.FPDFPath_GetDrawMode(object, out, out + 4);
    const isFilled = outInteger(pdfium, 0) !== 0;
    const isStroked = outInteger(pdfium, 1) !== 0;
    const bounds = boundsOf(pdfium, object, outer);
    const fill = isFilled ? adder(object, window, inkOf(pdfium, object, 'fill'), 0) : undefined;
    // Most paths are the thin boxes of a table's borders, whose points need not be read.
    if (!isStroked && segments <= RECTANGLE_SEGMENTS && isThin(bounds)) return fill?.('line', bounds);

    const matrix = multiply(matrixOf(pdfium, object), outer);
    const { edges, parts, isIrregular } = readOutline(pdfium, object, segments, matrix);
    if (isIrregular) fill?.('shape', bounds);
    else for (const part of parts) if (shortSideOf(part) > 0) fill?.(isThin(part) ? 'line' : 'box', part);
    if (!isStroked) return;

    c.FPDFPageObj_GetStrokeWidth(object, out);
    const penWidth = outFloat(pdfium, 0) * Math.sqrt(Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]));
    const stroke = adder(object, window, inkOf(pdfium, object, 'stroke'), penWidth);
    if (isIrregular) stroke('curve', bounds);
    for (const edge of edges) stroke(penWidth > MAX_LINE_THICKNESS ? 'box' : 'line', inked(edge, penWidth));
  }

  for (let index = 0, count = c.FPDFPage_CountObjects(handle); index < count; index++)
    visit(c.FPDFPage_GetObject(handle, index), IDENTITY, artwork.box);
  return artwork;
}

function isThin(rect: Rect): boolean {
  return shortSideOf(rect) <= MAX_LINE_THICKNESS;
}

/** A straight stroke is as wide as its pen, and no longer than its path. */
function inked(edge: Rect, penWidth: number): Rect {
  const { left, right, top, bottom } = grown(edge, penWidth / 2);
  const isLevel = edge.right - edge.left > edge.top - edge.bottom;
  return isLevel ? { ...edge, top, bottom } : { ...edge, left, right };
}
