import type { PromptFile } from './types.ts';

export const REMOVED_NOTE = 'The user removed this file from the chat, so it can no longer be read.';

/** Blanks out all that is known of a removed file, so that no later step can load or describe any of it. */
export function withoutRemovedContent<File extends PromptFile>(file: File): File {
  if (!file.removed) return file;
  const noText = { kind: 'text', textChars: 0, truncated: false, pages: null, warnings: [] };
  const noPixels = { pixels: false, pixelPages: [], transcribedPages: [], frames: null, rehydratable: false };
  return { ...file, ...noText, ...noPixels };
}
