import type { Artwork } from './artwork/read-artwork.ts';
import { areaOf } from './artwork/rects.ts';
import { drawPage } from './draw-page.ts';
import { across, along, type Layer, type Rect, type Word } from './layout/geometry.ts';
import type { PdfPage } from './pdf-document.ts';

const MAX_STAMP_WORDS = 60;
/** About as many path segments as two lines of letters drawn as outlines have. */
const OUTLINED_TEXT_SEGMENTS = 2000;

/** Whether a page without text looks empty. Many programs paint such a page white. */
export function isBlank(page: PdfPage, artwork: Artwork): boolean {
  const { c } = page.pdfium;
  if (c.FPDFPage_CountObjects(page.handle) + c.FPDFPage_GetAnnotCount(page.handle) === 0) return true;
  if (imageArea(artwork) > 0) return false;
  return drawPage(page, 400).rgba.every((value) => value > 250);
}

/** Whether the page's content is a picture, and its only text a page number, a scanner's line or a watermark. */
export function isStampedPicture(artwork: Artwork, layers: Layer[]): boolean {
  if (layers.reduce((sum, { words }) => sum + words.length, 0) > MAX_STAMP_WORDS) return false;
  const { box, segments } = artwork;
  if (!layers.every((layer) => layer.words.every((word) => isStamp(word, layer, box)))) return false;
  return imageArea(artwork) > 0.3 * areaOf(box) || segments > OUTLINED_TEXT_SEGMENTS;
}

function imageArea({ paints }: Artwork): number {
  return paints.reduce((sum, { kind, rect }) => sum + (kind === 'image' ? areaOf(rect) : 0), 0);
}

function isStamp(word: Word, layer: Layer, box: Rect): boolean {
  const isDiagonal = Math.abs(layer.cos * layer.sin) > 0.25;
  if (isDiagonal) return true;
  const [width, height] = [box.right - box.left, box.top - box.bottom];
  const isHeading = word.size > 0.025 * Math.max(width, height);
  if (isHeading) return false;
  // How far the line lies from the nearer of the two edges that it runs along.
  const position =
    Math.abs(layer.cos) > 0.5
      ? (across(layer, word.left, word.baseline) - box.bottom) / height
      : (along(layer, word.left, word.baseline) - box.left) / width;
  return Math.min(position, 1 - position) < (/\p{L}/u.test(word.text) ? 0.09 : 0.2);
}
