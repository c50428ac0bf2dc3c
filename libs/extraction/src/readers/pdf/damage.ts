// PDFium passes over most damage in silence. These look for it in the file's own bytes.
import { inflateSync } from 'node:zlib';

/** A page's dictionary, or a stream's, is shorter than this. */
const LONGEST_DICTIONARY = 16_384;
/** The standard puts the end-of-file marker within this many bytes of the end. */
const END_BYTES = 1024;
/** Inflating stops here. A stream that gives this much is not the cause of an empty page. */
const MAX_INFLATED_BYTES = 1_000_000;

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
  const [head] =
    /^[^]*?\/Filter\s*\[?\s*\/FlateDecode[^]*?stream\r?\n/.exec(dictionaryAt(bytes, start)) ?? [];
  if (!head || /^\s*endstream/.test(dictionaryAt(bytes, start + head.length))) return false;
  try {
    inflateSync(bytes.subarray(start + head.length), { maxOutputLength: MAX_INFLATED_BYTES });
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
  return start < 0
    ? ''
    : (bytes.toString('latin1', start, start + LONGEST_DICTIONARY).split('endobj')[0] ?? '');
}
