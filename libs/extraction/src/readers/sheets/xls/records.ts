import iconv from 'iconv-lite';
import { ExtractionError } from '../../../extraction-error.ts';

/** Record types, by their names in [MS-XLS]. */
export const RECORD = {
  formula: 0x0006,
  eof: 0x000a,
  date1904: 0x0022,
  filePass: 0x002f,
  continue: 0x003c,
  codePage: 0x0042,
  boundSheet: 0x0085,
  mulRk: 0x00bd,
  rString: 0x00d6,
  xf: 0x00e0,
  sst: 0x00fc,
  labelSst: 0x00fd,
  number: 0x0203,
  label: 0x0204,
  boolErr: 0x0205,
  string: 0x0207,
  rk: 0x027e,
  format: 0x041e,
  bof: 0x0809,
} as const;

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

/** Tells where each record from a BOF to its EOF starts, but for those of the charts nested in between. */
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
    const length = this.integer(lengthBytes);
    if (encoding) return iconv.decode(this.data.subarray(this.position, this.position + length), encoding);
    const flags = this.integer(1);
    const runBytes = flags & HAS_RUNS ? this.integer(2) * 4 : 0;
    const phoneticBytes = flags & HAS_PHONETICS ? this.integer(4) : 0;

    let text = this.characters(length, flags);
    // Each continuation says anew how wide its characters are.
    while (text.length < length && this.hasMore())
      text += this.characters(length - text.length, this.integer(1));
    this.position += runBytes + phoneticBytes;
    return text;
  }

  private characters(most: number, flags: number): string {
    const start = this.position;
    this.position = Math.min(start + most * (flags & WIDE ? 2 : 1), this.data.length);
    return this.data.toString(flags & WIDE ? 'utf16le' : 'latin1', start, this.position);
  }

  private integer(bytes: number): number {
    if (!this.hasMore()) return 0;
    this.position += bytes;
    return this.data.readUIntLE(this.position - bytes, bytes);
  }
}
