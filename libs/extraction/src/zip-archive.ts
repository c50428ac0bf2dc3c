import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { ExtractionError, throwAsUnreadable, type ExtractionErrorCode } from './extraction-error.ts';
import { FileReader } from './file-reader.ts';
import type { Limits } from './source.ts';

/** Each chunk costs a trip to the thread pool, so zlib's default of 16 KB is slow. */
const INFLATED_CHUNK_BYTES = 128 * 1024;

/** Listing entries takes time even when they are empty. A source tree with its packages has fewer. */
const MOST_ENTRIES = 100_000;

/** An entry up to this size is inflated in one step. */
const SMALL_ENTRY_BYTES = 1024 * 1024;
const [STORED, DEFLATED] = [0, 8];

/** Lets yauzl list the entries through a `FileReader`. */
class Listing extends yauzl.RandomAccessReader {
  readonly #file: FileReader;

  constructor(file: FileReader) {
    super();
    this.#file = file;
  }

  override read(
    into: Buffer,
    at: number,
    length: number,
    position: number,
    done: (error: null, bytesRead?: number) => void,
  ) {
    setImmediate(done, null, this.#file.read(position, length).copy(into, at));
  }
}

interface Part {
  name: string;
  entry: Entry;
  /** How much of it has been counted against the limit. */
  countedBytes: number;
}

/**
 * A zip file whose entries can be read in any order and side by side, within the limit on unzipped size.
 *
 * yauzl finds the entries, and zlib is called from here. yauzl's own streams pass every 16 KB through the thread
 * pool: they take 2.5 times as long for a large sheet, and 8 to 11 times as long for many small entries.
 */
export class ZipArchive implements AsyncDisposable {
  /** All entries in order, even those whose names differ only in case or not at all. */
  readonly entries: Entry[] = [];
  readonly #path: string;
  readonly #file: FileReader;
  readonly #zip: ZipFile;
  readonly #parts = new Map<string, Part>();
  readonly #openStreams = new Set<Readable>();
  #bytesLeft: number;

  private constructor(path: string, file: FileReader, zip: ZipFile, unzippedBytes: number) {
    this.#path = path;
    this.#file = file;
    this.#zip = zip;
    this.#bytesLeft = unzippedBytes;
  }

  static async open(path: string, limits: Pick<Limits, 'unzippedBytes'>): Promise<ZipArchive> {
    // Nothing is written to disk, so odd names are harmless. Sizes are checked here, against the limit.
    const options = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
    const file = new FileReader(path);
    try {
      const zip = await yauzl.fromRandomAccessReaderPromise(new Listing(file), file.size, options);
      if (zip.entryCount > MOST_ENTRIES) throw new ExtractionError('too_large');
      const archive = new ZipArchive(path, file, zip, limits.unzippedBytes);
      for await (const entry of zip.eachEntry()) archive.#add(entry);
      return archive;
    } catch (error) {
      file[Symbol.dispose]();
      throwAsUnreadable(error);
    }
  }

