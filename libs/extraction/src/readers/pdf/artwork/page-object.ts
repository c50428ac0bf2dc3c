// What PDFium knows about one object of a page: a path, a picture, a run of text or a group of them.
import type { Rect } from '../layout/geometry.ts';
import { outColour, outFloat, outInteger, readString, type Pdfium } from '../pdfium.ts';
import { intersection, outRect, transformed, type Matrix } from './rects.ts';

export const WHITE = 0xffffff;

export interface Ink {
  /** 0xRRGGBB. */
  colour: number;
  /** From 0, which is invisible, to 255. */
  alpha: number;
}

export function inkOf(pdfium: Pdfium, object: number, use: 'fill' | 'stroke'): Ink {
  const { c, out } = pdfium;
  const get = use === 'fill' ? c.FPDFPageObj_GetFillColor : c.FPDFPageObj_GetStrokeColor;
  if (!get(object, out, out + 4, out + 8, out + 12)) return { colour: 0, alpha: 255 };
  return { colour: outColour(pdfium), alpha: outInteger(pdfium, 3) };
}

/** `outer` takes the space of the object's group to that of the page. */
export function boundsOf(pdfium: Pdfium, object: number, outer: Matrix): Rect {
  const { c, out } = pdfium;
  c.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12);
  return transformed(outRect(pdfium), outer);
}

export function matrixOf(pdfium: Pdfium, object: number): Matrix {
  pdfium.c.FPDFPageObj_GetMatrix(object, pdfium.out);
  const at = (index: number) => outFloat(pdfium, index);
  return [at(0), at(1), at(2), at(3), at(4), at(5)];
}

export function pixelsOf(pdfium: Pdfium, image: number): number {
  const isKnown = pdfium.c.FPDFImageObj_GetImagePixelSize(image, pdfium.out, pdfium.out + 4);
  return isKnown ? outInteger(pdfium, 0) * outInteger(pdfium, 1) : 0;
}

/** Whether an object belongs to an optional layer, which may be switched off. */
export function isInLayer(pdfium: Pdfium, object: number): boolean {
  const { c, out } = pdfium;
  const marks = c.FPDFPageObj_CountMarks(object);
  // Tagged files give nearly every object one mark, which has an id.
  if (marks === 0 || (marks === 1 && c.FPDFPageObj_GetMarkedContentID(object) >= 0)) return false;
  const nameOf = (index: number) =>
    readString(
      pdfium,
      (buffer, size) =>
        c.FPDFPageObjMark_GetName(c.FPDFPageObj_GetMark(object, index), buffer, size, out) &&
        outInteger(pdfium, 0),
    );
  return Array.from({ length: marks }, (_, index) => nameOf(index)).includes('OC');
}

/** Gives a function that narrows `window` to an object's clipping paths. Many objects share each path. */
export function clipReader(pdfium: Pdfium): (object: number, outer: Matrix, window: Rect) => Rect {
  const { c, out } = pdfium;
  const boundsByFirstSegment = new Map<number, Rect>();

  function pathBounds(clip: number, path: number): Rect {
    const first = c.FPDFClipPath_GetPathSegment(clip, path, 0);
    let bounds = boundsByFirstSegment.get(first);
    if (bounds) return bounds;
    bounds = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
    for (let index = c.FPDFClipPath_CountPathSegments(clip, path); index-- > 0;) {
      c.FPDFPathSegment_GetPoint(c.FPDFClipPath_GetPathSegment(clip, path, index), out, out + 4);
      bounds.left = Math.min(bounds.left, outFloat(pdfium, 0));
      bounds.right = Math.max(bounds.right, outFloat(pdfium, 0));
      bounds.bottom = Math.min(bounds.bottom, outFloat(pdfium, 1));
      bounds.top = Math.max(bounds.top, outFloat(pdfium, 1));
    }
    boundsByFirstSegment.set(first, bounds);
    return bounds;
  }

  return (object, outer, window) => {
    const clip = c.FPDFPageObj_GetClipPath(object);
    let visible = window;
    for (let path = c.FPDFClipPath_CountPaths(clip); path-- > 0;)
      visible = intersection(visible, transformed(pathBounds(clip, path), outer));
    return visible;
  };
}
