import { readAnnotations } from './annotations.ts';
import type { HyphenMender } from './layout/hyphens.ts';
import { layOut } from './layout/lay-out.ts';
import { placeFields } from './layout/fields.ts';
import { turnVerticalWriting } from './layout/vertical.ts';
import { isBlank, isStampedPicture } from './page-picture.ts';
import { readWords } from './page-words.ts';
import type { PdfPage } from './pdf-document.ts';
import { isRubbish } from './rubbish.ts';

/** A page's text in reading order, or that it must be looked at. A blank page has neither. */
export function readPage(page: PdfPage, mender: HyphenMender): { text: string; pixelsOnly: boolean } {
  const { layers, unmappedShare } = readWords(page);
  const { fields, comments } = readAnnotations(page);
  const isFilledIn = fields.some(({ text }) => /[\p{L}\p{N}]/u.test(text.replace('[x]', '')));
  if (layers.length === 0 && !isFilledIn && !isBlank(page)) return { text: '', pixelsOnly: true };
  if (isStampedPicture(page, layers)) return { text: '', pixelsOnly: true };

  const texts = placeFields(turnVerticalWriting(layers), fields).map((layer) => layOut(layer.words, mender));
  const text = [...texts, ...comments].join('\n\n').trim();
  return isRubbish(text, unmappedShare) ? { text: '', pixelsOnly: true } : { text, pixelsOnly: false };
}
