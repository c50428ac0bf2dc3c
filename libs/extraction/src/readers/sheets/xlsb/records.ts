import { ExtractionError } from '../../../extraction-error.ts';
import { wideText } from '../../../wide-text.ts';
import { runsOf, type Run } from '../struck-text.ts';

/** Record types, by their names in [MS-XLSB] without the prefix `Brt`. */
export const RECORD = {
  rowHdr: 0,
  cellRk: 2,
  cellError: 3,
  cellBool: 4,
  cellReal: 5,
  cellSt: 6,
  cellIsst: 7,
  fmlaString: 8,
  fmlaNum: 9,
  fmlaBool: 10,
  fmlaError: 11,
  sstItem: 19,
  name: 39,
  font: 43,
  fmt: 44,
  xf: 47,
  colInfo: 60,
  cellRString: 62,
  beginSheetData: 145,
  endSheetData: 146,
  wbProp: 153,
  bundleSh: 156,
  mergeCell: 176,
  supBookSrc: 355,
  supSelf: 357,
  supSame: 358,
  externSheet: 362,
  shrFmla: 427,
  dxf: 507,
  beginCellXFs: 617,
  commentAuthor: 632,
  beginComment: 635,
  commentText: 637,
  supAddin: 667,
} as const;

/** A record is held until it ends, and no real one comes near this. */
const LONGEST_RECORD = 8 * 1024 * 1024;
const NO_STRING = 0xffffffff;

/** Reads the fields of one record in order. A record that ends too early is `unreadable`. */
export class Fields {
  private readonly data: Buffer;
  private readonly end: number;
  private position: number;

  constructor(data: Buffer, start: number, end: number) {
    this.data = data;
    this.position = start;
    this.end = end;
  }

  skip(bytes: number): this {
    this.advance(bytes);
    return this;
  }

  integer(bytes: 1 | 2 | 3 | 4): number {
    return this.data.readUIntLE(this.advance(bytes), bytes);
  }

  double(): number {
    return this.data.readDoubleLE(this.advance(8));
  }

  bytes(length: number): Buffer {
    return this.data.subarray(this.advance(length), this.position);
  }

  rest(): Buffer {
    return this.bytes(this.end - this.position);
  }

  string(): string {
    const length = this.integer(4);
    return length === NO_STRING ? '' : wideText(this.bytes(length * 2));
  }

  richString(struckFonts: boolean[]): string | Run[] {
    const hasRuns = this.integer(1) & 1;
    const text = this.string();
    const changes = [];
    for (let left = hasRuns ? this.integer(4) : 0; left > 0; left--) {
      changes.push({ start: this.integer(2), isStruck: struckFonts[this.integer(2)] ?? false });
    }
    return runsOf(text, changes);
  }

  private advance(bytes: number): number {
    if (this.position + bytes > this.end) throw new ExtractionError('unreadable');
    return (this.position += bytes) - bytes;
  }
}

export type RecordVisitor = (type: number, fields: Fields) => void;

/** Visits a part's records, and pauses after each chunk so that the caller can stop early. */
export async function* scanRecords(
  chunks: Iterable<Buffer> | AsyncIterable<Buffer>,
  visit: RecordVisitor,
): AsyncGenerator<void> {
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const data = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    held = data.subarray(visitWholeRecords(data, visit));
    if (held.length > LONGEST_RECORD) throw new ExtractionError('unreadable');
    yield;
  }
  if (held.length > 0) throw new ExtractionError('unreadable');
}

export async function readRecords(chunks: Iterable<Buffer> | AsyncIterable<Buffer>, visit: RecordVisitor) {
  await Array.fromAsync(scanRecords(chunks, visit));
}

/** Gives the position of the first record that is not whole. */
function visitWholeRecords(data: Buffer, visit: RecordVisitor): number {
  let position = 0;
  /** A type or a length has seven bits to a byte, and the eighth says that another byte follows. */
  function packedInteger(): number {
    let value = 0;
    for (let shift = 0; shift < 28; shift += 7) {
      const byte = data[position++] ?? 0;
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) break;
    }
    return value;
  }
  for (;;) {
    const start = position;
    const type = packedInteger();
    const length = packedInteger();
    if (position + length > data.length) return start;
    visit(type, new Fields(data, position, (position += length)));
  }
}
