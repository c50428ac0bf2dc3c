import { listEntries } from '../../containers/list-entries.ts';
import { singleSection } from '../read-text.ts';
import type { Reader } from '../reader.ts';
import { openZip } from './open-zip.ts';

/** A zip's own text is the list of its members. */
export const readZip: Reader = async (source) => {
  await using zip = await openZip(source);
  const { entries, warnings } = zip;
  const heading = `Zip archive with ${entries.length} ${entries.length === 1 ? 'file' : 'files'}\n`;
  return { ...singleSection([heading, listEntries(entries)]), warnings: () => warnings };
};
