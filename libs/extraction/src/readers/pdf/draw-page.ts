import { ExtractionError } from '../../extraction-error.ts';
import type { PageBox } from '../../results.ts';
import { heightOf, intersection, multiply, transformed, widthOf, type Matrix } from './artwork/rects.ts';
import type { Rect } from './layout/geometry.ts';
import { pageBox, type PdfPage } from './pdf-document.ts';

const MAX_SIDE_PX = 5000;
const WHITE = 0xffffffff;
const WITH_ANNOTATIONS = 0x01;
const AS_RGBA = 0x10;
const WHOLE_PAGE: PageBox = { x: 0, y: 0, width: 1, height: 1 };

/** For each quarter turn of a page, from fractions of its own box, counted upwards, to fractions of its picture. */
const TURNS: Matrix[] = [
  [1, 0, 0, -1, 0, 1],
  [0, 1, 1, 0, 0, 0],
  [-1, 0, 0, 1, 1, 0],
  [0, -1, -1, 0, 1, 1],
];

export interface Drawing {
  rgba: Buffer;
  width: number;
  height: number;
}

/** Draws a page, or a part of it, on white, with its annotations and form values. Its paper size does not matter. */
export function drawPage(page: PdfPage, longSidePx: number, part = WHOLE_PAGE): Drawing {
  const { c, heap } = page.pdfium;
  const [pageWidth, pageHeight] = [c.FPDF_GetPageWidthF(page.handle), c.FPDF_GetPageHeightF(page.handle)];
  const scale =
    Math.min(longSidePx, MAX_SIDE_PX) / Math.max(part.width * pageWidth, part.height * pageHeight);
  const [wholeWidth, wholeHeight] = [Math.round(pageWidth * scale) || 1, Math.round(pageHeight * scale) || 1];
  const width = Math.round(part.width * pageWidth * scale) || 1;
  const height = Math.round(part.height * pageHeight * scale) || 1;

  const form = page.form();
  const bitmap = c.FPDFBitmap_Create(width, height, 1);
  if (!bitmap) throw new ExtractionError('too_large');
  const placement = [
    -part.x * wholeWidth,
    -part.y * wholeHeight,
    wholeWidth,
    wholeHeight,
    0,
    WITH_ANNOTATIONS | AS_RGBA,
  ];
  c.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  c.FPDF_RenderPageBitmap(bitmap, page.handle, ...placement);
  c.FPDF_FFLDraw(form, bitmap, page.handle, ...placement);
  const start = c.FPDFBitmap_GetBuffer(bitmap);
  const rgba = Buffer.from(heap.HEAPU8.subarray(start, start + width * height * 4));
  c.FPDFBitmap_Destroy(bitmap);
  return { rgba, width, height };
}

/** Takes the page's space to fractions of its picture, from the top left corner, however it is turned or cropped. */
export function pictureMatrix(page: PdfPage): Matrix {
  const box = pageBox(page);
  const [width, height] = [widthOf(box), heightOf(box)];
  const toFractions: Matrix = [1 / width, 0, 0, 1 / height, -box.left / width, -box.bottom / height];
  return multiply(toFractions, TURNS[page.pdfium.c.FPDFPage_GetRotation(page.handle)] as Matrix);
}

export function boxOnPicture(page: PdfPage, rect: Rect): PageBox {
  const shown = transformed(intersection(rect, pageBox(page)), pictureMatrix(page));
  const rounded = (fraction: number) => Math.abs(Number(fraction.toFixed(4)));
  return {
    x: rounded(shown.left),
    y: rounded(shown.bottom),
    width: rounded(widthOf(shown)),
    height: rounded(heightOf(shown)),
  };
}
