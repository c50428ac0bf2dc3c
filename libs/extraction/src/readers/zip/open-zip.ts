import type { Entry, OpenContainer } from '../../containers/container.ts';
import { memberLabel } from '../../containers/member-label.ts';
import type { Source } from '../../source.ts';
import type { Warning } from '../../warnings.ts';
import { ZipArchive } from '../../zip-archive.ts';
import { decodeNames } from './zip-names.ts';

/** What systems and version control leave in a folder, and nobody means to send. */
const CLUTTER =
  /(?:^|\/)(?:(?:__MACOSX|\.git|\.svn|\.hg|__pycache__)\/|(?:\.DS_Store|Thumbs\.db|desktop\.ini|(?:\._|~\$)[^/]*)$)/i;
/** Installed packages would use up the limit on members, and bury the project's own files. */
const PACKAGES = /(?:^|\/)(?:node_modules|\.venv)\//;

/** The files of a zip that someone attached. Folders and clutter are passed over. */
export async function openZip({ path }: Source): Promise<OpenContainer & { warnings: Warning[] }> {
  // Members have a limit of their own, and what is passed over does not count towards it.
  const zip = await ZipArchive.open(path, { unzippedBytes: Infinity });
  const { names, guessedEncoding } = decodeNames(zip.entries);
  const files = zip.entries.flatMap((entry, index): Entry[] => {
    const name = names[index] ?? '';
    const label = memberLabel(name, `file-${index + 1}`);
    if (/[/\\]$/.test(name) || CLUTTER.test(label)) return [];
    return [{ label, sizeBytes: entry.uncompressedSize, content: () => zip.verified(entry) }];
  });
  const entries = files.filter(({ label }) => !PACKAGES.test(label));

  const warnings: Warning[] = [];
  if (entries.length < files.length) {
    const detail = `Installed packages in node_modules or .venv were not read (${files.length - entries.length} of the files).`;
    warnings.push({ code: 'not_read', detail });
  }
  if (guessedEncoding) {
    const detail = `The zip does not name the encoding of its file names. They were read as ${guessedEncoding}.`;
    warnings.push({ code: 'encoding_guessed', detail });
  }
  return { entries, warnings, [Symbol.asyncDispose]: () => zip[Symbol.asyncDispose]() };
}
