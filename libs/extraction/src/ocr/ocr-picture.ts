import type { TaskContext } from '../pool/task-context.ts';
import { openPicture } from '../reading/render-picture.ts';
import type { Figure } from '../results.ts';
import type { Source } from '../source.ts';
import type { OcrSettings } from './engine.ts';
import { recognise } from './recognise.ts';

/** A figure is at most as wide as its page, so this is at least 240 dpi across office paper. */
const LONG_SIDE_PX = 2000;

/** The text that OCR finds in one of a file's figures. */
export async function ocrPicture(
  { source, figure, ...settings }: { source: Source; figure: Figure } & OcrSettings,
  context: TaskContext,
): Promise<string | null> {
  return recognise(await openPicture(source, figure, LONG_SIDE_PX, context), settings);
}
