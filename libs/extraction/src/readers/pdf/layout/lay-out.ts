import { attachAccents } from './accents.ts';
import { toBlocks } from './columns.ts';
import { joinDropCaps } from './drop-caps.ts';
import { withEmptyCells } from './empty-cells.ts';
import type { Span, Word } from './geometry.ts';
import { HyphenMender } from './hyphens.ts';
import { indentListings } from './indentation.ts';
import { toPhrases } from './phrases.ts';
import { isMostlyRightToLeft, isRightToLeft } from './right-to-left.ts';
import type { Row } from './rows.ts';
import { NO_RULING, type Ruling } from './ruling.ts';
import { dropLeaders, interpretGaps } from './spaces.ts';
import { joinWrappedCells } from './wrapped-cells.ts';

/** Words in their places, with broken ones still broken. It is plain data, and depends on no other page. */
export interface Layout {
  /** The phrases in the order in which they are drawn, a line each. */
  printed: string;
  blocks: Line[][];
}

interface Line {
  cells: string[];
  opensParagraph: boolean;
}

/** Places words that run in one direction: columns in turn, and each table row on one line. */
export function layOut(words: Word[], _ruling: Ruling = NO_RULING): Layout {
  const rightToLeft =
    words.some(({ text }) => isRightToLeft(text.charCodeAt(0))) &&
    isMostlyRightToLeft(words.map(({ text }) => text).join(''));
  const phrases = toPhrases(interpretGaps(dropLeaders(joinDropCaps(attachAccents(words)))), rightToLeft);
  const printed = phrases
    .toSorted((a, b) => a.order - b.order)
    .map(({ text }) => text)
    .join('\n');
  // In a mirror, the columns and cells of a right-to-left page are in the usual order.
  return { printed, blocks: toBlocks(rightToLeft ? phrases.map(mirror) : phrases).map(linesOf) };
}

/** With tabs between cells. Give one mender a document's layouts in order. */
export function layoutText({ printed, blocks }: Layout, mender = new HyphenMender()): string {
  mender.learn(printed);
  const unwrap = (cell: string) =>
    cell.includes('\n')
      ? mender
          .mend(cell)
          .replace(/(?<=\S-)\n/g, '')
          .replaceAll('\n', ' ')
      : cell;
  const lineText = ({ cells, opensParagraph }: Line) =>
    (opensParagraph ? '\n' : '') + cells.map(unwrap).join('\t');
  const texts = blocks.map((lines) => lines.map(lineText).join('\n'));
  // A sentence that runs on from one column to the next is not parted by an empty line.
  return mender.mend(
    texts.map((text, index) => (index === 0 || /^\p{Ll}/u.test(text) ? text : `\n${text}`)).join('\n'),
  );
}

function mirror(span: Span): Span {
  return { ...span, left: -span.right, right: -span.left };
}

function linesOf(printedRows: Row[]): Line[] {
  const rows = indentListings(joinWrappedCells(printedRows));
  return withEmptyCells(rows).map((cells, index) => ({
    cells,
    opensParagraph: startsParagraph(rows, index),
  }));
}

/** Whether there is clearly more white above a line than between the lines around it. */
function startsParagraph(rows: Row[], index: number): boolean {
  const [row, above] = [rows[index], rows[index - 1]];
  if (!row || !above || (row.length > 1 && above.length > 1)) return false;
  const stepTo = (at: number) =>
    (rows[at]?.[0].baseline ?? Infinity) - (rows[at - 1]?.[0].baseline ?? -Infinity);
  const { size } = row[0];
  const usual = Math.min(stepTo(index - 1), stepTo(index + 1), 2.4 * size);
  return stepTo(index) > Math.max(1.6 * size, 1.3 * usual);
}
