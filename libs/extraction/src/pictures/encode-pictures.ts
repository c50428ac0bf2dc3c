import sharp, { type Sharp } from 'sharp';
import { throwAsUnreadable } from '../extraction-error.ts';
import type { Picture, Pictures } from '../results.ts';

export const MODEL_LONG_SIDE_PX = 1568;
const THUMBNAIL_LONG_SIDE_PX = 320;

/** Some providers refuse a picture that is 200 times as long as it is wide. */
const MOST_ELONGATED = 150;

/** In screenshots and line art, at least this share of pixels repeats the one before. */
const LEAST_FLAT_SHARE = 0.6;

/** A larger PNG holds a photograph after all. A JPEG of this many pixels is always under 3.5 MB. */
const LARGEST_PNG_BYTES = 1_000_000;

/** A prime step does not fall into line with a picture's columns. */
const SAMPLE_STEP = 31;
const NEARLY_WHITE = 240;
/** Even a page of text has more ink than this leaves. */
const BLANK_WHITE_SHARE = 0.98;

// Each file is read once, and cached pixels would count against the parser's memory.
sharp.cache(false);

/** Makes the model's picture and the thumbnail from one decode: sRGB, opaque, without metadata. */
export async function encodePictures(image: Sharp): Promise<Pictures> {
  const { hasProfile, hasAlpha } = await image.metadata();
  if (hasProfile) image.withIccProfile('srgb', { attach: false });
  const { data, info } = await flatten(shrink(image, MODEL_LONG_SIDE_PX), hasAlpha);
  const { width, height, channels } = info;
  const pixels = () => sharp(data, { raw: { width, height, channels } });
  const padded = () => pixels().extend(paddingFor(width, height));
  const [model, thumbnail] = await Promise.all([
    isFlat(data, channels) ? asLineArt(padded) : asJpeg(padded(), 85),
    asJpeg(shrink(pixels(), THUMBNAIL_LONG_SIDE_PX), 80),
  ]);
  return { model, thumbnail };
}

/** Puts transparency on white, or on grey if white artwork would otherwise leave the picture blank. */
async function flatten(image: Sharp, hasAlpha: boolean) {
  const decodeOn = (background: string) =>
    image
      .flatten({ background })
      .toColourspace('srgb')
      .raw({ depth: 'uchar' })
      .toBuffer({ resolveWithObject: true })
      .catch(throwAsUnreadable);
  const onWhite = await decodeOn('white');
  if (!hasAlpha || whiteShare(onWhite.data) < BLANK_WHITE_SHARE) return onWhite;
  const onGrey = await decodeOn('grey');
  return whiteShare(onGrey.data) > 1 - whiteShare(onWhite.data) ? onGrey : onWhite;
}

function whiteShare(samples: Buffer): number {
  let white = 0;
  for (let at = 0; at < samples.length; at += SAMPLE_STEP) if ((samples[at] ?? 0) >= NEARLY_WHITE) white++;
  return white / Math.ceil(samples.length / SAMPLE_STEP);
}

function shrink(image: Sharp, longSidePx: number): Sharp {
  return image.resize(longSidePx, longSidePx, { fit: 'inside', withoutEnlargement: true, kernel: 'cubic' });
}

function paddingFor(width: number, height: number) {
  const shortestSide = Math.ceil(Math.max(width, height) / MOST_ELONGATED);
  return {
    right: Math.max(0, shortestSide - width),
    bottom: Math.max(0, shortestSide - height),
    background: 'white',
  };
}

function isFlat(pixels: Buffer, channels: number): boolean {
  const step = channels * SAMPLE_STEP;
  let sampled = 0;
  let repeats = 0;
  for (let at = channels; at < pixels.length; at += step) {
    sampled++;
    if (pixels.readUIntLE(at, channels) === pixels.readUIntLE(at - channels, channels)) repeats++;
  }
  return repeats >= sampled * LEAST_FLAT_SHARE;
}

async function asLineArt(open: () => Sharp): Promise<Picture> {
  const bytes = await open().png({ compressionLevel: 3 }).toBuffer();
  return bytes.length <= LARGEST_PNG_BYTES ? { bytes, mimeType: 'image/png' } : asJpeg(open(), 90);
}

async function asJpeg(image: Sharp, quality: number): Promise<Picture> {
  // Optimal Huffman tables would save under 1% of the size, for more than twice the time.
  return { bytes: await image.jpeg({ quality, optimiseCoding: false }).toBuffer(), mimeType: 'image/jpeg' };
}
