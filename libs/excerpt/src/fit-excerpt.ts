import { cutText } from './cut-text.ts';
import type { Excerpt, Section, Unit } from './excerpt.ts';
import { shareEvenly } from './share-evenly.ts';

/** With less than this each, sheets would show their labels and nothing else. */
const LEAST_ROOM_PER_SHEET = 100;

/** Cuts an excerpt down to `room` characters: pages in order, sheets evenly. */
export function fitExcerpt(excerpt: Excerpt, room: number): Excerpt {
  const fit = excerpt.unit === 'rows' ? fitEvenly : fitInOrder;
  const sections = fit(excerpt.sections, room);
  return {
    unit: excerpt.unit,
    sections,
    hasMoreSections: excerpt.hasMoreSections || sections.length < excerpt.sections.length,
  };
}

function fitInOrder(sections: Section[], room: number): Section[] {
  const fitted: Section[] = [];
  let left = room;
  for (const section of sections) {
    const kept = cutSection(section, left, 'lines');
    if (kept.text) fitted.push(kept);
    if (kept !== section) break;
    left -= kept.text.length;
  }
  return fitted;
}

function fitEvenly(sheets: Section[], room: number): Section[] {
  const shown: Section[] = [];
  let reserved = 0;
  for (const sheet of sheets) {
    reserved += Math.min(sheet.text.length, LEAST_ROOM_PER_SHEET);
    if (reserved > room) break;
    shown.push(sheet);
  }
  const sizes = shown.map((sheet) => sheet.text.length);
  const shares = shareEvenly(sizes, room);
  return shown.map((sheet, index) => cutSection(sheet, shares[index] ?? 0, 'rows'));
}

function cutSection(section: Section, room: number, unit: Unit): Section {
  if (section.text.length <= room) return section;
  return { ...section, text: cutText(section.text, room, unit), complete: false };
}
