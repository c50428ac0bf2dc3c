import { parseOrUnreadable } from './extraction-error.ts';
import { FileReader } from './file-reader.ts';
import { wideText } from './wide-text.ts';

// Reads [MS-CFB], the container of xls, doc, ppt, msg and all encrypted Office files.
// The `cfb` package is not used, because the API lists a file's streams at upload, outside any parser process.
// That package loads the whole file (46 ms for 25 MB, against 0.3 ms here), and it loops without end on about
// one in 150 files with a damaged header. It reads a stream no faster.
const SIGNATURE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const HEADER = { bytes: 512, sectorShift: 30, directory: 48, miniTable: 60, moreIndex: 68, index: 76 };
const ENTRY = { bytes: 128, nameBytes: 64, left: 68, right: 72, child: 76, start: 116, size: 120 };
const MINI_SECTOR_BYTES = 64;
/** Smaller streams are kept in mini sectors, inside the root's stream. */
const SMALLEST_FULL_STREAM = 4096;
/** Sector numbers from here on are marks, such as the end of a chain. */
const FIRST_MARK = 0xfffffffa;
/** The directory and the index are read at upload, so a damaged one must not take long. */
const MOST_LISTING_SECTORS = 2048;

/**
 * The lower-case names at the top of a compound file, found without reading its content.
 * There are none if it is another kind of file, or if its directory is lost.
 */
export function compoundStreamNames(path: string): string[] {
  using file = new FileReader(path);
  const { read } = file;
  try {
    return read(0, SIGNATURE.length).equals(SIGNATURE) ? [...openCompound(read).entries.keys()] : [];
  } catch (error) {
    if ((error as Error).name === 'RangeError') return [];
    throw error;
  }
}

/** A stream at the top of a compound file, by the first of `names` (in lower case) that exists. */
export function readCompoundStream(file: Buffer, names: string[]): Buffer | undefined {
  return parseOrUnreadable(() => streamOf(file, names));
}

function streamOf(file: Buffer, names: string[]): Buffer | undefined {
  const { header, root, entries, chainAt } = openCompound((at, length) => file.subarray(at, at + length));
  const entry = names.map((name) => entries.get(name)).find(Boolean);
  if (!entry) return undefined;
  const size = entry.readUInt32LE(ENTRY.size);
  if (size >= SMALLEST_FULL_STREAM) return chainAt(entry, ENTRY.start).subarray(0, size);

  const [body, table] = [chainAt(root, ENTRY.start), chainAt(header, HEADER.miniTable)];
  const sectors = follow(entry.readUInt32LE(ENTRY.start), (sector) => table.readUInt32LE(sector * 4));
  const parts = sectors.map((sector) =>
    body.subarray(sector * MINI_SECTOR_BYTES).subarray(0, MINI_SECTOR_BYTES),
  );
  return Buffer.concat(parts).subarray(0, size);
}

function openCompound(read: FileReader['read']) {
  const header = read(0, HEADER.bytes);
  const sectorBytes = header.readUInt16LE(HEADER.sectorShift) === 12 ? 4096 : 512;
  const readSector = (sector: number) => read((sector + 1) * sectorBytes, sectorBytes);
  const numberIn = (sector: number, index: number) =>
    read((sector + 1) * sectorBytes + index * 4, 4).readUInt32LE();
  const perSector = sectorBytes / 4;

  // The index lists the sectors of the allocation table, which gives each sector's successor.
  const moreIndex = follow(
    header.readUInt32LE(HEADER.moreIndex),
    (sector) => numberIn(sector, perSector - 1),
    MOST_LISTING_SECTORS,
  );
  const index = Buffer.concat([
    header.subarray(HEADER.index),
    ...moreIndex.map((sector) => readSector(sector).subarray(0, -4)),
  ]);
  const next = (sector: number) =>
    numberIn(index.readUInt32LE(Math.floor(sector / perSector) * 4), sector % perSector);
  const chainAt = (holder: Buffer, offset: number, most?: number) =>
    Buffer.concat(follow(holder.readUInt32LE(offset), next, most).map(readSector));

  const directory = chainAt(header, HEADER.directory, MOST_LISTING_SECTORS);
  return { header, root: directory, entries: topEntries(directory), chainAt };
}

/** The sectors of a chain. A damaged one that loops ends where it meets itself. */
function follow(first: number, next: (sector: number) => number, most = Infinity): number[] {
  const sectors = new Set<number>();
  for (let at = first; at < FIRST_MARK && !sectors.has(at) && sectors.size < most; at = next(at)) {
    sectors.add(at);
  }
  return [...sectors];
}

/** The root's children form a tree. Embedded files, such as a workbook in a Word file, lie further down. */
function topEntries(directory: Buffer): Map<string, Buffer> {
  const entries = new Map<string, Buffer>();
  const reached = new Set([directory.readUInt32LE(ENTRY.child)]);
  for (const id of reached) {
    const entry = directory.subarray(id * ENTRY.bytes, (id + 1) * ENTRY.bytes);
    if (entry.length < ENTRY.bytes) continue;
    entries.set(
      wideText(entry.subarray(0, Math.max(0, entry.readUInt16LE(ENTRY.nameBytes) - 2))).toLowerCase(),
      entry,
    );
    reached.add(entry.readUInt32LE(ENTRY.left)).add(entry.readUInt32LE(ENTRY.right));
  }
  return entries;
}
