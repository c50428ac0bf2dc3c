import type { Chunk } from '../results.ts';
import { splitPages, type TextPage, withoutPageNumbers } from '../whole-text/split-pages.ts';
import { continuationOf, type OpenTable } from './continuation.ts';
import { type Fragment, fragmentsOf, type TableSyntax } from './fragments.ts';
import { countHeaderRows, figureColumns, hasFigures, isCarriedLine, isPageRemark } from './row-kinds.ts';
import { type Findings, tableNotes } from './table-notes.ts';

/** A block of at most this many rows that each page repeats is a letterhead. */
const MAX_RUNNING_ROWS = 6;
/** How many of the latest tables a fragment may go on with. A summary or a footer may stand between. */
const MAX_CANDIDATES = 4;
/** How many rows before a page break are looked at to see what a table's rows are like. */
const SECTION_ROWS = 100;

export interface TextRow {
  cells: string[];
  /** The page or slide on which the row starts. */
  page: number | null;
}

export interface TextTable {
  /** The header first. Cells keep the marks of struck text and of merged amounts. */
  rows: TextRow[];
  headerRows: number;
  /** Sentences on where the table may differ from the file. */
  notes: string[];
}

interface Draft extends OpenTable, Findings {
  rows: TextRow[];
  firstPage: number | null;
}

/**
 * Finds the tables in a file's whole text, so that a query sees the same cells as the model does. A table that runs
 * over pages is one table, without its repeated headers, running heads and carried sums.
 */
export function findTables(chunks: Chunk[], syntax: TableSyntax): TextTable[] {
  const drafts: Draft[] = [];
  let previous: TextPage | undefined;
  let letterheads = new Set<string>();
  for (const page of splitPages(chunks)) {
    const fragments = fragmentsOf(page, syntax);
    for (const fragment of fragments) {
      if (letterheads.has(letterheadKey(fragment))) continue;
      // The tables of a document do not break, but one on a slide may go on with its header on the next.
      const candidates = drafts
        .slice(-MAX_CANDIDATES)
        .filter(({ last }) =>
          last.source === page
            ? syntax === 'tabs' && last === fragments[fragments.indexOf(fragment) - 1]
            : last.source === previous,
        );
      if (candidates.reverse().some((draft) => runOn(draft, fragment))) continue;
      if (syntax === 'markdown' || fragment.rows.length > 1 || isLoneHeader(fragment))
        drafts.push(start(fragment, candidates));
    }
    letterheads = new Set(syntax === 'tabs' ? fragments.map(letterheadKey).filter(Boolean) : []);
    previous = page;
  }
  return drafts.filter(({ rows }) => rows.length > 0).map(finish);
}

/** Empty for a fragment that cannot be a letterhead, since it is long or holds amounts. */
function letterheadKey({ rows }: Fragment): string {
  if (rows.length > MAX_RUNNING_ROWS) return '';
  const text = rows.flat().join(' ');
  if (/\d[.,]\d\d(?![\d.])/.test(text)) return '';
  return /\b(?:page|seite|sheet)\b/i.test(text) ? withoutPageNumbers(text) : text;
}

/** A header may be all of a table that fits at the foot of a page. */
function isLoneHeader({ rows: [row = []] }: Fragment): boolean {
  return row.filter(Boolean).length > 2 && !hasFigures(row);
}

function start(fragment: Fragment, earlier: Draft[]): Draft {
  const headerRows =
    fragment.rows.length === 1 && isLoneHeader(fragment) ? 1 : countHeaderRows(fragment.rows);
  const draft: Draft = {
    header: fragment.rows.slice(0, headerRows),
    rows: [],
    width: fragment.rows[Math.max(headerRows - 1, 0)]?.length ?? 0,
    last: fragment,
    firstPage: fragment.source.page,
    transcribedPages: [],
    raggedPages: [],
    carried: [],
    titles: [],
  };
  append(draft, fragment, fragment.rows.slice(headerRows));

  const cutOff = earlier.find(
    ({ last, header }) =>
      last.source !== fragment.source &&
      header.length > 0 &&
      last.source.lines.length - last.to <= MAX_RUNNING_ROWS,
  );
  if (cutOff && headerRows === 0 && fragment.from <= MAX_RUNNING_ROWS && fragment.rows.some(hasFigures)) {
    cutOff.mayGoOnAt = fragment.source.page;
    draft.mayStartAt = cutOff.last.source.page;
  }
  return draft;
}

function runOn(draft: Draft, fragment: Fragment): boolean {
  const continuation = continuationOf(draft, fragment);
  if (!continuation) return false;
  if (continuation.title) draft.titles.push({ text: continuation.title, page: fragment.source.page });
  const seam = draft.rows.length;
  append(draft, fragment, continuation.rows);
  if (draft.last.source !== fragment.source) mendSplitRow(draft, seam);
  draft.last = fragment;
  return true;
}

function append(draft: Draft, { source }: Fragment, rows: string[][]): void {
  const { page, isTranscribed } = source;
  if (isTranscribed) draft.transcribedPages.push(page);
  rows.forEach((cells, index) => {
    if (isCarriedLine(cells)) draft.carried.push(cells.filter(Boolean).join(' '));
    else if ((index > 0 && index < rows.length - 1) || !isPageRemark(cells)) {
      draft.rows.push({ cells, page });
      if (cells.length !== draft.width) draft.raggedPages.push(page);
    }
  });
}

/** A page may break in the middle of a row, which leaves some lines of its wrapped cells without any figure. */
function mendSplitRow({ rows, width }: Draft, seam: number): void {
  const [upper, lower] = [rows[seam - 1], rows[seam]];
  if (!upper || !lower || upper.cells.length !== lower.cells.length) return;
  const holdsFigures = figureColumns(
    rows.slice(Math.max(seam - SECTION_ROWS, 0)).map(({ cells }) => cells),
    width,
  );
  const isRemainder = ({ cells }: TextRow) =>
    cells.every((cell, at) => at === 0 || !cell || !holdsFigures[at]);
  // A lone phrase in the first column may also head a section, but then the table has other such rows.
  const isLabel = (row: TextRow) => isRemainder(row) && row.cells[0] !== '';
  const hasSections =
    rows.slice(Math.max(seam - SECTION_ROWS, 0), seam - 1).some(isLabel) ||
    rows.slice(seam + 1, -1).some(isLabel);
  const isPart = (row: TextRow) =>
    isRemainder(row) && (!hasSections || /^(?:\p{Ll}|$)/u.test(row.cells[0] ?? ''));
  if (!holdsFigures.includes(true, 1) || (!isPart(lower) && !isPart(upper))) return;
  upper.cells = upper.cells.map((cell, at) => `${cell} ${lower.cells[at]}`.trim());
  rows.splice(seam, 1);
}

function finish(draft: Draft): TextTable {
  const header = draft.header.map((cells) => ({ cells, page: draft.firstPage }));
  return { rows: [...header, ...draft.rows], headerRows: header.length, notes: tableNotes(draft) };
}
