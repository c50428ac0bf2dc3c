import type { FileHandle } from 'node:fs/promises';
import { readRange } from './read-range.ts';

// The layout is that of [MS-CFB], the container of xls, doc, ppt and all encrypted Office files.
const SIGNATURE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const HEADER_BYTES = 512;
const HEADER = { sectorShift: 30, firstDirectorySector: 48, firstIndexSector: 68, index: 76 };
const ENTRY_BYTES = 128;
const ENTRY = { nameBytes: 64, left: 68, right: 72, child: 76 };
const LAST_SECTOR_NUMBER = 0xfffffffa;
const MOST_SECTORS_FOLLOWED = 512;

/**
 * The lower-case names at the top level of a compound file, found without reading its content.
 * There are none if it is another kind of file, or if its directory is lost.
 */
export async function compoundStreamNames(file: FileHandle): Promise<string[]> {
  const header = await readRange(file, 0, HEADER_BYTES);
  if (!header.subarray(0, SIGNATURE.length).equals(SIGNATURE)) return [];
  try {
    return topLevelNames(await readDirectory(file, header));
  } catch (error) {
    if (error instanceof RangeError) return [];
    throw error;
  }
}

async function readDirectory(file: FileHandle, header: Buffer): Promise<Buffer> {
  const sectorBytes = header.readUInt16LE(HEADER.sectorShift) === 12 ? 4096 : 512;
  const readSector = (sector: number) => readRange(file, (sector + 1) * sectorBytes, sectorBytes);
  const isToFollow = (sector: number, followed: Buffer[]) =>
    sector <= LAST_SECTOR_NUMBER && followed.length < MOST_SECTORS_FOLLOWED;

  // The index lists the sectors of the allocation table, which gives each sector's successor.
  const indexParts = [header.subarray(HEADER.index)];
  for (let sector = header.readUInt32LE(HEADER.firstIndexSector); isToFollow(sector, indexParts);) {
    const part = await readSector(sector);
    indexParts.push(part.subarray(0, -4));
    sector = part.readUInt32LE(sectorBytes - 4);
  }
  const index = Buffer.concat(indexParts);

  const directory: Buffer[] = [];
  const perSector = sectorBytes / 4;
  for (let sector = header.readUInt32LE(HEADER.firstDirectorySector); isToFollow(sector, directory);) {
    directory.push(await readSector(sector));
    const table = await readSector(index.readUInt32LE(Math.floor(sector / perSector) * 4));
    sector = table.readUInt32LE((sector % perSector) * 4);
  }
  return Buffer.concat(directory);
}

/** Deeper names belong to embedded objects, such as a workbook inside a Word file. */
function topLevelNames(directory: Buffer): string[] {
  const names: string[] = [];
  const siblings = new Set([directory.readUInt32LE(ENTRY.child)]);
  for (const id of siblings) {
    const entry = directory.subarray(id * ENTRY_BYTES, (id + 1) * ENTRY_BYTES);
    if (entry.length < ENTRY_BYTES) continue;
    names.push(entry.toString('utf16le', 0, entry.readUInt16LE(ENTRY.nameBytes) - 2).toLowerCase());
    siblings.add(entry.readUInt32LE(ENTRY.left)).add(entry.readUInt32LE(ENTRY.right));
  }
  return names;
}
