import sharp, { type Sharp } from 'sharp';
import { ExtractionError } from '../../extraction-error.ts';
import type { PageBox } from '../../results.ts';
import type { Source } from '../../source.ts';
import { drawPage } from './draw-page.ts';
import { PdfDocument } from './pdf-document.ts';

/** As a share of the page's width and height. */
const FIGURE_MARGIN = 0.1;

/** A page, counted from 1, or a part of it, as a viewer shows it. */
export async function renderPdfPage(
  source: Source,
  page: number,
  longSidePx: number,
  part?: PageBox,
): Promise<Sharp> {
  using document = await PdfDocument.open(source.path);
  const drawing = document.withPage(page, (loaded) => drawPage(loaded, longSidePx, part));
  if (!drawing) throw new ExtractionError('unreadable');
  const { rgba, width, height } = drawing;
  return sharp(rgba, { raw: { width, height, channels: 4 } }).removeAlpha();
}

/** A figure with some of the page around it, where its title, axis labels and legend are. */
export function renderPdfFigure(
  source: Source,
  page: number,
  box: PageBox,
  longSidePx: number,
): Promise<Sharp> {
  const [x, y] = [Math.max(0, box.x - FIGURE_MARGIN), Math.max(0, box.y - FIGURE_MARGIN)];
  const width = Math.min(1, box.x + box.width + FIGURE_MARGIN) - x;
  const height = Math.min(1, box.y + box.height + FIGURE_MARGIN) - y;
  return renderPdfPage(source, page, longSidePx, { x, y, width, height });
}
