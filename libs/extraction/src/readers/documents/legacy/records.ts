import { ExtractionError, throwIfPastEnd } from '../../../extraction-error.ts';
import { wideText } from '../../../wide-text.ts';
import type { Findings } from '../markdown/findings.ts';

const HEADER_BYTES = 8;
/** The low four bits of a record's first word have this value when it holds other records. */
const CONTAINER = 0xf;
/** Records are searched by recursion. */
const DEEPEST_NESTING = 100;

/** PowerPoint's binary files, and the drawings in Word's, are trees of these. */
export class BinaryRecord {
  readonly type: number;
  /** A number whose meaning depends on the type. */
  readonly instance: number;
  readonly data: Buffer;
  readonly #isContainer: boolean;
  readonly #depth: number;
  #children: BinaryRecord[] | undefined;

  constructor(bytes: Buffer, at = 0, depth = 0) {
    const word = bytes.readUInt16LE(at);
    this.type = bytes.readUInt16LE(at + 2);
    this.instance = word >> 4;
    this.data = bytes.subarray(at + HEADER_BYTES, at + HEADER_BYTES + bytes.readUInt32LE(at + 4));
    this.#isContainer = (word & CONTAINER) === CONTAINER && depth < DEEPEST_NESTING;
    this.#depth = depth;
  }

  get size(): number {
    return HEADER_BYTES + this.data.length;
  }

  get children(): BinaryRecord[] {
    return (this.#children ??= this.#isContainer ? recordsIn(this.data, this.#depth + 1) : []);
  }

  child(type: number, instance?: number): BinaryRecord | undefined {
    return this.children.find((it) => it.type === type && (instance ?? it.instance) === it.instance);
  }

  /** The records of this type at any depth, apart from those inside one another. */
  findAll(type: number): BinaryRecord[] {
    return this.children.flatMap((it) => (it.type === type ? [it] : it.findAll(type)));
  }
}

export function recordsIn(bytes: Buffer, depth = 0): BinaryRecord[] {
  const records: BinaryRecord[] = [];
  for (let at = 0; at + HEADER_BYTES <= bytes.length; at += records.at(-1)?.size ?? HEADER_BYTES) {
    records.push(new BinaryRecord(bytes, at, depth));
  }
  return records;
}

/** Reads numbers and strings one after the other. */
export class Cursor {
  readonly #bytes: Buffer;
  #at: number;

  constructor(bytes: Buffer, at = 0) {
    this.#bytes = bytes;
    this.#at = at;
  }

  get isAtEnd(): boolean {
    return this.#at >= this.#bytes.length;
  }

  number(size: number): number {
    return this.#bytes.readUIntLE((this.#at += size) - size, size);
  }

  bytes(count: number): Buffer {
    return this.#bytes.subarray(this.#at, (this.#at += Math.max(0, count)));
  }

  /** UTF-16 after its length. */
  string(): string {
    return wideText(this.bytes(this.number(2) * 2));
  }
}

/** UTF-16 that ends at its first zero. */
export function terminatedText(bytes: Buffer | undefined): string {
  return (bytes && wideText(bytes).split('\0', 1)[0]) ?? '';
}

/** Keeps the text that came before a record that is cut short or points nowhere. */
export function* untilDamage(pieces: Iterable<string>, findings: Findings): Generator<string> {
  try {
    try {
      yield* pieces;
    } catch (error) {
      throwIfPastEnd(error);
    }
  } catch (error) {
    if (!(error instanceof ExtractionError) || error.code !== 'unreadable') throw error;
    findings.damaged();
  }
}
