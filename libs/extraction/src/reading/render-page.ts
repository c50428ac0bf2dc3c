import type { Sharp } from 'sharp';
import { encodePictures } from '../pictures/encode-pictures.ts';
import { openFrame } from '../pictures/open-frame.ts';
import type { TaskContext } from '../pool/task-context.ts';
import type { Pictures } from '../results.ts';
import type { Limits, Source } from '../source.ts';

/** A PDF page, or a frame or page of a picture, as a model is shown it. Pages count from 1. */
export async function renderPage(
  { source, page }: { source: Source; page: number },
  { limits }: TaskContext,
): Promise<Pictures> {
  return encodePictures(await openPage(source, page, limits));
}

function openPage(source: Source, page: number, limits: Limits): Promise<Sharp> {
  return openFrame(source, page, limits);
}
