import { readFile } from 'node:fs/promises';
import sharp, { type CreateRaw, type Metadata, type Sharp } from 'sharp';
import { ExtractionError, throwAsUnreadable } from '../extraction-error.ts';

const [SHORT, LONG, BYTES] = [3, 4, 7];

/** sharp reads a HEIC's header but not its pixels. They come out of this decoder upright. */
export async function decodeHeic(path: string, index: number, { icc, hasAlpha }: Metadata): Promise<Sharp> {
  const { default: decode } = await import('heic-decode');
  const frames = await decode.all({ buffer: await readFile(path) }).catch(throwAsUnreadable);
  try {
    const frame = frames[index];
    if (!frame) throw new ExtractionError('unreadable');
    const { width, height, data } = await frame.decode().catch(throwAsUnreadable);
    const options = { limitInputPixels: false, unlimited: true, ignoreIcc: true };
    const raw = { width, height, channels: hasAlpha ? 4 : 3 } as const;
    const pixels = hasAlpha ? new Uint8Array(data.buffer) : withoutAlpha(data);
    return icc ? sharp(asTiff(pixels, raw, icc), options) : sharp(pixels, { ...options, raw });
  } finally {
    (frames as unknown as { dispose(): void }).dispose();
  }
}

/** In place. An alpha channel makes scaling much slower. */
function withoutAlpha(rgba: Uint8ClampedArray): Uint8Array {
  const pixels = new DataView(rgba.buffer);
  let end = 0;
  for (let at = 0; at < rgba.length; at += 4, end += 3) pixels.setUint32(end, pixels.getUint32(at));
  return new Uint8Array(rgba.buffer, 0, end);
}

/** Phones shoot in Display P3. sharp converts from a colour profile only when a file carries it. */
function asTiff(pixels: Uint8Array, { width, height, channels }: CreateRaw, profile: Buffer): Buffer {
  const directoryBytes = 256;
  const pixelsAt = directoryBytes + profile.length;
  const fields = {
    width: [256, LONG, 1, width],
    height: [257, LONG, 1, height],
    bitsPerSample: [258, SHORT, 1, 8],
    isRgb: [262, SHORT, 1, 2],
    pixelsAt: [273, LONG, 1, pixelsAt],
    samplesPerPixel: [277, SHORT, 1, channels],
    pixelBytes: [279, LONG, 1, pixels.length],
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
  return Buffer.concat([directory, profile, pixels]);
}
