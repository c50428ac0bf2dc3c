import { extname } from 'node:path';
import { ExtractionError } from '../extraction-error.ts';
import { FileReader } from '../file-reader.ts';
import { FORMATS } from '../formats.ts';
import type { Detection } from '../results.ts';
import type { Format } from '../source.ts';
import { binaryFormat, isBinary } from './binary-format.ts';
import { detectEncoding } from './detect-encoding.ts';
import { standardLabel } from './encoding-label.ts';
import { isEml } from './mail-format.ts';
import { textFormat } from './text-format.ts';

const HEAD_BYTES = 16 * 1024;

/** Tells a file's type from its content. The name only chooses among the formats that are plain text. */
export async function detect(path: string, filename: string, encodingOverride?: string): Promise<Detection> {
  using file = new FileReader(path);
  const head = file.read(0, HEAD_BYTES).toString('latin1');
  const extension = extname(filename).slice(1).toLowerCase();
  const format = await binaryFormat({ path, file, head, extension });
  if (format) return detection(format, null);
  // Each part of a mail names its own encoding.
  if (isEml(head, extension)) return detection('eml', null);

  if (!encodingOverride && isBinary(head)) throw new ExtractionError('unsupported_type');
  const { encoding, encodingGuessed } = encodingOverride
    ? { encoding: standardLabel(encodingOverride), encodingGuessed: false }
    : await detectEncoding(file, head);
  if (!encoding) throw new ExtractionError('unsupported_encoding');
  return detection(textFormat(head, extension), encoding, encodingGuessed);
}

function detection(format: Format, encoding: string | null, encodingGuessed = false): Detection {
  const { kind, mimeType } = FORMATS[format];
  return { format, kind, mimeType, encoding, encodingGuessed };
}
