import { readFile } from 'node:fs/promises';
import { decode } from 'bmp-ts';
import sharp from 'sharp';
import { ExtractionError, parseOrUnreadable } from '../extraction-error.ts';
import type { Limits } from '../source.ts';
import type { Frame } from './frame.ts';

const HEADER = { width: 18, height: 22 };

/** sharp does not read BMP. */
export async function decodeBmp(path: string, { megapixels }: Limits): Promise<Frame> {
  const file = await readFile(path);
  const area = parseOrUnreadable(() => file.readInt32LE(HEADER.width) * file.readInt32LE(HEADER.height));
  if (Math.abs(area) > megapixels * 1e6) throw new ExtractionError('too_large');
  const { width, height, data } = parseOrUnreadable(() =>
    decode(file, { toRGBA: true, maxResolutionInMP: megapixels }),
  );
  // Most files have no alpha, or leave it at zero, which viewers take as opaque.
  if (!hasAlpha(data)) for (let at = 3; at < data.length; at += 4) data[at] = 255;
  const raw = { width, height, channels: 4 } as const;
  return { width, height, frames: 1, open: () => sharp(data, { raw, limitInputPixels: false }) };
}

function hasAlpha(rgba: Buffer): boolean {
  for (let at = 3; at < rgba.length; at += 4) if (rgba[at] !== 0) return true;
  return false;
}
