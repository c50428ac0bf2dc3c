import { range } from './lists.ts';
import type { PromptFile } from './types.ts';

/** A TIFF's frames and a long screenshot's tiles are pages. The frames of any other picture are an animation. */
export function isPaged(file: PromptFile): boolean {
  if (file.kind !== 'image') return file.kind === 'pdf';
  return file.pixelPages.length > 1 || (file.mimeType === 'image/tiff' && (file.frames ?? 1) > 1);
}

export function isTiled(file: PromptFile): boolean {
  return file.kind === 'image' && file.mimeType !== 'image/tiff' && isPaged(file);
}

/** An SVG has text of its own, so its picture is only an extra. */
export function isDrawing(file: PromptFile): boolean {
  return file.kind === 'image' && file.mimeType === 'image/svg+xml';
}

export function furtherFrames(file: PromptFile): number[] {
  return isPaged(file) ? [] : range(2, file.frames ?? 1);
}

/** The pages that are only pixels and have no transcript. A plain picture is its own page 1. */
export function unreadPages(file: PromptFile): number[] {
  const transcribed = new Set(file.transcribedPages);
  return pixelPages(file).filter((page) => !transcribed.has(page));
}

/** The pages to show a model that sees, the most needed first. A picture that was described goes as its text. */
export function pagesToShow(file: PromptFile, maxScanPages: number): number[] {
  if (!file.rehydratable) return [];
  if (isDrawing(file)) return [1];
  const pages = [...unreadPages(file), ...(file.kind === 'pdf' ? file.transcribedPages : [])];
  return isPaged(file) ? pages.slice(0, maxScanPages) : pages;
}

function pixelPages(file: PromptFile): readonly number[] {
  if (isDrawing(file)) return [];
  if (file.kind === 'image') return range(1, isPaged(file) ? (file.frames ?? 1) : 1);
  // A scan that was not looked at to its end has only pixels to offer for the rest, too.
  const last = file.pixelPages.at(-1) ?? 0;
  return file.pixels && file.truncated
    ? [...file.pixelPages, ...range(last + 1, file.pages ?? 0)]
    : file.pixelPages;
}
