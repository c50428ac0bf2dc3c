import { isAscii, isUtf8 } from 'node:buffer';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { FileReader } from '../file-reader.ts';
import { standardLabel } from './encoding-label.ts';
import { guessEncoding } from './guess-encoding.ts';

/** The detector takes 75 ms for each megabyte, and has seen enough long before this. */
const BLOCK_BYTES = 64 * 1024;
/** ISO-2022-JP is made of ASCII bytes, and turns to Japanese with these. */
const JAPANESE_ESCAPE = '\x1b$';

/** How a file in UTF-32 or UTF-16 begins: with a byte order mark, or with Latin letters between zeros. */
const WIDE_STARTS = [
  ['utf-32le', /^\xff\xfe\0\0/],
  ['utf-32be', /^\0\0\xfe\xff/],
  ['utf-16le', /^(?:\xff\xfe|(?:[\t -\xff]\0){4})/],
  ['utf-16be', /^(?:\xfe\xff|(?:\0[\t -\xff]){4})/],
] as const;

interface FoundEncoding {
  /** Null for one that we cannot decode. */
  encoding: string | null;
  encodingGuessed: boolean;
}

/** `head` is a file's first bytes, one to a character. */
export function wideEncoding(head: string): string | undefined {
  return WIDE_STARTS.find(([, start]) => start.test(head))?.[0];
}

/** Unicode tells itself, and a page may declare its charset. Any other encoding is the detector's guess. */
export async function detectEncoding(file: FileReader, head: string): Promise<FoundEncoding> {
  const wide = wideEncoding(head);
  const bytes = wide ? null : await firstLegacyBytes(file);
  if (!bytes) return { encoding: wide ?? 'utf-8', encodingGuessed: false };
  // It is slow to load, and most files are UTF-8.
  const { getEncoding } = await import('encoding-sniffer/sniffer');
  const declared = getEncoding(Buffer.from(head, 'latin1'), {
    maxBytes: head.length,
    defaultEncoding: 'utf-8',
  });
  // Pages that were saved again in a legacy encoding often still claim UTF-8. A byte order mark does not lie.
  const encodingGuessed = declared === 'UTF-8' && !head.startsWith('\xef\xbb\xbf');
  return {
    encoding: standardLabel(encodingGuessed ? guessEncoding(bytes) : declared),
    encodingGuessed,
  };
}

/** The bytes from where a file stops being ASCII, or null if they are UTF-8. */
async function firstLegacyBytes(file: FileReader): Promise<Buffer | null> {
  const buffer = Buffer.allocUnsafe(Math.min(BLOCK_BYTES, file.size));
  for (let at = 0; at < file.size; at += BLOCK_BYTES) {
    if (at > 0) await letOthersRun();
    const block = file.read(at, BLOCK_BYTES, buffer);
    const isJapanese = block.includes(JAPANESE_ESCAPE);
    if (isAscii(block) && !isJapanese) continue;
    const bytes = file.read(at, 2 * BLOCK_BYTES);
    const sample = at + bytes.length < file.size ? wholeCharacters(bytes) : bytes;
    return isUtf8(sample) && !(isJapanese && isAscii(sample)) ? null : sample;
  }
  return null;
}

/** Drops a last character that may be cut in half. No encoding has a byte below `0` inside a character. */
function wholeCharacters(bytes: Buffer): Buffer {
  const lastGap = bytes.findLastIndex((byte) => byte < 0x30);
  const lastUtf8Start = bytes.findLastIndex((byte) => (byte & 0xc0) !== 0x80);
  return bytes.subarray(0, lastGap >= BLOCK_BYTES ? lastGap : lastUtf8Start);
}
