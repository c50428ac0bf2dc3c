import { listSome } from '../../tables/wording.ts';
import type { Warning } from '../../warnings.ts';
import type { Sheet, Workbook } from './workbook.ts';
import { oneLine, type RowWriter } from './write-rows.ts';

const MOST_NAMED = 5;

export const STRIKES_BY_RULE =
  'Conditional formatting may strike out some cells. They are read as if they were not struck out.';

/** What a workbook's text lacks, as far as `writers` have written its sheets. */
export function sheetWarnings(
  { sheets, strikesByRule }: Workbook,
  writers: Map<Sheet, RowWriter>,
): Warning[] {
  const warnings: Warning[] = [];
  function warn(code: Warning['code'], sentence: string, concerns: (sheet: Sheet) => boolean | undefined) {
    const names = sheets.filter(concerns).map(({ name }) => `"${oneLine(name)}"`);
    if (names.length > 0)
      warnings.push({ code, detail: sentence.replace('…', () => listSome(names, MOST_NAMED)) });
  }
  const found = (sheet: Sheet) => writers.get(sheet)?.found;

  warn('hidden_content', 'Hidden sheets are not read: ….', ({ hidden }) => hidden);
  warn(
    'hidden_content',
    'The hidden columns of … are not read.',
    (sheet) => !!found(sheet)?.hiddenColumns.size,
  );
  warn(
    'hidden_content',
    'The hidden or filtered rows of … are read and marked, and queries count them.',
    (sheet) => found(sheet)?.hiddenRows,
  );
  warn(
    'hidden_content',
    'Values of … that their format hides are left out.',
    (sheet) => found(sheet)?.invisibleCells,
  );
  const whiteCells = sheets.flatMap(
    (sheet) => found(sheet)?.whiteCells.map((cell) => `"${oneLine(sheet.name)}"!${cell}`) ?? [],
  );
  if (whiteCells.length > 0) {
    const detail = `Some cells have white text and no fill, so they may look empty, such as ${whiteCells.slice(0, MOST_NAMED).join(', ')}. They are read, and queries count them.`;
    warnings.push({ code: 'hidden_content', detail });
  }
  warn('not_read', 'The objects that are embedded in … are not read.', (sheet) => found(sheet)?.objects);
  if (strikesByRule) warnings.push({ code: 'not_read', detail: STRIKES_BY_RULE });
  return warnings;
}
