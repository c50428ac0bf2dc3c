import { readFile } from 'node:fs/promises';
import sharp, { type CreateRaw, type Metadata, type Sharp } from 'sharp';
import { throwAsUnreadable } from '../extraction-error.ts';
import { drawTiles } from './heic-tiles.ts';
import { HeifPicture } from './heif-picture.ts';

/** The types of a TIFF's fields. */
const [SHORT, LONG, BYTES] = [3, 4, 7];

/** sharp reads a HEIC's header but not its pixels. They come out of this decoder upright. */
export async function decodeHeic(
  path: string,
  index: number,
  metadata: Metadata,
  hasSpareCore = false,
): Promise<Sharp> {
  return decode(await readFile(path), index, metadata, hasSpareCore).catch(throwAsUnreadable);
}

async function decode(file: Buffer, index: number, { icc, hasAlpha }: Metadata, hasSpareCore: boolean) {
  using picture = new HeifPicture(file, index);
  const raw = { ...picture.size, channels: hasAlpha ? 4 : 3 } as const;
  // Phones shoot in Display P3, and sharp converts from a colour profile only when a file carries it.
  const header = icc ? tiffHeader(raw, icc) : Buffer.alloc(0);
  const decoded = Buffer.from(new SharedArrayBuffer(header.length + raw.width * raw.height * raw.channels));
  const canvas = { ...raw, pixels: decoded.subarray(header.copy(decoded)) };
  // Transparency is a second picture, which may be divided differently. Decoding the whole also copes with lost tiles.
  const isDrawn = !hasAlpha && (await drawTiles(picture, { file, index, canvas }, hasSpareCore));
  if (!isDrawn) picture.drawWhole(canvas);
  return sharp(decoded, { limitInputPixels: false, unlimited: true, ignoreIcc: true, ...(!icc && { raw }) });
}

/** The start of a TIFF file that has this colour profile, up to where its pixels follow. */
function tiffHeader({ width, height, channels }: CreateRaw, profile: Buffer): Buffer {
  const directoryBytes = 256;
  const pixelsAt = directoryBytes + profile.length;
  const fields = {
    width: [256, LONG, 1, width],
    height: [257, LONG, 1, height],
    bitsPerSample: [258, SHORT, 1, 8],
    isRgb: [262, SHORT, 1, 2],
    pixelsAt: [273, LONG, 1, pixelsAt],
    samplesPerPixel: [277, SHORT, 1, channels],
    pixelBytes: [279, LONG, 1, width * height * channels],
    ...(channels === 4 && { hasAlpha: [338, SHORT, 1, 2] as const }),
    profile: [34675, BYTES, profile.length, directoryBytes],
  } as const;
  const directory = Buffer.alloc(directoryBytes);
  let at = directory.write('II*\0\x08\0\0\0', 'latin1');
  at = directory.writeUInt16LE(Object.keys(fields).length, at);
  for (const [tag, type, count, value] of Object.values(fields)) {
    at = directory.writeUInt16LE(tag, at);
    at = directory.writeUInt16LE(type, at);
    at = directory.writeUInt32LE(count, at);
    at = directory.writeUInt32LE(value, at);
  }
  return Buffer.concat([directory, profile]);
}
