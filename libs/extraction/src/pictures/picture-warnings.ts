import sharp from 'sharp';
import { FileReader } from '../file-reader.ts';
import type { Format, Source } from '../source.ts';
import type { Warning } from '../warnings.ts';
import { parseSvg } from './draw-svg.ts';
import { NO_DECODER_LIMITS } from './open-frame.ts';

export const DAMAGED_PICTURE: Warning = {
  code: 'damaged',
  detail: 'The picture is cut short or damaged, so part of it may be missing or wrong.',
};

/** What libjpeg says when pixels are lost. It also complains of stray bytes, which do no harm. */
const LOST_PIXELS = /premature end|bad (?:Huffman|arithmetic) code|instead of RST/i;
/** A PNG says that it is animated before its pixels begin. */
const PNG_HEADER_BYTES = 4096;
/** No sound file has as many boxes at its top. */
const MOST_BOXES = 10_000;

/** Decodes a JPEG, PNG or GIF once more, to learn whether any of its pixels are lost. */
export async function hasLostPixels({ path }: Source): Promise<boolean> {
  const complaint = (failOn: 'error' | 'warning') =>
    sharp(path, { failOn, ...NO_DECODER_LIMITS })
      .resize(64, 64, { fit: 'fill' })
      .raw()
      .toBuffer()
      .then(() => '', String);
  const anyComplaint = await complaint('warning');
  return anyComplaint !== '' && (LOST_PIXELS.test(anyComplaint) || (await complaint('error')) !== '');
}

/** What a picture's file shows to be missing, where its decoder says nothing. */
export async function containerWarnings({ path, format }: Source): Promise<Warning[]> {
  if (format === 'svg') {
    const detail = 'The SVG has an error and cannot be drawn, so its picture is blank. Its source is given.';
    return (await parseSvg(path)) ? [] : [{ code: 'damaged', detail }];
  }
  using file = new FileReader(path);
  if (format === 'png' && file.read(0, PNG_HEADER_BYTES).includes('\0\0\0\x08acTL')) {
    return [{ code: 'not_read', detail: 'The PNG is animated, and only its still picture is shown.' }];
  }
  return IS_CUT_SHORT[format]?.(file) ? [DAMAGED_PICTURE] : [];
}

const IS_CUT_SHORT: Partial<Record<Format, (file: FileReader) => boolean>> = {
  heic: hasCutBox,
  avif: hasCutBox,
  gif: lacksTrailer,
};

/** A HEIC or AVIF is a row of boxes that each state their length. Some phones add bytes of their own after them. */
function hasCutBox(file: FileReader): boolean {
  for (let at = 0, boxes = 0; at + 16 <= file.size && boxes < MOST_BOXES; boxes++) {
    const header = file.read(at, 16);
    const stated = header.readUInt32BE();
    const length = stated === 1 ? Number(header.readBigUInt64BE(8)) : stated;
    if (length < 8) return false;
    at += length;
    if (at > file.size) return ['mdat', 'meta'].includes(header.toString('latin1', 4, 8));
  }
  return false;
}

/** A GIF ends with an empty block and a semicolon, which some padding may follow. */
function lacksTrailer(file: FileReader): boolean {
  return !file.read(Math.max(0, file.size - 64), 64).includes('\0;');
}
