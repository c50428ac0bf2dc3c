import type { Artwork } from './artwork/read-artwork.ts';
import { areaOf, heightOf } from './artwork/rects.ts';
import { drawPage } from './draw-page.ts';
import { across, along, type Layer, type Rect, type Word } from './layout/geometry.ts';
import type { PdfPage } from './pdf-document.ts';

const MAX_STAMP_WORDS = 60;
/** Pictures that cover this share of a page can be its content. */
const MIN_PICTURE_SHARE = 0.3;
/** Text that leans by more than about 15 degrees is a watermark. This is the sine times the cosine. */
const WATERMARK_LEAN = 0.25;
/** Type that is larger than this share of the page's long side is a heading. */
const HEADING_SIZE = 0.025;
/** How far from an edge a stamp may lie, as a share of the page. Page numbers lie further in than words. */
const STAMP_MARGIN = { words: 0.09, numbers: 0.2 };
/** A page is blank if all of a drawing this small is nearly white. */
const BLANK_TEST = { longSidePx: 400, darkestValue: 251 };
/** About as many path segments as two lines of letters drawn as outlines have. */
const OUTLINED_TEXT_SEGMENTS = 2000;
/** A browser draws a rule as four thin boxes, so this allows for one at the head of a page and one at its foot. */
const MAX_SEGMENTS_OF_RULES = 40;
/** No part of a level rule is higher than this many points. */
const MAX_RULE_HEIGHT = 3;

/** Whether a page without text looks empty. Many programs paint such a page white, or leave a rule on it. */
export function isBlank(page: PdfPage, artwork: Artwork): boolean {
  const { c } = page.pdfium;
  const hasAnnotations = c.FPDFPage_GetAnnotCount(page.handle) > 0;
  if (!hasAnnotations && (c.FPDFPage_CountObjects(page.handle) === 0 || hasOnlyRules(artwork))) return true;
  if (imageArea(artwork) > 0) return false;
  return drawPage(page, BLANK_TEST.longSidePx).rgba.every((value) => value >= BLANK_TEST.darkestValue);
}

/** Whether the page's content is a picture, and its only text a page number, a scanner's line or a watermark. */
export function isStampedPicture(artwork: Artwork, layers: Layer[]): boolean {
  if (layers.reduce((sum, { words }) => sum + words.length, 0) > MAX_STAMP_WORDS) return false;
  const { box, segments } = artwork;
  if (!layers.every((layer) => layer.words.every((word) => isStamp(word, layer, box)))) return false;
  return imageArea(artwork) > MIN_PICTURE_SHARE * areaOf(box) || segments > OUTLINED_TEXT_SEGMENTS;
}

function hasOnlyRules({ paints, runs, segments }: Artwork): boolean {
  if (runs.length > 0 || paints.length === 0 || segments > MAX_SEGMENTS_OF_RULES) return false;
  return paints.every(({ kind, rect }) => kind === 'line' && heightOf(rect) <= MAX_RULE_HEIGHT);
}

function imageArea({ paints }: Artwork): number {
  return paints.reduce((sum, { kind, rect }) => sum + (kind === 'image' ? areaOf(rect) : 0), 0);
}

function isStamp(word: Word, layer: Layer, box: Rect): boolean {
  const isDiagonal = Math.abs(layer.cos * layer.sin) > WATERMARK_LEAN;
  if (isDiagonal) return true;
  const [width, height] = [box.right - box.left, box.top - box.bottom];
  const isHeading = word.size > HEADING_SIZE * Math.max(width, height);
  if (isHeading) return false;
  // How far the line lies from the nearer of the two edges that it runs along.
  const position =
    Math.abs(layer.cos) > Math.abs(layer.sin)
      ? (across(layer, word.left, word.baseline) - box.bottom) / height
      : (along(layer, word.left, word.baseline) - box.left) / width;
  return (
    Math.min(position, 1 - position) < (/\p{L}/u.test(word.text) ? STAMP_MARGIN.words : STAMP_MARGIN.numbers)
  );
}
