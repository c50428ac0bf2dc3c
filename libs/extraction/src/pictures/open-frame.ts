import sharp, { type Sharp, type SharpOptions } from 'sharp';
import { ExtractionError, throwAsUnreadable } from '../extraction-error.ts';
import type { Limits, Source } from '../source.ts';
import { decodeBmp } from './decode-bmp.ts';
import { decodeHeic } from './decode-heic.ts';
import { drawSvg } from './draw-svg.ts';
import type { Frame } from './frame.ts';
import { countTiles, openTile } from './tiles.ts';

/** The decoders' own limits refuse ordinary large scans. Ours are on pixels and on the process's memory. */
export const NO_DECODER_LIMITS = { limitInputPixels: false, unlimited: true };

/** Viewers show these formats as far as they go when they are damaged, so we do too. */
export const SHOWN_IN_PART = new Set(['jpeg', 'png', 'gif']);

/**
 * Finds one frame, page or tile of a picture, counted from 1, and refuses one that is too large to decode.
 * With `strict`, opening a damaged picture fails instead of giving what is left of it.
 */
export async function findFrame(
  source: Source,
  page: number,
  limits: Limits,
  strict = false,
): Promise<Frame> {
  const first = await findStoredFrame(source, 1, limits, strict);
  const tiles = first.frames === 1 ? countTiles(first, source.format) : 1;
  if (tiles === 1) return page === 1 ? first : findStoredFrame(source, page, limits, strict);
  return { ...first, frames: tiles, isTiled: true, open: () => openTile(first, page, tiles) };
}

export async function openFrame(source: Source, page: number, limits: Limits): Promise<Sharp> {
  return (await findFrame(source, page, limits)).open();
}

async function findStoredFrame(
  source: Source,
  page: number,
  limits: Limits,
  strict: boolean,
): Promise<Frame> {
  const { path, format } = source;
  if (format === 'svg') return drawSvg(path);
  if (format === 'bmp') return decodeBmp(path, limits);
  // libjpeg only warns where a picture's data ends too soon.
  const strictness = format === 'jpeg' ? 'warning' : 'error';
  const failOn = strict || !SHOWN_IN_PART.has(format) ? strictness : 'none';
  const options: SharpOptions = { autoOrient: true, failOn, ...NO_DECODER_LIMITS };
  const headerOf = (index?: number) =>
    sharp(path, { ...options, page: index })
      .metadata()
      .catch(throwAsUnreadable);
  const first = await headerOf();
  // A HEIC or AVIF names the picture that viewers show, and that one goes first.
  const primary = first.pagePrimary ?? 0;
  const index = page === 1 ? primary : page - (page - 1 <= primary ? 2 : 1);
  const metadata = page === 1 && primary === 0 ? first : await headerOf(index);
  if (metadata.width * metadata.height > limits.megapixels * 1e6) throw new ExtractionError('too_large');

  // Converting from an RGB profile is slow, so `encodePictures` does it once the picture is small.
  const ignoreIcc = metadata.space === 'srgb';
  return {
    ...metadata.autoOrient,
    frames: metadata.pages ?? 1,
    open: (hasSpareCore) =>
      metadata.compression === 'hevc'
        ? decodeHeic(path, index, metadata, hasSpareCore)
        : sharp(path, { ...options, page: index, ignoreIcc }),
  };
}
