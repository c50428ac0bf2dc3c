import type { Rect } from '../layout/geometry.ts';
import { pageBox, type PdfPage } from '../pdf-document.ts';
import { outFloat, outInteger } from '../pdfium.ts';
import { boundsOf, clipReader, inkOf, isInLayer, matrixOf, pixelsOf, type Ink } from './page-object.ts';
import { isRoundedBox, readOutline } from './path-outline.ts';
import { grown, IDENTITY, intersection, multiply, shortSideOf, type Matrix } from './rects.ts';

const ObjectType = { text: 1, path: 2, image: 3, shading: 4, form: 5 };
const TextMode = { stroke: 1, invisible: 3, stencil: 7 };
const NO_INK: Ink = { colour: 0, alpha: 0 };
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
  /** The number of points in a path, or of pixels in an image. */
  detail: number;
  /** Whether it is one side of a stroked box or shape. */
  isBorder: boolean;
}

type Brush = Omit<Paint, 'kind' | 'rect' | 'order' | 'isBorder'> & { window: Rect };

/** Glyphs that are drawn by one command. */
export interface TextRun extends Ink {
  rect: Rect;
  order: number;
  object: number;
  /** The part of the page on which it may paint. */
  window: Rect;
  /** Takes the space of its group to that of the page. */
  outer: Matrix;
  isInLayer: boolean;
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

  function visit(object: number, outer: Matrix, outerWindow: Rect, inLayer: boolean): void {
    const type = c.FPDFPageObj_GetType(object);
    const window = clipped(object, outer, outerWindow);
    order++;
    if (type === ObjectType.text) addText(object, outer, window, inLayer || isInLayer(pdfium, object));
    else if (type === ObjectType.path) addPath(object, outer, window);
    else if (type === ObjectType.form) {
      const matrix = multiply(matrixOf(pdfium, object), outer);
      const isGroupInLayer = inLayer || isInLayer(pdfium, object);
      for (let index = 0, count = c.FPDFFormObj_CountObjects(object); index < count; index++)
        visit(c.FPDFFormObj_GetObject(object, index), matrix, window, isGroupInLayer);
    } else {
      const kind = type === ObjectType.image ? 'image' : 'gradient';
      const { colour, alpha } = inkOf(pdfium, object, 'fill');
      const detail = type === ObjectType.image ? pixelsOf(pdfium, object) : 0;
      add(kind, boundsOf(pdfium, object, outer), { object, window, colour, alpha, penWidth: 0, detail });
    }
  }

  function add(kind: Paint['kind'], bounds: Rect, brush: Brush, isBorder = false): void {
    const { object, window, colour, alpha, penWidth, detail } = brush;
    const rect = intersection(bounds, window);
    if (alpha > 0 && shortSideOf(rect) >= 0)
      artwork.paints.push({ kind, rect, order, object, colour, alpha, penWidth, detail, isBorder });
  }

  function addText(object: number, outer: Matrix, window: Rect, inLayer: boolean): void {
    const mode = c.FPDFTextObj_GetTextRenderMode(object);
    // Such text has no ink of its own, and shows whatever is painted next.
    if (mode === TextMode.stencil) return;
    const ink = inkOf(pdfium, object, mode === TextMode.stroke ? 'stroke' : 'fill');
    const alpha = mode === TextMode.invisible ? 0 : ink.alpha;
    const rect = boundsOf(pdfium, object, outer);
    artwork.runs.push({ rect, order, object, outer, window, colour: ink.colour, alpha, isInLayer: inLayer });
  }

  function addPath(object: number, outer: Matrix, window: Rect): void {
    const segments = c.FPDFPath_CountSegments(object);
    artwork.segments += segments;
    c.FPDFPath_GetDrawMode(object, out, out + 4);
    const isFilled = outInteger(pdfium, 0) !== 0;
    const isStroked = outInteger(pdfium, 1) !== 0;
    const bounds = boundsOf(pdfium, object, outer);
    const brush = ({ colour, alpha }: Ink, penWidth = 0) => ({
      object,
      window,
      colour,
      alpha,
      penWidth,
      detail: segments,
    });
    const fill = brush(isFilled ? inkOf(pdfium, object, 'fill') : NO_INK);
    // Most paths are the thin boxes of a table's borders, whose points need not be read.
    if (!isStroked && segments <= RECTANGLE_SEGMENTS && isThin(bounds)) {
      add('line', bounds, fill);
      return;
    }

    const matrix = multiply(matrixOf(pdfium, object), outer);
    const outline = readOutline(pdfium, object, segments, matrix);
    const isFreeForm = outline.isIrregular && !isRoundedBox(outline);
    if (isFreeForm) add(isThin(bounds) ? 'line' : 'shape', bounds, fill);
    else
      for (const part of outline.parts)
        if (shortSideOf(part) > 0) add(isThin(part) ? 'line' : 'box', part, fill);
    if (!isStroked) return;

    c.FPDFPageObj_GetStrokeWidth(object, out);
    const penWidth = outFloat(pdfium, 0) * Math.sqrt(Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]));
    const pen = brush(inkOf(pdfium, object, 'stroke'), penWidth);
    if (isFreeForm) add('curve', bounds, pen);
    const isBorder = !outline.parts.every(isThin);
    for (const edge of outline.edges)
      add(penWidth > MAX_LINE_THICKNESS ? 'box' : 'line', inked(edge, penWidth), pen, isBorder);
  }

  for (let index = 0, count = c.FPDFPage_CountObjects(handle); index < count; index++)
    visit(c.FPDFPage_GetObject(handle, index), IDENTITY, artwork.box, false);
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
