import sharp, { type Sharp } from 'sharp';
import { throwAsUnreadable } from '../extraction-error.ts';

export interface GreyImage {
  pixels: Buffer;
  width: number;
  height: number;
}

/** An A4 page at 300 dpi. More costs time and reads no better. */
const MOST_PIXELS = 8_700_000;
/** Smaller pictures, such as screenshots, have letters too few pixels high. */
const FEWEST_PIXELS = 3_000_000;
const MOST_ENLARGED = 2.5;
/** Tesseract's coordinates have 16 bits, and a skewed picture grows when it is straightened. */
const LONGEST_SIDE = 20_000;

/** Ink differs from paper by more grey levels than this, and a scanner's noise by fewer. */
const EDGE_CONTRAST = 48;
/** Counting the edges in one row of this many is enough to find text. */
const ROW_STEP = 7;

/** Even faint print is darker than this. */
const PAPER_WHITE = 240;
/** A page whose ink fits in this share of it holds only a logo, a stamp or a few lines. */
const SPARSE_SHARE = 0.1;
/** Tesseract overlooks text that touches a picture's edge. */
const MARGIN_PX = 60;

/** A picture in grey on white, at a size that suits OCR. */
export async function toGreyImage(image: Sharp): Promise<GreyImage> {
  const { width, height } = (await image.metadata()).autoOrient;
  const area = width * height;
  const wanted = Math.sqrt(Math.min(Math.max(area, FEWEST_PIXELS), MOST_PIXELS) / area);
  const scale = Math.min(wanted, MOST_ENLARGED, LONGEST_SIDE / Math.max(width, height));
  const sized = image.clone().resize(Math.ceil(width * scale), Math.ceil(height * scale), { fit: 'fill' });
  return decode(sized.flatten({ background: 'white' })).catch(throwAsUnreadable);
}

export async function turned(image: GreyImage, degrees: number): Promise<GreyImage> {
  if (degrees === 0) return image;
  return decode(open(image).rotate(degrees, { background: 'white' }));
}

/** The part of a nearly empty page that holds its ink. A fuller page is given back whole, as it would gain little. */
export async function withoutEmptySpace(image: GreyImage): Promise<GreyImage> {
  const { pixels, width, height } = image;
  let [left, top, right, bottom] = [width, -1, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if ((pixels[y * width + x] ?? 0) >= PAPER_WHITE) continue;
      if (top < 0) top = y;
      left = Math.min(left, x);
      right = Math.max(right, x);
      bottom = y;
    }
    if (top >= 0 && (right - left) * (bottom - top) > SPARSE_SHARE * width * height) return image;
  }
  if (top < 0) return image;
  [left, top] = [Math.max(0, left - MARGIN_PX), Math.max(0, top - MARGIN_PX)];
  [right, bottom] = [Math.min(width, right + MARGIN_PX), Math.min(height, bottom + MARGIN_PX)];
  return decode(open(image).extract({ left, top, width: right - left, height: bottom - top }));
}

/** The square of a picture that has the most edges, and so most likely text. */
export function busiestPart(image: GreyImage, side: number): Promise<GreyImage> {
  const [width, height] = [Math.min(side, image.width), Math.min(side, image.height)];
  let best = { left: 0, top: 0, edges: -1 };
  for (let top = 0; top + height <= image.height; top += side / 4) {
    for (let left = 0; left + width <= image.width; left += side / 4) {
      let edges = 0;
      for (let y = top; y < top + height; y += ROW_STEP) {
        for (let at = y * image.width + left, end = at + width - 2; at < end; at += 2) {
          if (isEdge(image.pixels, at, at + 2)) edges++;
        }
      }
      if (edges > best.edges) best = { left, top, edges };
    }
  }
  return decode(open(image).extract({ left: best.left, top: best.top, width, height }));
}

export function isEdge(pixels: Buffer, from: number, to: number): boolean {
  const step = (pixels[to] ?? 0) - (pixels[from] ?? 0);
  return step > EDGE_CONTRAST || step < -EDGE_CONTRAST;
}

/** As a PGM file, which costs nothing to write or to read. */
export function toFile({ pixels, width, height }: GreyImage): Buffer {
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);
}

function open({ pixels, width, height }: GreyImage): Sharp {
  return sharp(pixels, { raw: { width, height, channels: 1 } });
}

async function decode(image: Sharp): Promise<GreyImage> {
  const { data, info } = await image
    .toColourspace('b-w')
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  return { pixels: data, width: info.width, height: info.height };
}
