import { styledContent, type CellStyle, type SavedValue } from '../formats/cell-styles.ts';
import { formulaText, XLS_TOKENS, type FormulaNames } from '../formulas/formula-text.ts';
import { SheetLayout } from '../sheet-layout.ts';
import type { Run } from '../struck-text.ts';
import { addCell, type Row, type SheetCell } from '../workbook.ts';
import { booleanOrError, unpackRk } from './binary-values.ts';
import { readOverlays } from './overlays.ts';
import { RECORD, recordAt, StringReader, walkSubstream, type BiffRecord } from './records.ts';

export interface SheetContext {
  /** Null from Excel 97 on, where strings are Unicode. */
  encoding: string | null;
  styleOf: (style: number) => CellStyle;
  sharedString: (index: number) => string | Run[];
  names: FormulaNames;
}

const ROWS_PER_BATCH = 200;
/** Every cell record starts with its row, its column and its style. */
const VALUE_AT = 6;
const TOKENS_AT = { formula: 22, shared: 10 };
/** A formula that starts with this token only gives the row and column of a shared one. */
const POINTS_TO_SHARED = 0x01;
const ROW_IS_HIDDEN = 0x20;
const { formula, mulRk, rString, labelSst, number, label, boolErr, rk } = RECORD;
const CELL_TYPES = new Set<number>([formula, mulRk, rString, labelSst, number, label, boolErr, rk]);

export function* sheetRows(stream: Buffer, start: number, context: SheetContext): Generator<Row[]> {
  const { rows, results, sharedFormulas, hiddenRows, hasOverlays, layout } = indexSheet(stream, start);
  if (hasOverlays) layout.addOverlays(readOverlays(stream, start, context.encoding));

  function formulaOf({ data }: BiffRecord): string {
    // Excel 95 has tokens of other sizes, which are not read.
    if (context.encoding) return '';
    const own = data.subarray(TOKENS_AT.formula, TOKENS_AT.formula + (data[20] ?? 0) + (data[21] ?? 0) * 256);
    const shared = own[0] === POINTS_TO_SHARED && sharedFormulas.get(own.toString('hex', 1, 5));
    const cell = { row: data.readUInt16LE(0), column: data.readUInt16LE(2) };
    return formulaText(shared || own, XLS_TOKENS, cell, context.names);
  }

  function addCells(cells: SheetCell[], position: number): void {
    const record = recordAt(stream, position);
    const { type, data } = record;
    let column = data.readUInt16LE(2);
    const styled = (at: number, value: SavedValue) =>
      styledContent(context.styleOf(data.readUInt16LE(at)), value);
    if (type === rk || type === mulRk) {
      for (let at = 4; at + 6 <= data.length; at += 6) {
        addCell(cells, column++, styled(at, unpackRk(data.readInt32LE(at + 2))));
      }
      return;
    }
    const result = results.get(position);
    const value = savedValue(record, result === undefined ? undefined : recordAt(stream, result), context);
    addCell(cells, column, styled(4, value), type === formula ? () => formulaOf(record) : undefined);
  }

  let batch: Row[] = [];
  for (const [index, positions] of rows.entries()) {
    const cells: SheetCell[] = [];
    for (const position of positions ?? []) addCells(cells, position);
    if (cells.length === 0) continue;
    cells.sort((left, right) => left.column - right.column);
    if (batch.push({ index, cells, hidden: hiddenRows.has(index) }) < ROWS_PER_BATCH) continue;
    yield layout.apply(batch);
    batch = [];
  }
  yield [...layout.apply(batch), ...layout.finish()];
}

/** Finds the records of each row, because not every program writes them in order. */
function indexSheet(stream: Buffer, start: number) {
  const sheet = {
    rows: [] as (number[] | undefined)[],
    /** A formula's text result is a record of its own, found here by the position of the formula's record. */
    results: new Map<number, number>(),
    /** The tokens of each shared formula, by the row and column of its first cell. */
    sharedFormulas: new Map<string, Buffer>(),
    hiddenRows: new Set<number>(),
    hasOverlays: false,
    layout: new SheetLayout(),
  };
  let lastCell = start;
  walkSubstream(stream, start, (type, position) => {
    const word = (offset: number) => stream.readUInt16LE(position + 4 + offset);
    if (CELL_TYPES.has(type)) (sheet.rows[word(0)] ??= []).push((lastCell = position));
    else if (type === RECORD.string) sheet.results.set(lastCell, position);
    else if (type === RECORD.row) {
      if (stream.readUInt8(position + 16) & ROW_IS_HIDDEN) sheet.hiddenRows.add(word(0));
    } else if (type === RECORD.colInfo) {
      if (stream.readUInt8(position + 12) & 1 || word(4) === 0) sheet.layout.hideColumns(word(0), word(2));
    } else if (type === RECORD.mergeCells) {
      const { length } = recordAt(stream, position).data;
      for (let at = 2; at + 8 <= length; at += 8) {
        sheet.layout.merge({ top: word(at), bottom: word(at + 2), left: word(at + 4), right: word(at + 6) });
      }
    } else if (type === RECORD.shrFmla) {
      const tokens = recordAt(stream, position).data.subarray(TOKENS_AT.shared, TOKENS_AT.shared + word(8));
      sheet.sharedFormulas.set(stream.toString('hex', lastCell + 4, lastCell + 8), tokens);
    } else if (type === RECORD.obj || type === RECORD.note) sheet.hasOverlays = true;
  });
  return sheet;
}

function savedValue(record: BiffRecord, result: BiffRecord | undefined, context: SheetContext): SavedValue {
  const { type, data } = record;
  if (type === labelSst) return context.sharedString(data.readUInt32LE(VALUE_AT));
  if (type === label || type === rString) return new StringReader(record, VALUE_AT).read(2, context.encoding);
  if (type === boolErr) return booleanOrError(data.readUInt8(VALUE_AT), data.readUInt8(VALUE_AT + 1) === 1);

  const value = data.readDoubleLE(VALUE_AT);
  if (Number.isFinite(value)) return value;
  // A formula's other results are saved as a NaN whose first byte tells their kind.
  const kind = data.readUInt8(VALUE_AT);
  if (kind === 1 || kind === 2) return booleanOrError(data.readUInt8(VALUE_AT + 2), kind === 2);
  return result ? new StringReader(result, 0).read(2, context.encoding) : '';
}
