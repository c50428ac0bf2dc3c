import { ExtractionError } from '../../../extraction-error.ts';

const HEADER_FAT_SECTORS = { start: 76, end: 512 };
const ENTRY_BYTES = 128;
const MINI_SECTOR_BYTES = 64;
/** Smaller streams are kept in mini sectors, inside the root's stream. */
const SMALLEST_FULL_STREAM = 4096;
/** Sector numbers from here on are marks, such as the end of a chain. */
const FIRST_MARK = 0xfffffffa;

/**
 * A stream at the top of a compound file ([MS-CFB]), by the first of `names` (in lower case) that exists.
 * Every walk is bounded, because a damaged file's chains can loop.
 */
export function readCompoundStream(file: Buffer, names: string[]): Buffer | undefined {
  const sectorBytes = file.readUInt16LE(30) === 12 ? 4096 : 512;
  const body = file.subarray(sectorBytes);
  const fat = readFat(file, body, sectorBytes);
  const chainAt = (holder: Buffer, offset: number) =>
    readChain(body, sectorBytes, fat, holder.readUInt32LE(offset));

  const directory = chainAt(file, 48);
  const entries = topEntries(directory);
  const entry = names.map((name) => entries.get(name)).find((found) => found);
  if (!entry) return undefined;
  const size = entry.readUInt32LE(120);
  const stream =
    size >= SMALLEST_FULL_STREAM
      ? chainAt(entry, 116)
      : readChain(chainAt(directory, 116), MINI_SECTOR_BYTES, chainAt(file, 60), entry.readUInt32LE(116));
  return stream.subarray(0, size);
}

/** The table of each sector's next. The header lists its first sectors, and a chain of lists the others. */
function readFat(file: Buffer, body: Buffer, sectorBytes: number): Buffer {
  const sector = (index: number) => body.subarray(index * sectorBytes, (index + 1) * sectorBytes);
  const wanted = Math.min(file.readUInt32LE(44), body.length / sectorBytes);
  const sectors: Buffer[] = [];
  let list = file.subarray(HEADER_FAT_SECTORS.start, HEADER_FAT_SECTORS.end);
  let nextList = file.readUInt32LE(68);
  for (;;) {
    for (let at = 0; at < list.length && sectors.length < wanted; at += 4) {
      sectors.push(sector(list.readUInt32LE(at)));
    }
    if (sectors.length >= wanted || nextList >= FIRST_MARK) return Buffer.concat(sectors);
    list = sector(nextList).subarray(0, -4);
    nextList = sector(nextList).readUInt32LE(sectorBytes - 4);
  }
}

function readChain(body: Buffer, sectorBytes: number, fat: Buffer, first: number): Buffer {
  const sectors: Buffer[] = [];
  for (let index = first; index < FIRST_MARK; index = fat.readUInt32LE(index * 4)) {
    if (sectors.length * sectorBytes > body.length) throw new ExtractionError('unreadable');
    sectors.push(body.subarray(index * sectorBytes, (index + 1) * sectorBytes));
  }
  return Buffer.concat(sectors);
}

/** The root's children form a tree. Embedded files, which can be workbooks too, lie further down. */
function topEntries(directory: Buffer): Map<string, Buffer> {
  const entries = new Map<string, Buffer>();
  const reached = new Set([directory.readUInt32LE(76)]);
  for (const index of reached) {
    const entry = directory.subarray(index * ENTRY_BYTES, (index + 1) * ENTRY_BYTES);
    if (entry.length < ENTRY_BYTES) continue;
    entries.set(entry.toString('utf16le', 0, entry.readUInt16LE(64) - 2).toLowerCase(), entry);
    reached.add(entry.readUInt32LE(68)).add(entry.readUInt32LE(72));
  }
  return entries;
}
