import { readFile } from 'node:fs/promises';
import sharp from 'sharp';
import { MODEL_LONG_SIDE_PX } from './encode-pictures.ts';
import type { Frame } from './frame.ts';

/** At this density one unit of the drawing is one pixel. */
const NATURAL_DPI = 72;
/** A drawing is enlarged so that its small print is legible, but an icon need not fill a whole picture. */
const MOST_ENLARGED = 4;
const BLANK = { width: 64, height: 64, channels: 3, background: 'white' } as const;

/** An SVG that cannot be drawn is a blank picture, as in a browser, since its source is still worth reading. */
export async function drawSvg(path: string): Promise<Frame> {
  const svg = await parseSvg(path);
  if (!svg)
    return { width: BLANK.width, height: BLANK.height, frames: 1, open: () => sharp({ create: BLANK }) };
  const { bytes, width, height } = svg;
  const scale = Math.min(MOST_ENLARGED, MODEL_LONG_SIDE_PX / Math.max(width, height));
  const density = Math.max(1, NATURAL_DPI * scale);
  return { width, height, frames: 1, open: () => sharp(bytes, { density, limitInputPixels: false }) };
}

/** The renderer gets bytes and no path. It then has no folder to load other files from, and it never uses a network. */
export async function parseSvg(path: string) {
  const bytes = await readFile(path);
  const header = await sharp(bytes, { limitInputPixels: false })
    .metadata()
    .catch(() => null);
  return header && { bytes, width: header.width, height: header.height };
}
