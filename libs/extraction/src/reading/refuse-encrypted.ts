import { compoundStreamNames } from '../compound-file.ts';
import { ExtractionError } from '../extraction-error.ts';
import { FORMATS } from '../formats.ts';
import type { Limits, Source } from '../source.ts';
import { ZipArchive } from '../zip-archive.ts';

const ODF_MANIFEST = 'META-INF/manifest.xml';

/** Office and OpenDocument encrypt the package, in the same way whatever kind of document it holds. */
export async function refuseEncrypted(source: Source, limits: Limits): Promise<void> {
  const { mimeType } = FORMATS[source.format];
  const isEncrypted =
    (mimeType.includes('officedocument') && compoundStreamNames(source.path).includes('encryptedpackage')) ||
    (mimeType.includes('opendocument') && (await isEncryptedOpenDocument(source.path, limits)));
  if (isEncrypted) throw new ExtractionError('password_protected');
}

async function isEncryptedOpenDocument(path: string, limits: Limits): Promise<boolean> {
  await using zip = await ZipArchive.open(path, limits);
  return zip.has(ODF_MANIFEST) && (await zip.buffer(ODF_MANIFEST)).includes(':encryption-data');
}
