import { withoutPageNumbers } from '../whole-text/split-pages.ts';
import type { Fragment } from './fragments.ts';
import { countHeaderRows, figureColumns, hasFigures, isCarriedLine, isFigure } from './row-kinds.ts';

/** How many rows on each side of a page break show what the columns hold. */
const SAMPLE_ROWS = 30;
/** This many lines of new text may stand between two parts of a table, as a first page's small print does. */
const MAX_NEW_LINES = 12;
/** Without a repeated header, fewer lines are enough to suggest another table. */
const MAX_NEW_LINES_WITHOUT_HEADER = 2;
const CONTINUED = /\bcont(?:inued|['’]d|\.)|fortsetzung|\(suite\)|continuación/i;
const CLOSING = /^(?:grand total|totals?|closing balance|gesamt\w*|summe)\b/i;

/** The table that is being put together, as far as it is needed to judge the next fragment. */
export interface OpenTable {
  header: string[][];
  rows: { cells: string[] }[];
  width: number;
  last: Fragment;
}

interface Continuation {
  /** The fragment's rows, without a repeated header. */
  rows: string[][];
  /** A line above the fragment that is no running head, and so may be the title of another table. */
  title: string | undefined;
}

/** Judges whether a fragment on the same or the next page goes on with a table. */
export function continuationOf(table: OpenTable, fragment: Fragment): Continuation | undefined {
  const own = withHeaderSetApart(table.header, fragment.rows);
  const repeated = repeatedHeaderRows(table.header, own);
  const rows = repeated > 0 ? underHeader(table, own, repeated) : own;
  const { above, below } = newLinesBetween(table.last, fragment);
  const isSamePage = table.last.source === fragment.source;
  const lastRow = table.rows.at(-1)?.cells ?? [];
  const isClosed = lastRow.some((cell) => CLOSING.test(cell)) && !isCarriedLine(lastRow);

  if (repeated > 0) {
    if (above.some((line) => CONTINUED.test(line))) return { rows, title: undefined };
    // All the statements in a report are headed by the same years, so such a header proves little.
    const isDistinct = !table.header.flat().some(isFigure);
    const isApart = isSamePage || isClosed || !isDistinct;
    if (above.length > (isApart ? 0 : MAX_NEW_LINES) || below.length > (isDistinct ? MAX_NEW_LINES : 2))
      return undefined;
    return { rows, title: above.at(-1) };
  }

  if (!holdsTheSame(table, rows) || (isClosed && (isSamePage || above.length > 0))) return undefined;
  const allowed = table.header.length > 0 && rows.some(hasFigures) ? MAX_NEW_LINES_WITHOUT_HEADER : 0;
  if (above.length > allowed || below.length > (allowed && MAX_NEW_LINES)) return undefined;
  return { rows, title: above.at(-1) };
}

/** Whether rows have no header of their own, and have figures and words in the same columns as the table. */
function holdsTheSame({ rows: known, width }: OpenTable, rows: string[][]): boolean {
  const sample = rows.slice(0, SAMPLE_ROWS);
  if (sample.some(({ length }) => length !== width)) return false;
  const before = figureColumns(
    known.slice(-SAMPLE_ROWS).map(({ cells }) => cells),
    width,
  );
  const after = figureColumns(sample, width);
  if (before.includes(true) && countHeaderRows(sample) > 0) return false;
  const hasYearsOnTop =
    sample.length > 1 && sample[0]?.slice(1).every((cell) => /^(?:19|20)\d\d$/.test(cell));
  const differing = before.filter((kind, at) => kind !== undefined && after[at] === !kind).length;
  return !hasYearsOnTop && differing <= (width > 3 ? 1 : 0);
}

/** The last line of a row that the page break cut may have been taken for more of the heading above it. */
function withHeaderSetApart([header, ...more]: string[][], rows: string[][]): string[][] {
  const [first, ...body] = rows;
  if (!header || more.length > 0 || first?.length !== header.length) return rows;
  const longer = header.flatMap((heading, at) => (first[at] === heading ? [] : at));
  const [column = 0] = longer;
  const heading = `${header[column]} `;
  if (
    longer.length !== 1 ||
    header.length < 3 ||
    !first[column]?.startsWith(heading) ||
    CONTINUED.test(first[column])
  )
    return rows;
  return [
    header,
    header.map((_, at) => (at === column ? (first[at] ?? '').slice(heading.length) : '')),
    ...body,
  ];
}

/** How many of the first rows say the header again, whatever their spacing. */
function repeatedHeaderRows(header: string[][], rows: string[][]): number {
  const letters = (row: string[] = []) =>
    row
      .join('')
      .replace(/\(?continued\)?|\s/gi, '')
      .toLowerCase();
  const wanted = letters(header.at(-1));
  return wanted ? rows.slice(0, header.length + 1).findIndex((row) => letters(row) === wanted) + 1 : 0;
}

/** The rows below a repeated header, moved to the table's columns if this page has empty ones elsewhere. */
function underHeader({ header }: OpenTable, rows: string[][], repeated: number): string[][] {
  const [wanted = [], found = []] = [header.at(-1), rows[repeated - 1]];
  const body = rows.slice(repeated);
  const headed = (row: string[]) => row.flatMap((cell, at) => (cell ? at : []));
  const [targets, sources] = [headed(wanted), headed(found)];
  if (wanted.length === found.length || targets.length !== sources.length) return body;
  return body.map((row) => {
    const cells = wanted.map(() => '');
    row.forEach((cell, at) => {
      // A column without a heading on this page is part of the one before it.
      const target = targets[sources.findLastIndex((source) => source <= at)] ?? 0;
      if (cell) cells[target] = cells[target] ? `${cells[target]} ${cell}` : cell;
    });
    return cells;
  });
}

/** The lines between two fragments, apart from running heads and feet, which both of their pages have. */
function newLinesBetween(upper: Fragment, lower: Fragment): { above: string[]; below: string[] } {
  const linesOf = ({ source }: Fragment, from: number, to?: number) =>
    source.lines
      .slice(from, to)
      .map(({ text }) => text)
      .filter((text) => /\p{L}{2}/u.test(text) && !isRemark(text));
  if (upper.source === lower.source) return { above: linesOf(lower, upper.to, lower.from), below: [] };
  const without = (lines: string[], others: string[]) => {
    const known = new Set(others.map(withoutPageNumbers));
    return lines.filter((line) => !known.has(withoutPageNumbers(line)));
  };
  // A first page often has no running head, but a line that gives the page's own number still is one.
  const hasPageNumber = (line: string) =>
    new RegExp(`\\b(?:page|sheet|seite) ${lower.source.page}\\b`, 'i').test(line);
  return {
    above: without(linesOf(lower, 0, lower.from), linesOf(upper, 0)).filter((line) => !hasPageNumber(line)),
    below: without(linesOf(upper, upper.to), linesOf(lower, 0)),
  };
}

/** A reader's own mark, such as `[Picture 2]`, a page number, or a sum that is carried over. */
function isRemark(line: string): boolean {
  return (
    /^\[(?:Picture|Printed page|Comment|Hidden)|^page \d+(?: of \d+)?$/i.test(line) ||
    isCarriedLine(line.split(/\t| +(?=\S*\d[\d.,]*$)/))
  );
}
