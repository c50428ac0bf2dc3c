import type { Guide, OutlineItem } from '#excerpt';
import { clip, fence, FENCE_CHARS, note, pageName } from './labels.ts';
import type { PromptFile } from './types.ts';

const MOST_TITLE_CHARS = 80;
const DEEPEST_LEVEL = 6;
const WHOLE = note('Outline of the file:');
const SHORTENED = note('Outline of the file, with some headings left out:');

export function outlineLine(file: PromptFile, item: OutlineItem, pageLabels: readonly string[]): string {
  // A slide is read by its offset, as a deck's text has no pages.
  const where = [
    item.page !== null && pageName(file, item.page, pageLabels),
    (item.page === null || file.kind === 'document') && `offset ${item.offset}`,
  ]
    .filter(Boolean)
    .join(', ');
  const indent = ' '.repeat(Math.min(item.level, DEEPEST_LEVEL) - 1);
  return `${indent}${clip(item.title, MOST_TITLE_CHARS)}: ${where}\n`;
}

/** As many levels of the outline as fit the budget. If even the first is too long, every so many of its headings. */
export function outlineNote(file: PromptFile, { outline, pageLabels }: Guide, budget: number): string {
  const available = budget - SHORTENED.length - FENCE_CHARS;
  const linesOf = (items: readonly OutlineItem[]) =>
    items.map((item) => outlineLine(file, item, pageLabels)).join('');
  const upTo = (level: number) => outline.filter((item) => item.level <= level);
  const levels = [...new Set(outline.map(({ level }) => level))].sort((a, b) => b - a);
  // A lone title above all the headings is no outline, so the levels below it are thinned out instead.
  const useful = levels.filter((level) => upTo(level).length > 2 || level === levels[0]);
  let items: readonly OutlineItem[] = [];
  for (const level of useful) if (linesOf((items = upTo(level))).length <= available) break;
  if (available <= 0) return '';

  const all = items;
  for (let step = Math.ceil(linesOf(all).length / available); linesOf(items).length > available; step++) {
    if (step > all.length) return '';
    items = all.filter((_, at) => at % step === 0);
  }
  return items.length < 2 ? '' : (items.length < outline.length ? SHORTENED : WHOLE) + fence(linesOf(items));
}
