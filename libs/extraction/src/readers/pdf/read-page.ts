import { readAnnotations } from './annotations.ts';
import { readArtwork } from './artwork/read-artwork.ts';
import { rulingOf } from './artwork/ruling-of.ts';
import { layOut, type Layout } from './layout/lay-out.ts';
import type { LayoutWriter } from './layout/layout-writer.ts';
import { placeFields } from './layout/fields.ts';
import { turnVerticalWriting } from './layout/vertical.ts';
import { isBlank, isStampedPicture } from './page-picture.ts';
import { readWords } from './page-words.ts';
import type { PdfPage } from './pdf-document.ts';
import { isRubbish } from './rubbish.ts';

/** All the work on a page that does not depend on the pages before it, so that any thread can do it. */
export type PageDraft = { layouts: Layout[]; comments: string[]; unmappedShare: number } | 'pixels';

const PIXELS_ONLY = { text: '', pixelsOnly: true };

export function draftPage(page: PdfPage): PageDraft {
  const artwork = readArtwork(page);
  const { layers, unmappedShare } = readWords(page);
  const { fields, comments } = readAnnotations(page);
  const isFilledIn = fields.some(({ text }) => /[\p{L}\p{N}]/u.test(text.replace('[x]', '')));
  if (layers.length === 0 && !isFilledIn && !isBlank(page, artwork)) return 'pixels';
  if (isStampedPicture(artwork, layers)) return 'pixels';
  const layouts = placeFields(turnVerticalWriting(layers), fields).map((layer) =>
    layOut(layer.words, rulingOf(artwork, layer)),
  );
  return { layouts, comments, unmappedShare };
}

/** A page's text in reading order, or that it must be looked at. A blank page has neither. */
export function finishPage(draft: PageDraft, writer: LayoutWriter): { text: string; pixelsOnly: boolean } {
  if (draft === 'pixels') return PIXELS_ONLY;
  const text = [writer.pageText(draft.layouts), ...draft.comments].filter(Boolean).join('\n\n');
  return isRubbish(text, draft.unmappedShare) ? PIXELS_ONLY : { text, pixelsOnly: false };
}
