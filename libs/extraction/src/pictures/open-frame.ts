import sharp, { type Metadata, type Sharp, type SharpOptions } from 'sharp';
import { ExtractionError, throwAsUnreadable } from '../extraction-error.ts';
import type { Limits, Source } from '../source.ts';
import { decodeHeic } from './decode-heic.ts';

export interface Frame {
  metadata: Metadata;
  /** The frame's pixels, turned upright. */
  open(): Sharp | Promise<Sharp>;
}

/** Reads the header of one frame or page, counted from 1, and refuses one that is too large to decode. */
export async function findFrame(source: Source, page: number, limits: Limits): Promise<Frame> {
  const options: SharpOptions = {
    autoOrient: true,
    // Viewers open a JPEG that lacks its last bytes or has stray ones, so we do too.
    failOn: source.format === 'jpeg' ? 'none' : 'error',
    // The decoders' own limits refuse ordinary large scans. Ours are on pixels and on the process's memory.
    limitInputPixels: false,
    unlimited: true,
  };
  const first = await sharp(source.path, options).metadata().catch(throwAsUnreadable);
  // A HEIC or AVIF names the picture that viewers show, and that one goes first.
  const primary = first.pagePrimary ?? 0;
  const index = page === 1 ? primary : page - (page - 1 <= primary ? 2 : 1);
  const metadata =
    page === 1 && primary === 0
      ? first
      : await sharp(source.path, { ...options, page: index })
          .metadata()
          .catch(throwAsUnreadable);
  if (metadata.width * metadata.height > limits.megapixels * 1e6) throw new ExtractionError('too_large');

  // Converting from an RGB profile is slow, so `encodePictures` does it once the picture is small.
  const ignoreIcc = metadata.space === 'srgb';
  return {
    metadata,
    open: () =>
      metadata.compression === 'hevc'
        ? decodeHeic(source.path, index, metadata)
        : sharp(source.path, { ...options, page: index, ignoreIcc }),
  };
}

export async function openFrame(source: Source, page: number, limits: Limits): Promise<Sharp> {
  return (await findFrame(source, page, limits)).open();
}
