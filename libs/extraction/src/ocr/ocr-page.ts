import type { TaskContext } from '../pool/task-context.ts';
import { openPage } from '../reading/render-page.ts';
import type { Source } from '../source.ts';
import type { OcrSettings } from './engine.ts';
import { recognise } from './recognise.ts';

/** About 270 dpi on office paper. */
const LONG_SIDE_PX = 3000;

/** The text that OCR finds on a PDF page, or on a frame or page of a picture. Pages count from 1. */
export async function ocrPage(
  { source, page, ...settings }: { source: Source; page: number } & OcrSettings,
  { limits }: TaskContext,
): Promise<string | null> {
  return recognise(await openPage(source, page, LONG_SIDE_PX, limits), settings);
}
