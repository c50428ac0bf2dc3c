import type { Extraction } from '../results.ts';
import type { Limits, Source } from '../source.ts';
import { encodePictures } from './encode-pictures.ts';
import { findFrame, type Frame } from './open-frame.ts';

export async function readPicture(source: Source, limits: Limits): Promise<Extraction> {
  const frame = await findFrame(source, 1, limits);
  const { autoOrient, pages = 1 } = frame.metadata;
  return {
    excerpt: { unit: 'lines', sections: [], hasMoreSections: false },
    pages: null,
    warnings: [],
    pixelPages: picturePages(source, frame),
    image: { ...autoOrient, frames: pages, ...(await encodePictures(await frame.open())) },
  };
}

/** The pages worth reading by OCR: all of a TIFF, but only the first frame of an animation. */
export function picturePages(source: Source, { metadata: { pages = 1 } }: Frame): number[] {
  return Array.from({ length: source.format === 'tiff' ? pages : 1 }, (_, index) => index + 1);
}
