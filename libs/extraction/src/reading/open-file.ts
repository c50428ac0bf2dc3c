import { ExtractionError } from '../extraction-error.ts';
import { FORMATS } from '../formats.ts';
import type { OpenFile } from '../readers/reader.ts';
import type { Limits, Source } from '../source.ts';
import { refuseEncrypted } from './refuse-encrypted.ts';

export async function openFile(source: Source, limits: Limits): Promise<OpenFile> {
  const read = await FORMATS[source.format].loadReader?.();
  if (!read) throw new ExtractionError('unsupported_type');
  await refuseEncrypted(source, limits);
  return read(source, limits);
}
