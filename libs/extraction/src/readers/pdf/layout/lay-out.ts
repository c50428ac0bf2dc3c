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
import { dropLeaders, interpretGaps } from './spaces.ts';
import { joinWrappedCells } from './wrapped-cells.ts';

/** The text of words that run in one direction: columns in turn, table rows on one line with tabs between cells. */
export function layOut(words: Word[], mender = new HyphenMender()): string {
  const rightToLeft =
    words.some(({ text }) => isRightToLeft(text.charCodeAt(0))) &&
    isMostlyRightToLeft(words.map(({ text }) => text).join(''));
  const phrases = toPhrases(interpretGaps(dropLeaders(joinDropCaps(attachAccents(words)))), rightToLeft);
  mender.learn(
    phrases
      .toSorted((a, b) => a.order - b.order)
      .map(({ text }) => text)
      .join('\n'),
  );
  // In a mirror, the columns and cells of a right-to-left page are in the usual order.
  const blocks = toBlocks(rightToLeft ? phrases.map(mirror) : phrases);
  const texts = blocks.map((rows) => blockText(rows, mender));
  // A sentence that runs on from one column to the next is not parted by an empty line.
  return mender.mend(
    texts.map((text, index) => (index === 0 || /^\p{Ll}/u.test(text) ? text : `\n${text}`)).join('\n'),
  );
}

function mirror(span: Span): Span {
  return { ...span, left: -span.right, right: -span.left };
}

function blockText(printedRows: Row[], mender: HyphenMender): string {
  const rows = indentListings(joinWrappedCells(printedRows));
  const unwrap = (cell: string) =>
    cell.includes('\n')
      ? mender
          .mend(cell)
          .replace(/(?<=\S-)\n/g, '')
          .replaceAll('\n', ' ')
      : cell;
  return withEmptyCells(rows)
    .map((cells, index) => (startsParagraph(rows, index) ? '\n' : '') + cells.map(unwrap).join('\t'))
    .join('\n');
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
