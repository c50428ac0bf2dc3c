import { isUtf8 } from 'node:buffer';
import type { FileHandle } from 'node:fs/promises';
import { ExtractionError } from '../extraction-error.ts';
import { encodingSample } from './encoding-sample.ts';

export async function detectEncoding(file: FileHandle, head: string): Promise<string> {
  const bytes = Buffer.from((await encodingSample(file, head)).text, 'latin1');
  if (isUtf8(bytes) && !bytes.includes(0)) return 'utf-8';
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(bytes, { encodingEra: chardet.EncodingEra.MODERN_WEB });
  if (!encoding) throw new ExtractionError('unsupported_type');
  return encoding.toLowerCase();
}
