import type { PictureAddress } from '#excerpt';
import { mostNumberedChars, note, numbered, toolCall } from './labels.ts';
import { sum } from './lists.ts';
import { furtherFrames, isPaged, isTiled, pagesToShow, unreadPages } from './pixel-pages.ts';
import type { Abilities, PromptFile, PromptSettings } from './types.ts';

const REASONS = {
  past: 'in this turn',
  blind: 'because you are not known to see pictures',
  limit: 'because of the limit on pictures in one request',
  missing: "because it could not be drawn, or the file's stored bytes are missing or altered",
};

export type NotShownReason = keyof typeof REASONS;

/** The line before a picture. */
export function pictureLabel(file: PromptFile, { page, picture }: PictureAddress): string {
  if (picture !== undefined) return note(`Picture ${picture} of ${file.resourceId}:`);
  return note(`${isPaged(file) ? `Page ${page} of` : 'The picture of'} ${file.resourceId}:`);
}

/** Names the pages and frames that the model is not given, and the call that fetches one. */
export function notShownNotes(
  file: PromptFile,
  pages: readonly number[],
  reason: NotShownReason,
  model: Abilities,
): string {
  const frames = furtherFrames(file);
  const framesNote =
    (frames.length ? note(`Not shown: ${numbered('frame', frames)}.`) : '') +
    (isTiled(file) ? note('Its pages are the parts of one long picture, from top to bottom.') : '');
  const [first] = pages;
  if (first === undefined) return framesNote;

  const what = isPaged(file) ? `${numbered('page', pages)} (no text layer, so unread)` : 'this picture';
  const input = isPaged(file) ? { page: first } : {};
  const remedy = model.sees
    ? `To see it: ${toolCall('resource_view', file, input)}`
    : file.kind === 'pdf' && `To read it by OCR: ${toolCall('resource_read', file, input)}`;
  return (
    note(`Not shown ${REASONS[reason]}: ${what}.`, model.tools && reason !== 'missing' && remedy) + framesNote
  );
}

/** The most that a file's picture labels and notes can take, whichever of its pages get shown. */
export function mostPixelNoteChars(file: PromptFile, { limits, model }: PromptSettings): number {
  const unread = unreadPages(file);
  const shown = model.sees ? pagesToShow(file, limits.maxScanPages) : [];
  return (
    longestForAnyReason((reason) => notShownNotes(file, unread.slice(-1), reason, model)) +
    mostNumberedChars(unread.length) +
    sum(shown.map((page) => pictureLabel(file, { page }).length))
  );
}

export function longestForAnyReason(render: (reason: NotShownReason) => string): number {
  return Math.max(...(Object.keys(REASONS) as NotShownReason[]).map((reason) => render(reason).length));
}
