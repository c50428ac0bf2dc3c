import type { Attachment, FileReport } from '#client';
import { counted, formatPages, formatSize } from '../ui/wording.ts';

const KINDS = {
  image: 'Picture',
  pdf: 'PDF',
  sheet: 'Spreadsheet',
  document: 'Document',
  text: 'Text',
  link: 'Link',
};

/** Such as `PDF · 12 pages · 340 KB`. */
export function describeFile({ kind, pages, sizeBytes }: Attachment): string {
  const facts = [
    KINDS[kind],
    kind === 'pdf' && pages && counted(pages, 'page'),
    sizeBytes && formatSize(sizeBytes),
  ];
  return facts.filter(Boolean).join(' · ');
}

export function describeShare({ sentAs, chars, truncated }: FileReport): string {
  if (sentAs === 'pixels') return 'As pixels';
  if (sentAs === 'descriptor') return 'By name only';
  return `${counted(chars, 'character')}${truncated ? ', cut short' : ''}`;
}

export const isIncomplete = (report: FileReport): boolean =>
  report.truncated || report.pagesNotShown.length > 0;

/** A sentence for each thing that the model does not get with the message. */
export function omissions(row: Attachment, { truncated, pagesNotShown }: FileReport): string[] {
  const unseen = formatPages(row.kind === 'image' ? 'frame' : 'page', pagesNotShown);
  return [
    truncated &&
      'This file holds more text than fits. The model is told what is missing. Ask about a part to have it looked up.',
    pagesNotShown.length > 0 &&
      `The model is not shown ${unseen}, and is told so. Ask about one to have it looked up.`,
    row.kind === 'link' && 'Links are never opened. Attach the file itself to have it read.',
  ].filter((sentence) => sentence !== false);
}
