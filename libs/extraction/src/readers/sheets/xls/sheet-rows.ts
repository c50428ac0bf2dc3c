import type { CellFormat } from '../formats/cell-format.ts';
import { addCell, booleanContent, textContent, type CellContent, type Row } from '../workbook.ts';
import { RECORD, recordAt, StringReader, walkSubstream, type BiffRecord } from './records.ts';

export interface SheetContext {
  /** Null from Excel 97 on, where strings are Unicode. */
  encoding: string | null;
  formatOf: (style: number) => CellFormat;
  sharedString: (index: number) => string;
}

const ROWS_PER_BATCH = 200;
/** Every cell record starts with its row, its column and its style. */
const VALUE_AT = 6;
const ERRORS: Partial<Record<number, string>> = {
  0x00: '#NULL!',
  0x07: '#DIV/0!',
  0x0f: '#VALUE!',
  0x17: '#REF!',
  0x1d: '#NAME?',
  0x24: '#NUM!',
};
const { formula, mulRk, rString, labelSst, number, label, boolErr, rk } = RECORD;
const CELL_TYPES = new Set<number>([formula, mulRk, rString, labelSst, number, label, boolErr, rk]);

interface CellRecord extends BiffRecord {
  /** A formula's text result is a record of its own. */
  result?: BiffRecord;
}

export function* sheetRows(stream: Buffer, start: number, context: SheetContext): Generator<Row[]> {
  let batch: Row[] = [];
  const { rows, results } = findCells(stream, start);
  for (const positions of rows) {
    const row: Row = [];
    for (const position of positions ?? []) {
      const record: CellRecord = recordAt(stream, position);
      const result = results.get(position);
      if (result !== undefined) record.result = recordAt(stream, result);
      addCells(row, record, context);
    }
    if (row.length > 0) batch.push(row.sort((left, right) => left.column - right.column));
    if (batch.length < ROWS_PER_BATCH) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

/** Where the records of each row lie, as not every program writes them in order, and those of their results. */
function findCells(stream: Buffer, start: number) {
  const rows: (number[] | undefined)[] = [];
  const results = new Map<number, number>();
  let last = start;
  walkSubstream(stream, start, (type, position) => {
    if (type === RECORD.string) results.set(last, position);
    if (!CELL_TYPES.has(type)) return;
    last = position;
    (rows[stream.readUInt16LE(position + 4)] ??= []).push(position);
  });
  return { rows, results };
}

function addCells(row: Row, record: CellRecord, context: SheetContext): void {
  const { type, data } = record;
  let column = data.readUInt16LE(2);
  if (type !== rk && type !== mulRk) {
    addCell(row, column, cellContent(record, context));
    return;
  }
  for (let at = 4; at + 6 <= data.length; at += 6) {
    addCell(row, column++, context.formatOf(data.readUInt16LE(at))(unpackRk(data.readInt32LE(at + 2))));
  }
}

function cellContent(record: CellRecord, context: SheetContext): CellContent {
  const { type, data, result } = record;
  const format = context.formatOf(data.readUInt16LE(4));
  if (type === labelSst) return format(context.sharedString(data.readUInt32LE(VALUE_AT)));
  if (type === label || type === rString) {
    return format(new StringReader(record, VALUE_AT).read(2, context.encoding));
  }
  if (type === boolErr) return booleanOrError(data.readUInt8(VALUE_AT), data.readUInt8(VALUE_AT + 1) === 1);

  const value = data.readDoubleLE(VALUE_AT);
  if (Number.isFinite(value)) return format(value);
  // A formula's other results are saved as a NaN whose first byte tells their kind.
  const kind = data.readUInt8(VALUE_AT);
  if (kind === 1 || kind === 2) return booleanOrError(data.readUInt8(VALUE_AT + 2), kind === 2);
  return format(result ? new StringReader(result, 0).read(2, context.encoding) : '');
}

function booleanOrError(code: number, isError: boolean): CellContent {
  return isError ? textContent(ERRORS[code] ?? '#N/A') : booleanContent(code !== 0);
}

const double = Buffer.alloc(8);

/** Thirty bits that are an integer or the top of a double, and may be a hundred times the value. */
function unpackRk(packed: number): number {
  double.writeInt32LE(packed & ~3, 4);
  const value = packed & 2 ? packed >> 2 : double.readDoubleLE(0);
  return packed & 1 ? value / 100 : value;
}
