import sharp, { type Sharp } from 'sharp';
import { ExtractionError } from '../../extraction-error.ts';
import type { Source } from '../../source.ts';
import { drawPage } from './draw-page.ts';
import { PdfDocument } from './pdf-document.ts';

/** A page, counted from 1, as a viewer shows it. */
export async function renderPdfPage(source: Source, page: number, longSidePx: number): Promise<Sharp> {
  using document = await PdfDocument.open(source.path);
  const drawing = document.withPage(page, (loaded) => drawPage(loaded, longSidePx));
  if (!drawing) throw new ExtractionError('unreadable');
  const { rgba, width, height } = drawing;
  return sharp(rgba, { raw: { width, height, channels: 4 } }).removeAlpha();
}
