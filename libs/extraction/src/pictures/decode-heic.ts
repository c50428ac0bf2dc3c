import { readFile } from 'node:fs/promises';
import decode from 'heic-decode';
import sharp, { type Sharp } from 'sharp';

const [SHORT, LONG, BYTES] = [3, 4, 7];

/** sharp reads a HEIC's header but not its pixels. They come out of this decoder upright. */
export async function decodeHeic(path: string, page: number, profile: Buffer | undefined): Promise<Sharp> {
  const frames = await decode.all({ buffer: await readFile(path) });
  try {
    const frame = frames[page - 1];
    if (!frame) throw new RangeError('No such frame');
    const { width, height, data } = await frame.decode();
    const options = { limitInputPixels: false, unlimited: true };
    return profile
      ? sharp(asTiff(width, height, data, profile), options)
      : sharp(data, { ...options, raw: { width, height, channels: 4 } });
  } finally {
    (frames as unknown as { dispose(): void }).dispose();
  }
}

/** Phones shoot in Display P3. sharp converts from a colour profile only when a file carries it. */
function asTiff(width: number, height: number, rgba: Uint8ClampedArray, profile: Buffer): Buffer {
  const directoryBytes = 256;
  const pixelsAt = directoryBytes + profile.length;
  const fields = {
    width: [256, LONG, 1, width],
    height: [257, LONG, 1, height],
    bitsPerSample: [258, SHORT, 1, 8],
    isRgb: [262, SHORT, 1, 2],
    pixelsAt: [273, LONG, 1, pixelsAt],
    samplesPerPixel: [277, SHORT, 1, 4],
    pixelBytes: [279, LONG, 1, rgba.length],
    hasAlpha: [338, SHORT, 1, 2],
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
  return Buffer.concat([directory, profile, new Uint8Array(rgba.buffer)]);
}
