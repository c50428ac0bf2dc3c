/* eslint-disable no-control-regex -- control characters tell text from binary data */
import type { FileHandle } from 'node:fs/promises';
import { ExtractionError } from '../extraction-error.ts';
import { standardLabel } from './encoding-label.ts';
import { encodingSample } from './encoding-sample.ts';
import { guessLegacyEncoding, guessUtf16 } from './guess-encoding.ts';

const BYTE_ORDER_MARKS = [
  ['\xef\xbb\xbf', 'utf-8'],
  ['\xff\xfe\0\0', 'utf-32le'],
  ['\0\0\xfe\xff', 'utf-32be'],
  ['\xff\xfe', 'utf-16le'],
  ['\xfe\xff', 'utf-16be'],
] as const;

const CONTROLS = /[\0-\x06\x0e-\x19]/g;
const JAPANESE_ESCAPE = /\x1b\$[@B]/;
const DECLARED_CHARSET = /(?:<meta[^<>]{0,200}charset|^<\?xml[^<>]{0,200}encoding)\s*=\s*["']?([\w-]+)/i;

/** Random bytes are 7% controls, and never UTF-8. Text has a stray one, or a few that part its fields. */
const MOST_CONTROLS = { utf8: 0.1, legacy: 0.01 };

export function markedEncoding(head: string): string | undefined {
  return BYTE_ORDER_MARKS.find(([mark]) => head.startsWith(mark))?.[1];
}

/** The encoding of a text file, or null if it cannot be told. Binary data is `unsupported_type`. */
export async function detectEncoding(file: FileHandle, head: string): Promise<string | null> {
  const marked = markedEncoding(head);
  if (marked) return marked;
  const controlShare = count(head, CONTROLS) / Math.max(head.length, 1);
  if (controlShare <= MOST_CONTROLS.utf8) {
    const sample = await encodingSample(file);
    if (isUtf8(sample))
      return JAPANESE_ESCAPE.test(head) && !/[\x80-\xff]/.test(sample) ? 'iso-2022-jp' : 'utf-8';
    if (controlShare <= MOST_CONTROLS.legacy) {
      return declaredEncoding(head) ?? guessLegacyEncoding(sample.replace(CONTROLS, ' '));
    }
  }
  const utf16 = await guessUtf16(head);
  if (!utf16) throw new ExtractionError('unsupported_type');
  return utf16;
}

/** A few broken characters, as in a log that was cut or joined, do not make a file something else. */
function isUtf8(sample: string): boolean {
  const text = Buffer.from(sample, 'latin1').toString();
  const broken = count(text, /\ufffd/g) - count(sample, /\xef\xbf\xbd/g);
  return count(text, /[^\0-\x7f]/g) >= broken * 5;
}

/** Asked only of bytes that are not Unicode, so a declaration that says they are is out of date. */
function declaredEncoding(head: string): string | null {
  const label = standardLabel(DECLARED_CHARSET.exec(head)?.[1] ?? '');
  return label?.startsWith('utf') ? null : label;
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
