/** A note names this many pages or lines, and counts the rest. */
const MAX_NAMED = 5;
const LONGEST_QUOTE = 80;

type Page = number | null;

/** What was noticed while a table was put together. */
export interface Findings {
  transcribedPages: Page[];
  /** The page of each row that has more or fewer cells than the header. */
  raggedPages: Page[];
  /** The lines with carried sums, which were left out. */
  carried: string[];
  /** Text between two parts of the table that is no running head. */
  titles: { text: string; page: Page }[];
  /** Set where a table without a header follows on the next page, and its columns do not match. */
  mayGoOnAt?: Page;
  /** Set on that other table. */
  mayStartAt?: Page;
}

export function tableNotes(findings: Findings): string[] {
  const { transcribedPages, raggedPages, carried, titles, mayGoOnAt, mayStartAt } = findings;
  const ragged = raggedPages.length === 1 ? '1 row has' : `${raggedPages.length} rows have`;
  return [
    transcribedPages.length > 0 &&
      `The table was read by OCR${onPages(transcribedPages)}, so digits may be wrong and rows may be missing. Check what matters against the page.`,
    raggedPages.length > 0 &&
      `The table is ragged: ${ragged} more or fewer cells than its first${onPages(raggedPages)}, so values may be in the wrong column.`,
    carried.length > 0 &&
      `Lines that carry a sum between pages are left out: ${carried.length} in all, starting with ${quoted(carried[0] ?? '')}.`,
    titles.length > 0 &&
      `The table was joined across other text, and may be several tables: ${listed(titles.map(({ text, page }) => quoted(text) + onPages([page])))}.`,
    mayGoOnAt &&
      `The table may go on in the first table of page ${mayGoOnAt}, whose columns could not be matched to it.`,
    mayStartAt &&
      `The table has no header. It may be the rest of the last table of page ${mayStartAt}, whose columns could not be matched to it.`,
  ].filter((note) => typeof note === 'string');
}

function onPages(pages: Page[]): string {
  const numbers = [...new Set(pages)].filter((page) => page !== null).map(String);
  return numbers.length === 0 ? '' : ` on ${numbers.length === 1 ? 'page' : 'pages'} ${listed(numbers)}`;
}

function listed(items: string[]): string {
  const more = items.length - MAX_NAMED;
  return items.slice(0, MAX_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function quoted(line: string): string {
  return JSON.stringify(line.replace(/\s+/g, ' ').trim().slice(0, LONGEST_QUOTE).toWellFormed());
}
