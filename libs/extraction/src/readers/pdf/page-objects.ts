import type { Rect } from './layout/geometry.ts';
import type { PdfPage } from './pdf-document.ts';
import { outFloat, type Pdfium } from './pdfium.ts';

const [PATH, IMAGE, FORM] = [2, 3, 5];

/** The part of the page that a viewer shows. */
export function pageBox({ pdfium, handle }: PdfPage): Rect {
  pdfium.c.FPDF_GetPageBoundingBox(handle, pdfium.out);
  return outRect(pdfium);
}

/** The rectangle that the last call wrote, whichever corners it named. */
export function outRect(pdfium: Pdfium): Rect {
  const [x1, y1, x2, y2] = [
    outFloat(pdfium, 0),
    outFloat(pdfium, 1),
    outFloat(pdfium, 2),
    outFloat(pdfium, 3),
  ];
  return { left: Math.min(x1, x2), bottom: Math.min(y1, y2), right: Math.max(x1, x2), top: Math.max(y1, y2) };
}

/** How much a page draws besides text: the area of its images in square points, and its path segments. */
export function measureGraphics({ pdfium, handle }: PdfPage): { imageArea: number; segments: number } {
  const { c, out } = pdfium;
  const total = { imageArea: 0, segments: 0 };

  function visit(object: number, outerScale: number): void {
    const type = c.FPDFPageObj_GetType(object);
    if (type === PATH) total.segments += c.FPDFPath_CountSegments(object);
    if (type !== IMAGE && type !== FORM) return;
    c.FPDFPageObj_GetMatrix(object, out);
    const determinant = outFloat(pdfium, 0) * outFloat(pdfium, 3) - outFloat(pdfium, 1) * outFloat(pdfium, 2);
    const scale = outerScale * Math.abs(determinant);
    if (type === IMAGE) total.imageArea += scale;
    else
      for (let i = c.FPDFFormObj_CountObjects(object); i-- > 0;)
        visit(c.FPDFFormObj_GetObject(object, i), scale);
  }

  for (let i = c.FPDFPage_CountObjects(handle); i-- > 0;) visit(c.FPDFPage_GetObject(handle, i), 1);
  return total;
}