  get names(): string[] {
    return Array.from(this.#parts.values(), ({ name }) => name);
  }

  /** Like every lookup here, ignores case and a leading slash. */
  has(name: string): boolean {
    return this.#parts.has(keyOf(name));
  }

  /** Inflates only as much as is asked for. A missing entry is `unreadable`. */
  async *stream(name: string): AsyncGenerator<Buffer, void> {
    yield* this.#stream(this.#partNamed(name));
  }

  async buffer(name: string): Promise<Buffer> {
    const part = this.#partNamed(name);
    return this.#inflate(part, part.countedBytes + this.#bytesLeft);
  }

  /** An entry's bytes, which are `unreadable` unless they have the size and checksum that the archive states. */
  async *verified(entry: Entry): AsyncGenerator<Buffer, void> {
    const { uncompressedSize, compressedSize, compressionMethod } = entry;
    if (entry.isEncrypted()) throw new ExtractionError('password_protected');
    if (compressionMethod !== STORED && compressionMethod !== DEFLATED)
      throw new ExtractionError('unsupported_type');
    const part = { name: '', entry, countedBytes: uncompressedSize };
    const isSmall = Math.max(uncompressedSize, compressedSize) <= SMALL_ENTRY_BYTES;
    let [length, checksum] = [0, 0];
    for await (const chunk of isSmall
      ? [this.#inflate(part, uncompressedSize, 'unreadable')]
      : this.#stream(part)) {
      if ((length += chunk.length) > uncompressedSize) break;
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (length !== uncompressedSize || checksum !== entry.crc32) throw new ExtractionError('unreadable');
  }

  async *#stream(part: Part): AsyncGenerator<Buffer, void> {
    const { start, length, isDeflated } = await this.#locate(part);
    if (length === 0) return;
    const stored = createReadStream(this.#path, { start, end: start + length - 1 });
    // An error reaches whoever reads the last stream.
    const stream = isDeflated
      ? pipeline(stored, createInflateRaw({ chunkSize: INFLATED_CHUNK_BYTES }), () => undefined)
      : stored;
    this.#openStreams.add(stream);
    try {
      let inflated = 0;
      for await (const chunk of stream as AsyncIterable<Buffer>) {
        this.#count(part, (inflated += chunk.length));
        yield chunk;
      }
    } catch (error) {
      throwAsUnreadable(error);
    } finally {
      this.#openStreams.delete(stream);
    }
  }

  async #inflate(
    part: Part,
    mostBytes: number,
    pastMost: ExtractionErrorCode = 'too_large',
  ): Promise<Buffer> {
    const { start, length, isDeflated } = await this.#locate(part);
    const stored = this.#file.read(start, length);
    const bytes = isDeflated && length > 0 ? inflateWithin(stored, mostBytes, pastMost) : stored;
    this.#count(part, bytes.length);
    return bytes;
  }

  [Symbol.asyncDispose](): Promise<void> {
    for (const stream of this.#openStreams) stream.destroy();
    this.#file[Symbol.dispose]();
    return Promise.resolve();
  }

  #add(entry: Entry): void {
    const name = entry.fileNameRaw.toString().replaceAll('\\', '/');
    const part = { name, entry, countedBytes: 0 };
    this.#count(part, entry.uncompressedSize);
    this.entries.push(entry);
    this.#parts.set(keyOf(name), part);
  }

  /** An entry may turn out larger than it claims. */
  #count(part: Part, bytes: number): void {
    if (bytes <= part.countedBytes) return;
    this.#bytesLeft -= bytes - part.countedBytes;
    part.countedBytes = bytes;
    if (this.#bytesLeft < 0) throw new ExtractionError('too_large');
  }

  #partNamed(name: string): Part {
    const part = this.#parts.get(keyOf(name));
    if (!part) throw new ExtractionError('unreadable');
    return part;
  }

  async #locate({ entry }: Part) {
    if (entry.isEncrypted()) throw new ExtractionError('password_protected');
    const { fileDataStart } = await this.#zip
      .readLocalFileHeaderPromise(entry, { minimal: true })
      .catch(throwAsUnreadable);
    return {
      start: fileDataStart,
      length: entry.compressedSize,
      isDeflated: entry.compressionMethod !== STORED,
    };
  }
}

function inflateWithin(deflated: Buffer, mostBytes: number, pastMost: ExtractionErrorCode): Buffer {
  try {
    return inflateRawSync(deflated, { maxOutputLength: Math.min(mostBytes + 1, Number.MAX_SAFE_INTEGER) });
  } catch (error) {
    throwAsUnreadable((error as Error).name === 'RangeError' ? new ExtractionError(pastMost) : error);
  }
}

function keyOf(name: string): string {
  return name.replace(/^\//, '').toLowerCase();
}
