import { ExtractionError } from '../extraction-error.ts';
import { FORMATS } from '../formats.ts';
import type { TaskContext } from '../pool/task-context.ts';
import type { OpenFile } from '../readers/reader.ts';
import type { Source } from '../source.ts';
import { refuseEncrypted } from './refuse-encrypted.ts';

export async function openFile(source: Source, { limits, hasSpareCore }: TaskContext): Promise<OpenFile> {
  const read = await FORMATS[source.format].loadReader?.();
  if (!read) throw new ExtractionError('unsupported_type');
  await refuseEncrypted(source, limits);
  return read(source, limits, hasSpareCore);
}
