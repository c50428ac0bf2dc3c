import { ExtractionError } from '../../extraction-error.ts';
import { cleanText } from '../../reading/clean-text.ts';
import type { Limits, Source } from '../../source.ts';
import { listSome } from '../../tables/wording.ts';
import { cellAddress, parseRange, type Range } from './addresses.ts';
import { withoutFloatNoise } from './formats/number-format.ts';
import { openWorkbook } from './open-workbook.ts';
import type { Row, Sheet, SheetCell } from './workbook.ts';
import { HIDDEN_ROW_MARK, oneLine, overlayText } from './write-rows.ts';

interface RangeInput {
  source: Source;
  /** Such as `D6:F9`. It may name its sheet, as formulas do: `'Q1 costs'!D6`. */
  range: string;
  /** The sheet's position, from 1. Without it, the first visible sheet. */
  page?: number | undefined;
  /** The most characters to give. */
  budget: number;
}

/** Gives the cells of a range one to a line, with their addresses, formulas and comments. */
export async function readRange(input: RangeInput, { limits }: { limits: Limits }): Promise<string> {
  const [, sheetName, cells] = /^(?:(.*)!)?([^!]*)$/s.exec(input.range.trim()) ?? [];
  const range = parseRange(cells);
  if (!range) throw new ExtractionError('invalid_query', 'Give a range such as D6, D6:F9, D:F or 6:9.');
  await using workbook = await openWorkbook(input.source, limits);
  const sheet = findSheet(workbook.sheets, sheetName, input.page);
  if (sheet.hidden) return cleanText(`[Sheet: ${oneLine(sheet.name)} (hidden, not read)]\n`);

  const label = `[Sheet: ${oneLine(sheet.name)}]\n`;
  let text = '';
  for await (const { address, line } of linesIn(sheet, range)) {
    const left = input.budget - label.length - text.length;
    if (line.length > left) {
      const start = text || `${line.slice(0, Math.max(left, 0))}…\n`;
      return cleanText(`${label}${start}[Cut at ${address}. Ask for a range that starts there.]\n`);
    }
    text += `${line}\n`;
  }
  return cleanText(label + (text || '[These cells are empty.]\n'));
}

function findSheet(sheets: Sheet[], quotedName: string | undefined, page: number | undefined): Sheet {
  const wanted = quotedName
    ?.replace(/^'(.*)'$/s, '$1')
    .replaceAll("''", "'")
    .toLowerCase();
  const sheet = sheets.find(({ name, hidden }, index) => {
    if (wanted !== undefined) return name.toLowerCase() === wanted;
    return page === undefined ? !hidden : page === index + 1;
  });
  if (sheet) return sheet;
  const listed = sheets.map(({ name }, index) => `${index + 1} "${oneLine(name)}"`);
  throw new ExtractionError(
    'invalid_query',
    `There is no such sheet. The pages are ${listSome(listed, 100)}.`,
  );
}

async function* linesIn(sheet: Sheet, range: Range): AsyncGenerator<{ address: string; line: string }> {
  const isInside = ({ column }: { column: number }) => column >= range.left && column <= range.right;
  for await (const rows of sheet.rows({ thorough: true })) {
    for (const row of rows) {
      if (row.index > range.bottom) return;
      if (row.index < range.top) continue;
      const lines = [
        ...row.cells.filter(isInside).map((cell) => ({ ...cell, line: cellLine(row, cell) })),
        ...(row.hiddenCells ?? []).filter(isInside).map(({ column }) => ({
          column,
          line: `${cellAddress(row.index, column)}: [hidden column, not read]`,
        })),
        ...(row.overlays ?? [])
          .filter(
            (overlay) => isInside(overlay) && (overlay.kind === 'comment' || overlay.kind === 'textBox'),
          )
          .map((overlay) => ({ ...overlay, line: overlayText(overlay) })),
      ];
      for (const { column, line } of lines.sort((left, right) => left.column - right.column)) {
        yield { address: cellAddress(row.index, column), line };
      }
    }
  }
}

/** `D6: $1,234 (exactly 1234.25) [formula: =B6*C6]` */
function cellLine(
  { index, hidden }: Row,
  { column, text, value, formula, isCopy, omits }: SheetCell,
): string {
  const exact = typeof value === 'number' ? withoutFloatNoise(value) : undefined;
  const isRounded = exact !== undefined && Number(text.replace(/[^\d.-]/g, '')) !== exact;
  const written = isCopy || omits === 'invisible' ? undefined : formula?.();
  const parts = [
    `${cellAddress(index, column)}: ${value === null && !omits && written ? '[not calculated]' : oneLine(text)}`,
    isRounded && `(exactly ${exact})`,
    written !== undefined &&
      (written ? `[formula: =${oneLine(written)}]` : '[from a formula that cannot be shown]'),
    isCopy && '[merged with the cell above]',
    hidden && HIDDEN_ROW_MARK,
  ];
  return parts.filter(Boolean).join(' ');
}
