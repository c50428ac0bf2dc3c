import { across, along, type Direction, type Rect } from '../layout/geometry.ts';
import type { Box } from '../layout/ruling.ts';
import { outFloat, type Pdfium } from '../pdfium.ts';

export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export const widthOf = (rect: Rect) => rect.right - rect.left;
export const heightOf = (rect: Rect) => rect.top - rect.bottom;
export const areaOf = (rect: Rect) => Math.max(0, widthOf(rect)) * Math.max(0, heightOf(rect));
export const shortSideOf = (rect: Rect) => Math.min(widthOf(rect), heightOf(rect));
export const longSideOf = (rect: Rect) => Math.max(widthOf(rect), heightOf(rect));

export function rectBetween(x1: number, y1: number, x2: number, y2: number): Rect {
  return { left: Math.min(x1, x2), bottom: Math.min(y1, y2), right: Math.max(x1, x2), top: Math.max(y1, y2) };
}

/** The rectangle that the last call wrote, whichever corners it named. */
export function outRect(pdfium: Pdfium): Rect {
  return rectBetween(outFloat(pdfium, 0), outFloat(pdfium, 1), outFloat(pdfium, 2), outFloat(pdfium, 3));
}

/** Its width or height is negative if the two do not meet. */
export function intersection(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    bottom: Math.max(a.bottom, b.bottom),
    right: Math.min(a.right, b.right),
    top: Math.min(a.top, b.top),
  };
}

export function union(a: Rect, b: Rect): Rect {
  return {
    left: Math.min(a.left, b.left),
    bottom: Math.min(a.bottom, b.bottom),
    right: Math.max(a.right, b.right),
    top: Math.max(a.top, b.top),
  };
}

export function grown({ left, bottom, right, top }: Rect, by: number): Rect {
  return { left: left - by, bottom: bottom - by, right: right + by, top: top + by };
}

export function meet(a: Rect, b: Rect): boolean {
  return a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;
}

export function contains(outer: Rect, inner: Rect): boolean {
  return (
    outer.left <= inner.left &&
    outer.right >= inner.right &&
    outer.bottom <= inner.bottom &&
    outer.top >= inner.top
  );
}

export function holdsCentreOf(outer: Rect, inner: Rect): boolean {
  const x = (inner.left + inner.right) / 2;
  const y = (inner.bottom + inner.top) / 2;
  return x >= outer.left && x <= outer.right && y >= outer.bottom && y <= outer.top;
}

/** The matrix that applies `inner` first, and then `outer`. */
export function multiply(inner: Matrix, outer: Matrix): Matrix {
  if (outer === IDENTITY) return inner;
  const [a, b, c, d, e, f] = inner;
  return [
    a * outer[0] + b * outer[2],
    a * outer[1] + b * outer[3],
    c * outer[0] + d * outer[2],
    c * outer[1] + d * outer[3],
    e * outer[0] + f * outer[2] + outer[4],
    e * outer[1] + f * outer[3] + outer[5],
  ];
}

/** The upright rectangle around a transformed one. */
export function transformed(rect: Rect, matrix: Matrix): Rect {
  if (matrix === IDENTITY) return rect;
  const [a, b, c, d, e, f] = matrix;
  const { left, bottom, right, top } = rect;
  return {
    left: Math.min(a * left, a * right) + Math.min(c * bottom, c * top) + e,
    right: Math.max(a * left, a * right) + Math.max(c * bottom, c * top) + e,
    bottom: Math.min(b * left, b * right) + Math.min(d * bottom, d * top) + f,
    top: Math.max(b * left, b * right) + Math.max(d * bottom, d * top) + f,
  };
}

/** Where a rectangle of the page lies among the words that run in `direction`. */
export function boxAmongWords(rect: Rect, direction: Direction): Box {
  const x1 = along(direction, rect.left, rect.top);
  const x2 = along(direction, rect.right, rect.bottom);
  const y1 = across(direction, rect.left, rect.top);
  const y2 = across(direction, rect.right, rect.bottom);
  return { left: Math.min(x1, x2), right: Math.max(x1, x2), top: Math.min(y1, y2), bottom: Math.max(y1, y2) };
}
