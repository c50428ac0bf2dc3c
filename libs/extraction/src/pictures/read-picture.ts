import sharp from 'sharp';
import { ExtractionError } from '../extraction-error.ts';
import type { TaskContext } from '../pool/task-context.ts';
import type { Extraction, Picture } from '../results.ts';
import type { Source } from '../source.ts';
import { encodePictures } from './encode-pictures.ts';
import type { Frame } from './frame.ts';
import { findFrame, SHOWN_IN_PART } from './open-frame.ts';
import { containerWarnings, DAMAGED_PICTURE, hasLostPixels } from './picture-warnings.ts';

type PictureFacts = Pick<Extraction, 'image' | 'pixelPages' | 'warnings'>;

export async function readPicture(
  source: Source,
  { limits, hasSpareCore }: TaskContext,
): Promise<PictureFacts> {
  const decode = async (strict: boolean) => {
    const frame = await findFrame(source, 1, limits, strict);
    return { frame, pictures: await encodePictures(await frame.open(hasSpareCore)), isSound: strict };
  };
  // Nearly every picture passes the strict decoder, and is decoded only once.
  const { frame, pictures, isSound } = await decode(true).catch((error: unknown) => {
    const isRefused = error instanceof ExtractionError && error.code === 'unreadable';
    if (isRefused && SHOWN_IN_PART.has(source.format)) return decode(false);
    throw error;
  });
  const { width, height, frames, isTiled } = frame;
  // The first tile says nothing about the file's end.
  const mayBeDamaged = SHOWN_IN_PART.has(source.format) && (!isSound || isTiled);
  const isDamaged = mayBeDamaged && (await hasLostPixels(source));
  if (isDamaged && (await isBlank(pictures.thumbnail))) throw new ExtractionError('unreadable');
  return {
    image: { width, height, frames, ...pictures },
    pixelPages: picturePages(source, frame),
    warnings: isDamaged ? [DAMAGED_PICTURE] : await containerWarnings(source),
  };
}

/** What a decoder gives for a file that ends before its first pixel. */
async function isBlank({ bytes }: Picture): Promise<boolean> {
  const { channels } = await sharp(bytes).stats();
  return channels.every(({ min, max }) => min === max);
}

/** The pages worth reading by OCR: all of a TIFF or a long screenshot, but only the first frame of an animation. */
export function picturePages({ format }: Source, { frames, isTiled }: Frame): number[] {
  // An SVG has text of its own.
  if (format === 'svg') return [];
  return Array.from({ length: format === 'tiff' || isTiled ? frames : 1 }, (_, index) => index + 1);
}
