import { cutText } from './cut-text.ts';
import type { Excerpt, Section, Unit } from './excerpt.ts';
import { shareEvenly } from './share-evenly.ts';

/** With less than this each, sheets would show their labels and nothing else. */
const LEAST_CHARS_PER_SHEET = 100;

/** Cuts an excerpt down to `budget` characters: pages in order, sheets evenly. */
export function fitExcerpt(excerpt: Excerpt, budget: number): Excerpt {
  const fit = excerpt.unit === 'rows' ? fitEvenly : fitInOrder;
  const sections = fit(excerpt.sections, budget);
  return {
    unit: excerpt.unit,
    sections,
    hasMoreSections: excerpt.hasMoreSections || sections.length < excerpt.sections.length,
  };
}

function fitInOrder(sections: Section[], budget: number): Section[] {
  const fitted: Section[] = [];
  let left = budget;
  for (const section of sections) {
    const kept = cutSection(section, left, 'lines');
    if (kept.text) fitted.push(kept);
    if (kept !== section) break;
    left -= kept.text.length;
  }
  return fitted;
}

function fitEvenly(sheets: Section[], budget: number): Section[] {
  const shown: Section[] = [];
  let reserved = 0;
  for (const sheet of sheets) {
    reserved += Math.min(sheet.text.length, LEAST_CHARS_PER_SHEET);
    if (reserved > budget) break;
    shown.push(sheet);
  }
  const sizes = shown.map((sheet) => sheet.text.length);
  const shares = shareEvenly(sizes, budget);
  return shown.map((sheet, index) => cutSection(sheet, shares[index] ?? 0, 'rows'));
}

function cutSection(section: Section, budget: number, unit: Unit): Section {
  if (section.text.length <= budget) return section;
  return { ...section, text: cutText(section.text, budget, unit), complete: false };
}
