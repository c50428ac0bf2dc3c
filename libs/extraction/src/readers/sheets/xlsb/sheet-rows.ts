import { ExtractionError } from '../../../extraction-error.ts';
import { styledContent, type CellStyle, type SavedValue } from '../formats/cell-styles.ts';
import { formulaText, XLSB_TOKENS, type FormulaNames } from '../formulas/formula-text.ts';
import type { SheetLayout } from '../sheet-layout.ts';
import type { Run } from '../struck-text.ts';
import { addCell, MOST_COLUMNS, type Row } from '../workbook.ts';
import { booleanOrError, unpackRk } from '../xls/binary-values.ts';
import type { SavedRow } from '../xlsx/merges.ts';
import { RECORD, scanRecords, type Fields } from './records.ts';

interface SheetContext {
  strings: (string | Run[])[];
  struckFonts: boolean[];
  styleOf: (style: number) => CellStyle;
  names: FormulaNames;
}

const ROW_IS_HIDDEN = 0x10;
/** Records 12 to 18 are the cell records 1 to 7 without a column. Each follows the cell before it. */
const SHORT_CELLS = { first: 12, last: 18, shift: 11 };
/** A formula that starts with this token only gives the first row of a shared one. */
const POINTS_TO_SHARED = 0x01;

/** The rows as they are saved. Hidden columns are passed on to `layout`. */
export async function* sheetRows(
  chunks: AsyncIterable<Buffer>,
  context: SheetContext,
  layout: SheetLayout,
): AsyncGenerator<Row[]> {
  const rows: SavedRow[] = [];
  const sharedFormulas: { top: number; left: number; right: number; tokens: Buffer }[] = [];
  const state = { inData: false, column: -1 };

  function formulaOf(own: Buffer, row: number, column: number): string {
    const top = own.length === 5 && own[0] === POINTS_TO_SHARED ? own.readUInt32LE(1) : undefined;
    const shared = sharedFormulas.find(
      (each) => each.top === top && each.left <= column && column <= each.right,
    );
    return formulaText(shared?.tokens ?? own, XLSB_TOKENS, { row, column }, context.names);
  }

  function readCell(type: number, column: number, fields: Fields): void {
    state.column = column;
    const row = rows.at(-1);
    const style = context.styleOf(fields.integer(3));
    const value = savedValue(type, fields.skip(1), context);
    if (!row || column >= MOST_COLUMNS) throw new ExtractionError('unreadable');
    if (value === '') row.hasEmptyCells = true;
    const isFormula = type >= RECORD.fmlaString && type <= RECORD.fmlaError;
    const tokens = isFormula ? fields.bytes(fields.skip(2).integer(4)) : undefined;
    addCell(
      row.cells,
      column,
      styledContent(style, value),
      tokens && (() => formulaOf(tokens, row.index, column)),
    );
  }

  const scan = scanRecords(chunks, (type, fields) => {
    if (type === RECORD.rowHdr) {
      const index = fields.integer(4);
      rows.push({ index, cells: [], hidden: (fields.skip(7).integer(1) & ROW_IS_HIDDEN) !== 0 });
      state.column = -1;
    } else if (type <= RECORD.fmlaError || type === RECORD.cellRString)
      readCell(type, fields.integer(4), fields);
    else if (type >= SHORT_CELLS.first && type <= SHORT_CELLS.last) {
      readCell(type - SHORT_CELLS.shift, state.column + 1, fields);
    } else if (type === RECORD.colInfo) {
      const [first, last, width] = [fields.integer(4), fields.integer(4), fields.integer(4)];
      if (fields.skip(4).integer(1) & 1 || width === 0) layout.hideColumns(first, last);
    } else if (type === RECORD.shrFmla) {
      const [top, left, right] = [fields.integer(4), fields.skip(4).integer(4), fields.integer(4)];
      sharedFormulas.push({ top, left, right, tokens: fields.bytes(fields.integer(4)) });
    } else if (type === RECORD.beginSheetData) state.inData = true;
    else if (type === RECORD.endSheetData) state.inData = false;
  });

  const filled = (some: Row[]) => some.filter(({ cells }) => cells.length > 0);
  // The last row may go on in the next chunk.
  while (!(await scan.next()).done) yield filled(rows.splice(0, rows.length - 1));
  if (state.inData) throw new ExtractionError('unreadable');
  yield filled(rows);
}

function savedValue(type: number, fields: Fields, { strings, struckFonts }: SheetContext): SavedValue {
  switch (type) {
    case RECORD.cellRk:
      return unpackRk(fields.integer(4));
    case RECORD.cellReal:
    case RECORD.fmlaNum:
      return fields.double();
    case RECORD.cellSt:
    case RECORD.fmlaString:
      return fields.string();
    case RECORD.cellIsst:
      return strings[fields.integer(4)] ?? '';
    case RECORD.cellRString:
      return fields.richString(struckFonts);
    case RECORD.cellBool:
    case RECORD.fmlaBool:
      return booleanOrError(fields.integer(1), false);
    case RECORD.cellError:
    case RECORD.fmlaError:
      return booleanOrError(fields.integer(1), true);
    default:
      return '';
  }
}
