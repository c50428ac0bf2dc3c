import { isTruncated, type Excerpt, type Section } from '#excerpt';
import { note, numbered, toolCall } from './labels.ts';
import { firstThatFit, range, sum } from './lists.ts';
import { unreadPages } from './pixel-pages.ts';
import type { PromptFile } from './types.ts';

/** The most that the notes take, besides their `extraChars` and one resource id. */
export const MOST_CUT_NOTE_CHARS = { lines: 160, rows: 230 };

/**
 * Says what a fitted excerpt lacks, and the call that goes on from there. A workbook can be cut in each
 * sheet. Cuts after the first get a note of their own while `extraChars` lasts.
 */
export function cutNotes(file: PromptFile, excerpt: Excerpt, tools: boolean, extraChars: number): string {
  if (!isTruncated(excerpt)) return '';
  const { sections } = excerpt;
  const cut = (missing: string, index: number) =>
    note(
      `Cut: ${missing}.`,
      tools && `To read on: ${toolCall('resource_read', file, positionAfter(file, sections, index))}`,
    );
  if (excerpt.unit === 'lines') return cut(missingLines(file, sections.at(-1)), sections.length - 1);

  const notes = sections.flatMap((sheet, index) => (sheet.complete ? [] : cut(missingRows(sheet), index)));
  if (excerpt.hasMoreSections) {
    const next = (sections.at(-1)?.page ?? 0) + 1;
    notes.push(cut(`the sheets from number ${next} on are not shown`, sections.length));
  }
  const [first = '', ...further] = notes;
  const listed = firstThatFit(further, extraChars);
  const unlisted = listed.length < further.length && note('Later sheets are also cut or not shown.');
  return first + listed.join('') + (unlisted || '');
}

function missingLines(file: PromptFile, last: Section | undefined): string {
  if (!last?.page) return 'the rest of the text is not shown';
  const later = range(last.page + 1, file.pages ?? 0);
  const missing = [
    ...(last.complete ? [] : [`the rest of page ${last.page}`]),
    ...(later.length ? [numbered('page', later)] : []),
  ];
  return `this text lacks ${missing.join(' and ') || 'the pages that follow'}`;
}

function missingRows(sheet: Section): string {
  const rows = sheet.text.slice(sheet.text.indexOf('\n') + 1).replace(/"[^"]*"?/g, '');
  const count = rows.split('\n').length - 1;
  const name = sheet.page === null ? 'the sheet' : `sheet ${sheet.page}`;
  return `${name} has more rows than the ${count} shown, so do not total or count from these`;
}

/** Where reading goes on after a section, or after all of them when `index` is past the last. */
function positionAfter(file: PromptFile, sections: Section[], index: number) {
  const section = sections[index] ?? sections.at(-1);
  if (!section) return { offset: 0 };
  const { page } = section;
  const earlier = sections.slice(0, index);
  // An offset in the whole text is known only while everything before it is here.
  const hasGap =
    earlier.some(({ complete }) => !complete) || unreadPages(file).some((unread) => unread < (page ?? 0));
  if (!hasGap || page === null)
    return { offset: sum(sections.slice(0, index + 1).map(({ text }) => text.length)) };
  return section.complete || index === sections.length
    ? { page: page + 1 }
    : { page, skip: section.text.length };
}
