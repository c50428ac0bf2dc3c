import type { Readable } from 'node:stream';

/** Both ends are inclusive, as in HTTP. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Bytes under keys. A key is written once, and is either whole or absent. */
export abstract class StorageDriver {
  /** Creates the bucket or folder if it is not there. Rejects while storage is away. */
  abstract prepare(): Promise<void>;
  /** `open` gives the bytes, once for each attempt. The result is their fingerprint. */
  abstract put(key: string, open: () => Readable, sizeBytes: number): Promise<string>;
  /** Null when nothing is stored under the key. */
  abstract get(key: string, range?: ByteRange): Promise<Readable | null>;
  /** A value that changes whenever the bytes do, and costs no reading of them. Null when nothing is stored. */
  abstract fingerprint(key: string): Promise<string | null>;
  /** Removing what is not there succeeds. */
  abstract remove(key: string): Promise<void>;
  abstract list(folder: string): AsyncIterable<{ key: string; modifiedAt: Date }>;
  /** Where an operator finds the bytes. */
  abstract locate(key: string): string;
}
