import type { Sharp } from 'sharp';
import { encodePictures, MODEL_LONG_SIDE_PX } from '../pictures/encode-pictures.ts';
import { openFrame } from '../pictures/open-frame.ts';
import type { TaskContext } from '../pool/task-context.ts';
import { renderPdfPage } from '../readers/pdf/render-pdf-page.ts';
import type { Pictures } from '../results.ts';
import type { Limits, Source } from '../source.ts';

/** A PDF page, or a frame or page of a picture, as a model is shown it. Pages count from 1. */
export async function renderPage(
  { source, page }: { source: Source; page: number },
  { limits }: TaskContext,
): Promise<Pictures> {
  return encodePictures(await openPage(source, page, MODEL_LONG_SIDE_PX, limits));
}

/** A PDF page is drawn at `longSidePx`. A picture keeps its own size. */
export function openPage(source: Source, page: number, longSidePx: number, limits: Limits): Promise<Sharp> {
  return source.format === 'pdf' ? renderPdfPage(source, page, longSidePx) : openFrame(source, page, limits);
}
