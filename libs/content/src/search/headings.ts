import { findQuote, type Passage } from '#excerpt';
import type { Heading } from '#extraction';
import type { UserFile } from '#files';

export const MOST_HEADINGS = 5000;
const MOST_TITLE_CHARS = 200;

const SHEET_LABEL = /^\[Sheet: (.*)\]$/m;
/** A slide's label with its first line, a block of code, in which `#` starts no heading, or a heading. */
const SLIDE_CODE_OR_HEADING =
  /^\[Slide (\d+)[^\]\n]*\]\n+(?:(?!\[)(.*))?|^(```|~~~)[^]*?^\3|^(#{1,6}) +(.+)/gm;

/** A heading, and how many characters of its page come before it. */
export interface StoredHeading {
  title: string;
  level: number;
  page: number | null;
  skip: number;
  /** Set for a slide's title. */
  slide?: number;
}

/** The headings, slides or sheets in a piece of a file's text. A PDF's reader has `listed` its headings already. */
export function headingsIn(
  { page, skip, text }: Passage,
  { kind, format }: Pick<UserFile, 'kind' | 'format'>,
  listed: readonly Heading[] = [],
): StoredHeading[] {
  const heading = (title: string, level: number, index: number) => ({
    title: plain(title),
    level,
    page,
    skip: skip + index,
  });
  if (kind === 'pdf') {
    const own = skip === 0 ? listed.filter((item) => item.page === page) : [];
    return own.map(({ title, level }) => heading(title, level, startOf(title, text)));
  }
  if (kind === 'sheet') {
    const name = skip === 0 && SHEET_LABEL.exec(text)?.[1];
    return name ? [heading(name, 1, 0)] : [];
  }
  if (kind !== 'document' && format !== 'markdown' && format !== 'html') return [];
  return [...text.matchAll(SLIDE_CODE_OR_HEADING)].flatMap(
    ({ 1: slide, 2: firstLine, 4: hashes, 5: title, index }) => {
      if (slide)
        return {
          ...heading(firstLine?.replace(/^#+ /, '') || `Slide ${slide}`, 1, index),
          slide: Number(slide),
        };
      return hashes && title ? heading(title, hashes.length, index) : [];
    },
  );
}

function startOf(title: string, page: string): number {
  const exact = page.indexOf(title);
  return exact >= 0 ? exact : (findQuote(page, title)?.start ?? 0);
}

function plain(title: string): string {
  return title
    .slice(0, MOST_TITLE_CHARS)
    .toWellFormed()
    .replace(/\*\*|\\(?=\p{P})/gu, '')
    .trim();
}
