import { ExtractionError } from '../../extraction-error.ts';
import type { PdfPage } from './pdf-document.ts';

const MAX_SIDE_PX = 5000;
const WHITE = 0xffffffff;
const WITH_ANNOTATIONS = 0x01;
const AS_RGBA = 0x10;

/** Draws a page on white, with its annotations and form values. The size depends on its shape alone. */
export function drawPage(page: PdfPage, longSidePx: number): { rgba: Buffer; width: number; height: number } {
  const { c, heap } = page.pdfium;
  const [pageWidth, pageHeight] = [c.FPDF_GetPageWidthF(page.handle), c.FPDF_GetPageHeightF(page.handle)];
  const scale = Math.min(longSidePx, MAX_SIDE_PX) / Math.max(pageWidth, pageHeight);
  const width = Math.round(pageWidth * scale) || 1;
  const height = Math.round(pageHeight * scale) || 1;

  const form = page.form();
  const bitmap = c.FPDFBitmap_Create(width, height, 1);
  if (!bitmap) throw new ExtractionError('too_large');
  const placement = [0, 0, width, height, 0, WITH_ANNOTATIONS | AS_RGBA];
  c.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  c.FPDF_RenderPageBitmap(bitmap, page.handle, ...placement);
  c.FPDF_FFLDraw(form, bitmap, page.handle, ...placement);
  const start = c.FPDFBitmap_GetBuffer(bitmap);
  const rgba = Buffer.from(heap.HEAPU8.subarray(start, start + width * height * 4));
  c.FPDFBitmap_Destroy(bitmap);
  return { rgba, width, height };
}
