import iconv from 'iconv-lite';
import { ExtractionError } from '../../../extraction-error.ts';
import { wideText } from '../../../wide-text.ts';
import { runsOf, type Run } from '../struck-text.ts';

/** Record types, by their names in [MS-XLS]. */
export const RECORD = {
  formula: 0x0006,
  eof: 0x000a,
  externSheet: 0x0017,
  lbl: 0x0018,
  note: 0x001c,
  date1904: 0x0022,
  filePass: 0x002f,
  font: 0x0031,
  continue: 0x003c,
  codePage: 0x0042,
  obj: 0x005d,
  colInfo: 0x007d,
  boundSheet: 0x0085,
  mulRk: 0x00bd,
  rString: 0x00d6,
  xf: 0x00e0,
  mergeCells: 0x00e5,
  sst: 0x00fc,
  labelSst: 0x00fd,
  supBook: 0x01ae,
  cf: 0x01b1,
  txO: 0x01b6,
  number: 0x0203,
  label: 0x0204,
  boolErr: 0x0205,
  string: 0x0207,
  row: 0x0208,
  rk: 0x027e,
  format: 0x041e,
  shrFmla: 0x04bc,
  bof: 0x0809,
} as const;

/** The fewest bytes that each record must have for the fields that are read from it. */
const SHORTEST = new Map<number, number>([
  [RECORD.formula, 14],
  [RECORD.note, 6],
  [RECORD.date1904, 2],
  [RECORD.font, 4],
  [RECORD.codePage, 2],
  [RECORD.obj, 8],
  [RECORD.colInfo, 9],
  [RECORD.boundSheet, 6],
  [RECORD.mulRk, 6],
  [RECORD.rString, 6],
  [RECORD.xf, 4],
  [RECORD.labelSst, 10],
  [RECORD.txO, 12],
  [RECORD.number, 14],
  [RECORD.label, 6],
  [RECORD.boolErr, 8],
  [RECORD.row, 13],
  [RECORD.rk, 6],
  [RECORD.format, 2],
  [RECORD.bof, 2],
  [RECORD.shrFmla, 10],
]);

export interface BiffRecord {
  type: number;
  data: Buffer;
  /** The data of the CONTINUE records after it. */
  continued: Buffer[];
}

export function recordAt(stream: Buffer, start: number): BiffRecord {
  let position = start;
  const takeData = () => stream.subarray(position + 4, (position += 4 + stream.readUInt16LE(position + 2)));
  const record: BiffRecord = { type: stream.readUInt16LE(start), data: takeData(), continued: [] };
  while (position + 4 <= stream.length && stream.readUInt16LE(position) === RECORD.continue) {
    record.continued.push(takeData());
  }
  return record;
}

/** Visits each record from a BOF record to its EOF record. It skips the charts that are nested in between. */
export function walkSubstream(
  stream: Buffer,
  start: number,
  visit: (type: number, position: number) => void,
): void {
  let depth = 0;
  for (
    let position = start;
    position + 4 <= stream.length;
    position += 4 + stream.readUInt16LE(position + 2)
  ) {
    const type = stream.readUInt16LE(position);
    const length = Math.min(stream.readUInt16LE(position + 2), stream.length - position - 4);
    if (length < (SHORTEST.get(type) ?? 0)) break;
    if (type === RECORD.bof) depth++;
    if (depth === 0) break;
    if (type === RECORD.eof && --depth === 0) return;
    if (depth === 1 && type !== RECORD.continue) visit(type, position);
  }
  throw new ExtractionError('unreadable');
}

const [WIDE, HAS_PHONETICS, HAS_RUNS] = [0x01, 0x04, 0x08];

/** Reads the strings of a record, across its continuations. */
export class StringReader {
  private readonly continued: Iterator<Buffer, undefined>;
  private data: Buffer;
  private position: number;

  constructor(record: BiffRecord, position: number) {
    this.continued = record.continued.values();
    this.data = record.data;
    this.position = position;
  }

  /** Moves on to the next continuation, if this one is used up. */
  hasMore(): boolean {
    while (this.position >= this.data.length) {
      const { value } = this.continued.next();
      if (!value) return false;
      this.position -= this.data.length;
      this.data = value;
    }
    return true;
  }

  /** `encoding` is that of an Excel 95 file. Later ones have none, and flags before each string. */
  read(lengthBytes: 1 | 2, encoding: string | null): string {
    return this.readOfLength(this.integer(lengthBytes), encoding).text;
  }

  /** Reads a string of the workbook's table, which may change its font along the way. */
  readRich(isFontStruck: (font: number) => boolean): string | Run[] {
    const { text, fonts } = this.readOfLength(this.integer(2), null);
    return runsOf(
      text,
      fonts.map(({ start, font }) => ({ start, isStruck: isFontStruck(font) })),
    );
  }

  readOfLength(length: number, encoding: string | null) {
    const fonts: { start: number; font: number }[] = [];
    if (encoding) {
      return {
        text: iconv.decode(this.data.subarray(this.position, this.position + length), encoding),
        fonts,
      };
    }
    const flags = this.integer(1);
    const runCount = flags & HAS_RUNS ? this.integer(2) : 0;
    const phoneticBytes = flags & HAS_PHONETICS ? this.integer(4) : 0;

    let text = this.characters(length, flags);
    // Each continuation says anew how wide its characters are.
    while (text.length < length && this.hasMore())
      text += this.characters(length - text.length, this.integer(1));
    while (fonts.length < runCount && this.hasMore())
      fonts.push({ start: this.integer(2), font: this.integer(2) });
    this.position += phoneticBytes;
    return { text, fonts };
  }

  private characters(most: number, flags: number): string {
    const start = this.position;
    this.position = Math.min(start + most * (flags & WIDE ? 2 : 1), this.data.length);
    const bytes = this.data.subarray(start, this.position);
    return flags & WIDE ? wideText(bytes) : bytes.toString('latin1');
  }

  private integer(bytes: number): number {
    let value = 0;
    for (let byte = 0; byte < bytes && this.hasMore(); byte++) {
      value += this.data.readUInt8(this.position++) * 256 ** byte;
    }
    return value;
  }
}
