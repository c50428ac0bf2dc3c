import { pipeline, type Readable } from 'node:stream';
import { createInflateRaw } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { ExtractionError } from './extraction-error.ts';
import type { Limits } from './source.ts';

/** Each chunk costs a trip to the thread pool, so zlib's default of 16 KB is slow. */
const INFLATED_CHUNK_BYTES = 128 * 1024;

/** No document has more parts, and listing them takes time even when they are empty. */
const MOST_ENTRIES = 30_000;

/** A zip file whose entries can be read in any order and side by side, within the limit on unzipped size. */
export class ZipArchive implements AsyncDisposable {
  readonly #zip: ZipFile;
  readonly #entries = new Map<string, { name: string; entry: Entry; countedBytes: number }>();
  readonly #openStreams = new Set<Readable>();
  #bytesLeft: number;

  private constructor(zip: ZipFile, unzippedBytes: number) {
    this.#zip = zip;
    this.#bytesLeft = unzippedBytes;
  }

  static async open(path: string, limits: Pick<Limits, 'unzippedBytes'>): Promise<ZipArchive> {
    // Nothing is written to disk, so odd names are harmless. Sizes are checked here, against the limit.
    const options = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
    const zip = await yauzl.openPromise(path, options);
    const archive = new ZipArchive(zip, limits.unzippedBytes);
    try {
      if (zip.entryCount > MOST_ENTRIES) throw new ExtractionError('too_large');
      for await (const entry of zip.eachEntry()) archive.#add(entry);
    } catch (error) {
      zip.close();
      throw error;
    }
    return archive;
  }

  get names(): string[] {
    return Array.from(this.#entries.values(), ({ name }) => name);
  }

  /** Like every lookup here, ignores case and a leading slash. */
  has(name: string): boolean {
    return this.#entries.has(keyOf(name));
  }

  /** Inflates only as much as is asked for. A missing entry is `unreadable`. */
  async *stream(name: string): AsyncGenerator<Buffer, void> {
    const file = this.#entries.get(keyOf(name));
    if (!file) throw new ExtractionError('unreadable');
    const stream = await this.#openEntry(file.entry);
    this.#openStreams.add(stream);
    try {
      let inflated = 0;
      for await (const chunk of stream as AsyncIterable<Buffer>) {
        inflated += chunk.length;
        if (inflated > file.countedBytes) {
          this.#spend(inflated - file.countedBytes);
          file.countedBytes = inflated;
        }
        yield chunk;
      }
    } finally {
      this.#openStreams.delete(stream);
    }
  }

  async buffer(name: string): Promise<Buffer> {
    return Buffer.concat(await Array.fromAsync(this.stream(name)));
  }

  [Symbol.asyncDispose](): Promise<void> {
    for (const stream of this.#openStreams) stream.destroy();
    this.#zip.close();
    return Promise.resolve();
  }

  #add(entry: Entry): void {
    const name = entry.fileNameRaw.toString().replaceAll('\\', '/');
    this.#spend(entry.uncompressedSize);
    this.#entries.set(keyOf(name), { name, entry, countedBytes: entry.uncompressedSize });
  }

  #spend(bytes: number): void {
    this.#bytesLeft -= bytes;
    if (this.#bytesLeft < 0) throw new ExtractionError('too_large');
  }

  async #openEntry(entry: Entry): Promise<Readable> {
    if (entry.isEncrypted()) throw new ExtractionError('password_protected');
    const stored = await this.#zip.openReadStreamPromise(entry, { decodeFileData: false });
    if (entry.compressionMethod === 0) return stored;
    // An error reaches whoever reads the returned stream.
    return pipeline(stored, createInflateRaw({ chunkSize: INFLATED_CHUNK_BYTES }), () => undefined);
  }
}

function keyOf(name: string): string {
  return name.replace(/^\//, '').toLowerCase();
}
