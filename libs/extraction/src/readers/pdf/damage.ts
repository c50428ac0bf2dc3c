// PDFium passes over most damage in silence. These look for it in the file's own bytes.
import { inflateSync } from 'node:zlib';

/** A page's dictionary, or a stream's, is shorter than this. */
const LONGEST_DICTIONARY = 16_384;
/** The standard puts the end-of-file marker within this many bytes of the end. */
const END_BYTES = 1024;
/** Inflating stops here, and the stream passes as sound. */
const MAX_INFLATED_BYTES = 4_000_000;
const ZEROED_BLOCK = Buffer.alloc(256);

/** Whether objects follow the last end-of-file marker. Other bytes there are padding. */
export function isCutShort(bytes: Buffer): boolean {
  const end = bytes.lastIndexOf('%%EOF');
  return end < 0 || bytes.includes(' obj', end);
}

/** Why PDFium could not use a file's index of objects. Long padding after the end is no damage. */
export function causeOfReindexing(bytes: Buffer): 'cut_short' | 'reindexed' | null {
  if (isCutShort(bytes)) return 'cut_short';
  return bytes.subarray(-END_BYTES).includes('%%EOF') ? 'reindexed' : null;
}

/** Whether a page names a content stream that is missing or will not inflate. False where that cannot be told. */
export function lacksContent(bytes: Buffer, pageObject: number): boolean {
  const page = dictionaryAt(bytes, findObject(bytes, pageObject));
  const [, content] = /\/Contents\s*\[?\s*(\d+) 0 R/.exec(page) ?? [];
  if (!content) return false;
  const start = findObject(bytes, Number(content));
  if (start < 0) return true;
  return isBrokenContent(bytes, start);
}

/** A failed download or a bad disk leaves whole blocks of zeros. Sound files may have them too. */
export function hasZeroedBlock(bytes: Buffer): boolean {
  return bytes.includes(ZEROED_BLOCK);
}

/** Whether any page's content fails to inflate. This is slow, so ask it only of a file that shows signs of damage. */
export function hasBrokenContent(bytes: Buffer): boolean {
  for (let at = bytes.indexOf(' obj'); at >= 0; at = bytes.indexOf(' obj', at + 1))
    if (isBrokenContent(bytes, at)) return true;
  return false;
}

function isBrokenContent(bytes: Buffer, object: number): boolean {
  const [head = ''] = /^[^]*?stream\r?\n/.exec(dictionaryAt(bytes, object)) ?? [];
  // Pictures and fonts have one of these keys, and a page's content has none.
  if (!/\/Filter\s*\[?\s*\/FlateDecode/.test(head) || /\/(?:Subtype|Length1)/.test(head)) return false;
  if (/^\s*endstream/.test(dictionaryAt(bytes, object + head.length))) return false;
  try {
    inflateSync(bytes.subarray(object + head.length), { maxOutputLength: MAX_INFLATED_BYTES });
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'Z_DATA_ERROR';
  }
}

/** The offset of an object's latest version, or -1. */
function findObject(bytes: Buffer, number: number): number {
  return Math.max(...['\n', '\r', ' '].map((before) => bytes.lastIndexOf(`${before}${number} 0 obj`)));
}

function dictionaryAt(bytes: Buffer, start: number): string {
  if (start < 0) return '';
  const part = bytes.subarray(start, start + LONGEST_DICTIONARY);
  const end = part.indexOf('endobj');
  return part.toString('latin1', 0, end < 0 ? part.length : end);
}
