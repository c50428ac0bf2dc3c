import { type TextLine, type TextPage, withoutPageNumbers } from '../whole-text/split-pages.ts';

/** A running head or foot has at most this many lines. */
const EDGE_LINES = 4;
/** Fewer pages may start with the same line by chance, unless the file has hardly more. */
const MIN_PAGES = 3;
/** A head is on at least this share of the pages from its first to its last. Some are only on every other page. */
const MIN_PAGE_SHARE = 0.4;
/** A line with more numbers is a row of a table. This also bounds the work. */
const MAX_NUMBERS = 6;
const BARE_PAGE_NUMBER = /^(?:page \d+(?: of \d+)?|[-–] ?\d+ ?[-–])$/i;

/**
 * Takes the running heads, feet and page numbers off printed pages, and the header of a table that runs on.
 * `known` has the heads that the other file declares, as `withoutPageNumbers` gives them.
 */
export function withoutRunningHeads(pages: TextPage[], known: Set<string>): TextPage[] {
  const filled = pages.map(({ lines }) => lines.filter(({ text }) => text.trim()));
  const numbers = pages.map(({ page }) => page ?? 1);
  const heads = countRunning(
    filled.map((lines) => lines.slice(0, EDGE_LINES + 1)),
    numbers,
    known,
  );
  const feet = countRunning(
    filled.map((lines) => lines.slice(-EDGE_LINES - 1).reverse()),
    numbers,
    known,
  );
  let tableHeader: string | undefined;
  return pages.map((page, index) => {
    const all = filled[index] ?? [];
    const body = all.slice(heads[index], all.length - (feet[index] ?? 0));
    const isRepeatedHeader = tableHeader !== undefined && body[0]?.text === tableHeader;
    // The table at the foot of this page has its header here, unless it fills the page.
    const tableStart = body.findLastIndex(({ text }) => !text.includes('\t')) + 1;
    if (tableStart > 0 || tableHeader === undefined) tableHeader = body[tableStart]?.text;
    return { ...page, lines: isRepeatedHeader ? body.slice(1) : body };
  });
}

/** How many of each page's lines, from its edge inwards, other pages have there too. */
function countRunning(edges: TextLine[][], numbers: number[], known: Set<string>): number[] {
  const keys = edges.map((lines, index) => lines.map(({ text }) => keysOf(text, numbers[index] ?? 0)));
  const pagesOf = new Map<string, number[]>();
  keys.forEach((lines, index) => {
    for (const key of new Set(lines.flat())) {
      if (!pagesOf.has(key)) pagesOf.set(key, []);
      pagesOf.get(key)?.push(index);
    }
  });
  const isRepeated = (key: string) => {
    const found = pagesOf.get(key) ?? [];
    const reach = (found.at(-1) ?? 0) - (found[0] ?? 0) + 1;
    return (
      found.length >= Math.min(MIN_PAGES, Math.max(2, edges.length - 1)) &&
      found.length >= MIN_PAGE_SHARE * reach
    );
  };
  // A head of several lines is declared as one. With a single page, nothing else can show it.
  const isKnown = (line: string) =>
    known.has(line) ||
    (edges.length === 1 && known.values().some((head) => ` ${head} `.includes(` ${line} `)));

  return edges.map((lines, index) => {
    const isRunning = ({ text }: TextLine, at: number) => {
      if (isKnown(withoutPageNumbers(text)) || BARE_PAGE_NUMBER.test(text)) return true;
      if (at === 0 && text === String(numbers[index])) return true;
      return !isInTable(lines, at) && (keys[index]?.[at]?.some(isRepeated) ?? false);
    };
    const count = lines.findIndex((line, at) => !isRunning(line, at));
    if (count >= 0) return count;
    // Pages that are alike all through, as copies of a form are, have a head only as far as their first gap.
    return Math.max(
      0,
      lines.findIndex((line, at) => at > 0 && !areAdjacent(line, lines[at - 1])),
    );
  });
}

/** The line itself, and for each of its numbers the line with that number counted from the page's own. */
function keysOf(line: string, page: number): string[] {
  const text = line.replace(/\s+/g, ' ').trim();
  const numbers = [...text.matchAll(/\d+/g)];
  if (numbers.length > MAX_NUMBERS) return [text];
  const relative = numbers.map(
    ({ 0: digits, index }) =>
      `${text.slice(0, index)}\n${Number(digits) - page}\n${text.slice(index + digits.length)}`,
  );
  return [text, ...relative];
}

function isInTable(lines: TextLine[], at: number): boolean {
  const [line, next] = [lines[at], lines[at + 1]];
  return [line, next].every((each) => each && each.text.split('\t').length > 2) && areAdjacent(line, next);
}

/** Whether no empty line parts two lines, in either order. */
function areAdjacent(a: TextLine | undefined, b: TextLine | undefined): boolean {
  if (!a || !b) return false;
  const [upper, lower] = a.offset < b.offset ? [a, b] : [b, a];
  return upper.offset + upper.text.length + 1 === lower.offset;
}
