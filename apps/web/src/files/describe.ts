import type { Attachment, FileReport } from '#client';
import { counted, formatPages, formatSize } from '../ui/wording.ts';

const KINDS: Record<Attachment['kind'], string> = {
  image: 'Picture',
  pdf: 'PDF',
  sheet: 'Spreadsheet',
  document: 'Document',
  text: 'Text',
  mail: 'E-mail',
  archive: 'Archive',
  link: 'Link',
};

const WARNINGS: Record<Attachment['warnings'][number]['code'], string> = {
  damaged: 'damaged',
  hidden_content: 'hidden content',
  tracked_changes: 'tracked changes',
  encoding_guessed: 'encoding guessed',
  not_read: 'partly unread',
};

/** What this kind of file calls the parts that the API numbers as pages. */
export function pageNoun({ kind, mimeType }: Attachment): string {
  if (/presentation|powerpoint/.test(mimeType ?? '')) return 'slide';
  if (kind === 'sheet') return 'sheet';
  // The frames of an animation or a TIFF, or the tiles of a long screenshot.
  return kind === 'image' ? 'part' : 'page';
}

/** Such as `PDF · 12 pages · 340 KB`. */
export function describeFile({ kind, pages, sizeBytes, removed }: Attachment): string {
  if (removed) return 'Removed from this chat';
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

export function describePages(
  attachment: Attachment,
  { pages, pagesShown, truncated }: FileReport,
): string[][] {
  const noun = pageNoun(attachment);
  const isLonePicture = attachment.kind === 'image' && pagesShown.length < 2;
  const hasNotablePages = attachment.kind === 'pdf' || pages.length > 1 || (pages[0] ?? 1) > 1;
  return [
    hasNotablePages &&
      pages.length > 0 && [truncated ? 'Chosen as text' : 'As text', formatPages(noun, pages)],
    !isLonePicture && pagesShown.length > 0 && ['As pictures', formatPages(noun, pagesShown)],
  ].filter((line) => line !== false);
}

export const isIncomplete = (report: FileReport): boolean =>
  report.truncated || report.pagesNotShown.length > 0;

/** A word or two for each thing about the file that the user should know. */
export function cautionsOf(attachment: Attachment, report: FileReport | undefined): string[] {
  if (attachment.removed) return [];
  const warnings = new Set(attachment.warnings.map(({ code }) => WARNINGS[code]));
  return [
    ...(attachment.status === 'failed' ? ['not read'] : []),
    ...(report && isIncomplete(report) ? ['cut short'] : []),
    ...warnings,
  ];
}

/** A sentence for each thing that the model does not get with the message. Only with tools can it fetch more. */
export function omissions(
  attachment: Attachment,
  { truncated, pagesNotShown, stillReading = false }: FileReport,
  hasTools: boolean,
): string[] {
  const unseen = formatPages(pageNoun(attachment), pagesNotShown);
  const remedy = hasTools
    ? 'It can look up what you ask about.'
    : 'It has no tools to fetch more, so name what you need in your question, or attach that part alone.';
  return [
    truncated && `This file holds more text than fits. The model is told what is missing. ${remedy}`,
    pagesNotShown.length > 0 &&
      `The model is not shown ${unseen}, and is told so. ${truncated ? '' : remedy}`,
    stillReading &&
      'Only the start of this file was searched for the question, as the rest was still being read.',
    attachment.kind === 'link' && 'Links are never opened. Attach the file itself to have it read.',
  ].filter((sentence) => sentence !== false);
}
