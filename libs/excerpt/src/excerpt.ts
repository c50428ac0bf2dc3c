/** What a file's text may be cut between. Sections of `rows` are sheets, and share their budget evenly. */
export type Unit = 'lines' | 'rows';

/** The start of one PDF page or one sheet, or of a file that has neither. */
export interface Section {
  /** The number of the page or sheet, from 1. */
  page: number | null;
  /** Begins with the section's label line, where it has one. */
  text: string;
  /** False when the section goes on after `text`. */
  complete: boolean;
  /** What a query calls the sheet's first table and its columns. A document's first section has its first table. */
  table?: { name: string; columns: string[] };
  /** Some of the tables that follow that one. */
  moreTables?: { name: string; columns: string[] }[];
}

/** The ranges of a file's whole text that fit a budget. The whole text is all its sections, end to end. */
export interface Excerpt {
  unit: Unit;
  sections: Section[];
  /** Whether further sections follow the last one here. */
  hasMoreSections: boolean;
}

export function excerptText(excerpt: Excerpt): string {
  return excerpt.sections.map((section) => section.text).join('');
}

export function isTruncated(excerpt: Excerpt): boolean {
  return excerpt.hasMoreSections || excerpt.sections.some((section) => !section.complete);
}
