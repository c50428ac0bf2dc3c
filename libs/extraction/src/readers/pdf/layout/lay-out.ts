import { attachAccents } from './accents.ts';
import { toBlocks } from './columns.ts';
import { joinDropCaps } from './drop-caps.ts';
import { type Extent, extentOf, type Span, type Word } from './geometry.ts';
import { type Line, tableLines, textLines } from './lines.ts';
import { toPhrases } from './phrases.ts';
import { isMostlyRightToLeft, isRightToLeft } from './right-to-left.ts';
import { type Row, toRows } from './rows.ts';
import { NO_RULING, type Ruling } from './ruling.ts';
import { dropLeaders, interpretGaps } from './spaces.ts';
import { findAlignedTables } from './tables/aligned-tables.ts';
import { type Borders, bordersOf, cutAtBorders } from './tables/borders.ts';
import { findRuledTables, type RuledTable } from './tables/ruled-tables.ts';

/** A page's lines in reading order, with broken words still broken. It is plain data, and depends on no other page. */
export interface Layout {
  /** The phrases in the order in which they are drawn, a line each. */
  printed: string;
  blocks: Line[][];
}

/** Places words that run in one direction: columns in turn, and each table row on one line. */
export function layOut(words: Word[], ruling: Ruling = NO_RULING): Layout {
  const rightToLeft =
    words.some(({ text }) => isRightToLeft(text.charCodeAt(0))) &&
    isMostlyRightToLeft(words.map(({ text }) => text).join(''));
  const borders = bordersOf(ruling);
  const joined = toPhrases(interpretGaps(dropLeaders(joinDropCaps(attachAccents(words)))), rightToLeft);
  const phrases = cutAtBorders(joined, borders, rightToLeft);
  const printed = phrases
    .toSorted((a, b) => a.order - b.order)
    .map(({ text }) => text)
    .join('\n');
  if (!rightToLeft) return { printed, blocks: blocksOf(phrases, borders) };

  // In a mirror, the columns and cells of a right-to-left page are in the usual order.
  const { lines, fills, drawings } = ruling;
  const blocks = blocksOf(
    phrases.map((phrase) => ({ ...mirror(phrase), words: undefined })),
    bordersOf({ lines: lines.map(mirror), fills: fills.map(mirror), drawings: drawings.map(mirror) }),
  );
  return { printed, blocks };
}

function mirror<T extends Extent>(item: T): T {
  return { ...item, left: -item.right, right: -item.left };
}

function blocksOf(phrases: Span[], borders: Borders): Line[][] {
  // While the reading order is found, each line of a ruled table is one blank phrase, so that no table is cut up.
  const ruled = findRuledTables(phrases, borders);
  if (ruled.length === 0) return toBlocks(phrases).map((rows) => linesOf(rows, borders));
  const tableOf = new Map(ruled.flatMap((table) => placeholdersFor(table).map((span) => [span, table])));
  const taken = new Set(ruled.flatMap(({ spans }) => spans));
  const unwritten = new Set(ruled);

  return toBlocks([...phrases.filter((span) => !taken.has(span)), ...tableOf.keys()])
    .map((rows) => {
      const parts: Line[][] = [];
      let free: Row[] = [];
      for (const row of rows) {
        for (const span of row) {
          const found = tableOf.get(span);
          if (!found || !unwritten.delete(found)) continue;
          parts.push(linesOf(free, borders), tableLines(found.table));
          free = [];
        }
        const rest = row.filter((span) => !tableOf.has(span));
        if (rest.length > 0) free.push(rest as Row);
      }
      return [...parts.flat(), ...linesOf(free, borders)];
    })
    .filter((lines) => lines.length > 0);
}

function placeholdersFor({ table, spans }: RuledTable): Span[] {
  const width = extentOf(table.columns);
  const first = spans.reduce((least, { order }) => Math.min(least, order), Infinity);
  return toRows(spans).map(([{ baseline, size }], index, { length }) => ({
    ...width,
    text: '',
    baseline,
    size,
    order: first + index / length,
  }));
}

function linesOf(rows: Row[], borders: Borders): Line[] {
  if (rows.every(({ length }) => length === 1)) return textLines(rows);
  const parts: Line[][] = [];
  let done = 0;
  for (const { from, to, table } of findAlignedTables(rows, borders)) {
    parts.push(textLines(rows.slice(done, from)), tableLines(table));
    done = to;
  }
  return [...parts.flat(), ...textLines(rows.slice(done))];
}
