import sharp, { type Metadata, type Sharp } from 'sharp';
import { ExtractionError } from '../extraction-error.ts';
import type { Limits, Source } from '../source.ts';
import { decodeHeic } from './decode-heic.ts';

/** Viewers open a JPEG that lacks its last bytes or has stray ones, so we do too. */
function load(source: Source, page: number): Sharp {
  const failOn = source.format === 'jpeg' ? 'none' : 'error';
  return sharp(source.path, { page: page - 1, failOn, autoOrient: true, limitInputPixels: false });
}

/** Reads the header alone, and refuses a frame that is too large to decode. */
export async function inspectFrame(source: Source, page: number, limits: Limits): Promise<Metadata> {
  const metadata = await load(source, page).metadata();
  if (metadata.width * metadata.height > limits.megapixels * 1e6) throw new ExtractionError('too_large');
  return metadata;
}

/** One frame or page of a picture, counted from 1, turned upright. */
export async function openFrame(source: Source, page: number, limits: Limits): Promise<Sharp> {
  const { icc, compression } = await inspectFrame(source, page, limits);
  return compression === 'hevc' ? decodeHeic(source.path, page, icc) : load(source, page);
}
