import type { Extraction } from '../results.ts';
import type { Limits, Source } from '../source.ts';
import { encodePictures } from './encode-pictures.ts';
import { inspectFrame, openFrame } from './open-frame.ts';

export async function readPicture(source: Source, limits: Limits): Promise<Extraction['image']> {
  const { autoOrient, pages = 1 } = await inspectFrame(source, 1, limits);
  return { ...autoOrient, frames: pages, ...(await encodePictures(await openFrame(source, 1, limits))) };
}

/** The pages worth reading by OCR: all of a TIFF, but only the first frame of an animation. */
export async function picturePages(source: Source, limits: Limits): Promise<number[]> {
  const { pages = 1 } = await inspectFrame(source, 1, limits);
  return Array.from({ length: source.format === 'tiff' ? pages : 1 }, (_, index) => index + 1);
}
