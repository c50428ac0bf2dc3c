import type { ZipArchive } from '../../../zip-archive.ts';

const PART = 'content.xml';
/** The start of each sheet stays in memory, so that its first rows need no second pass through the part. */
const KEPT_PER_SHEET = 8 * 2 ** 20;
const MOST_KEPT = 128 * 2 ** 20;

interface Chunk {
  start: number;
  bytes: Buffer;
}

/** The one part that holds all sheets. It can unzip to a gigabyte, so it is streamed and never held whole. */
export class ContentPart {
  private readonly zip: ZipArchive;
  private readonly kept: Chunk[] = [];
  /** A stream that ended one sheet, and can go on to a later one without starting again. */
  private paused: { chunks: AsyncGenerator<Chunk>; last: Chunk } | undefined;

  constructor(zip: ZipArchive) {
    this.zip = zip;
  }

  /** The first pass. `visit` gives the position where the latest sheet started. */
  async scan(visit: (bytes: Buffer, start: number) => number): Promise<void> {
    let keptBytes = 0;
    for await (const chunk of this.chunks()) {
      const sheetStart = visit(chunk.bytes, chunk.start);
      if (chunk.start - sheetStart > KEPT_PER_SHEET || keptBytes > MOST_KEPT) continue;
      this.kept.push(chunk);
      keptBytes += chunk.bytes.length;
    }
  }

  async *read(from: number, end: number): AsyncGenerator<Buffer> {
    let position = from;
    function* within({ start, bytes }: Chunk): Generator<Buffer> {
      if (position >= end || start > position || start + bytes.length <= position) return;
      const piece = bytes.subarray(position - start, end - start);
      position += piece.length;
      yield piece;
    }
    for (const chunk of this.kept) yield* within(chunk);
    if (position >= end) return;

    const resumed = this.paused && this.paused.last.start <= position ? this.paused : undefined;
    if (resumed) this.paused = undefined;
    const chunks = resumed?.chunks ?? this.chunks();
    let last = resumed?.last;
    if (last) yield* within(last);
    while (position < end) {
      const next = await chunks.next();
      if (next.done) return;
      yield* within((last = next.value));
    }
    if (last) this.paused = { chunks, last };
  }

  private async *chunks(): AsyncGenerator<Chunk> {
    let start = 0;
    for await (const bytes of this.zip.stream(PART)) {
      yield { start, bytes };
      start += bytes.length;
    }
  }
}
