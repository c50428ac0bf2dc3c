import { isUtf8 } from 'node:buffer';
import { ExtractionError } from '../extraction-error.ts';
import type { FileReader } from '../file-reader.ts';
import { encodingSample, SAMPLE_BYTES } from './encoding-sample.ts';

const windows = (...pages: number[]) => Object.fromEntries(pages.map((n) => [`cp${n}`, `windows-${n}`]));

// The encodings that the detector chooses from: its name for each, and the browsers' name.
const UNICODE_AND_LATIN: Record<string, string> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  'utf-32': 'utf-32le',
  iso2022_jp_2: 'iso-2022-jp',
  ...windows(1250, 1252, 1254, 1257, 1258),
  'iso8859-1': 'windows-1252',
  'iso8859-2': 'iso-8859-2',
  'mac-roman': 'macintosh',
};
const ALL_SCRIPTS: Record<string, string> = {
  ...UNICODE_AND_LATIN,
  ...windows(874, 1251, 1253, 1255, 1256),
  'iso8859-5': 'iso-8859-5',
  'iso8859-7': 'iso-8859-7',
  cp866: 'ibm866',
  'koi8-r': 'koi8-r',
  'koi8-u': 'koi8-u',
  cp932: 'shift_jis',
  shift_jis_2004: 'shift_jis',
  euc_jis_2004: 'euc-jp',
  gb18030: 'gb18030',
  big5hkscs: 'big5',
  cp949: 'euc-kr',
};

/** A lone `£` or `ñ` fits many encodings about equally, and Windows-1252 is by far the most common. */
const WESTERN_WEIGHT = 1.4;

/** Confidence grows with the share of bytes past ASCII. Over that share, noise scores below this. */
const LEAST_CONFIDENCE = 0.06;

/** The encoding of a text file, or null if it cannot be told. Binary data is `unsupported_type`. */
export async function detectEncoding(file: FileReader, head: string): Promise<string | null> {
  const sample = await encodingSample(file, head);
  const bytes = Buffer.from(sample, 'latin1');
  // The detector would say the same, and then spend a megabyte on guessing the language.
  if (isUtf8(bytes) && /^[\t-\r -\xff]*$/.test(sample)) return 'utf-8';
  const { chardet } = await import('jschardet');
  const pastAscii = count(sample, /[\x80-\xff]/g);
  // Such bytes mostly stand alone only where they are accents: "España" is not Big5.
  const labels =
    count(sample, /[\x80-\xff][@-~]?[\x80-\xff]/g) * 5 < pastAscii ? UNICODE_AND_LATIN : ALL_SCRIPTS;
  const options = { includeEncodings: Object.keys(labels), compatNames: false, ignoreThreshold: true };
  const [best] = chardet
    .detectAll(bytes, { ...options, maxBytes: SAMPLE_BYTES })
    .map(({ encoding, confidence }) => ({
      label: labels[encoding ?? ''],
      score: confidence * (encoding === 'cp1252' ? WESTERN_WEIGHT : 1),
    }))
    .sort((a, b) => b.score - a.score);
  if (!best?.label) throw new ExtractionError('unsupported_type');
  // The detector's name for a file with a byte order mark leaves out the order.
  if (/^(\0\0)?\xfe\xff/.test(head)) return best.label.replace(/le$/, 'be');
  if (isDamagedUtf8(bytes.toString())) return 'utf-8';
  return best.score * sample.length >= LEAST_CONFIDENCE * pastAscii ? best.label : null;
}

/** One character cut in half, as in a joined log, makes the detector rule out UTF-8 for the whole file. */
function isDamagedUtf8(text: string): boolean {
  const broken = count(text, /\ufffd/g);
  return broken > 0 && count(text, /\P{ASCII}/gu) >= broken * 5;
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
