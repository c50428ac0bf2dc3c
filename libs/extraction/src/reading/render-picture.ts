import sharp, { type Sharp } from 'sharp';
import { ExtractionError, throwAsUnreadable } from '../extraction-error.ts';
import { encodePictures, MODEL_LONG_SIDE_PX } from '../pictures/encode-pictures.ts';
import { NO_DECODER_LIMITS } from '../pictures/open-frame.ts';
import type { TaskContext } from '../pool/task-context.ts';
import { renderPdfFigure } from '../readers/pdf/render-pdf-page.ts';
import type { OpenFile, StoredPicture } from '../readers/reader.ts';
import type { Figure, Pictures } from '../results.ts';
import type { Limits, Source } from '../source.ts';
import { openFile } from './open-file.ts';

const WHOLE_PAGE = { x: 0, y: 0, width: 1, height: 1 };

/** One of a file's figures, as a model is shown it. A picture that is no figure is `unreadable`. */
export async function renderPicture(
  { source, ...figure }: { source: Source } & Figure,
  context: TaskContext,
): Promise<Pictures> {
  return encodePictures(await openPicture(source, figure, MODEL_LONG_SIDE_PX, context));
}

/** A PDF's figure is drawn at `longSidePx`. A document's picture comes in the size in which it is stored. */
export async function openPicture(
  source: Source,
  { picture, page, box }: Figure,
  longSidePx: number,
  context: TaskContext,
): Promise<Sharp> {
  if (source.format === 'pdf') return renderPdfFigure(source, page ?? 1, box ?? WHOLE_PAGE, longSidePx);
  await using file = await openFile(source, context);
  return await openStored(await findStored(file, picture), context.limits);
}

/** Pictures get their numbers as the text is written, so the text is read as far as this one. */
async function findStored(file: OpenFile, picture: number): Promise<StoredPicture> {
  for await (const { pieces } of file.sections) {
    for await (const piece of pieces) {
      const stored = piece ? file.storedPicture?.(picture) : undefined;
      if (stored) return stored;
    }
  }
  throw new ExtractionError('unreadable');
}

/** What the document crops away is not shown. */
async function openStored(stored: StoredPicture, limits: Limits): Promise<Sharp> {
  const bytes = await stored.bytes();
  if (bytes.length === 0) throw new ExtractionError('unreadable');
  const image = sharp(bytes, { autoOrient: true, failOn: 'none', ...NO_DECODER_LIMITS });
  const { autoOrient, format } = await image.metadata().catch(throwAsUnreadable);
  const { width, height } = autoOrient;
  if (format === 'svg') throw new ExtractionError('unreadable');
  if (width * height > limits.megapixels * 1e6) throw new ExtractionError('too_large');
  if (!stored.crop) return image;
  const [left, top] = [Math.floor(stored.crop.left * width), Math.floor(stored.crop.top * height)];
  const shown = {
    width: Math.floor(width * (1 - stored.crop.right)) - left,
    height: Math.floor(height * (1 - stored.crop.bottom)) - top,
  };
  return shown.width > 0 && shown.height > 0 ? image.extract({ left, top, ...shown }) : image;
}
