import { posix } from 'node:path';
import type { ZipArchive } from '../../../zip-archive.ts';
import { attribute } from '../xml-scanner.ts';
import { scanXml } from '../xml-text.ts';

export interface Relationship {
  id: string | undefined;
  /** The last word of its URI, which is the same in strict and transitional files. */
  type: string;
  part: string;
}

/** The parts that a part points to. The package itself is the owner ''. */
export async function relationshipsOf(zip: ZipArchive, owner: string): Promise<Relationship[]> {
  const folder = posix.dirname(owner);
  const listPart = posix.join(folder, '_rels', `${posix.basename(owner)}.rels`);
  const found: Relationship[] = [];
  if (!zip.has(listPart)) return found;
  await scanXml(zip.stream(listPart), {
    open(name, attributes) {
      if (name !== 'Relationship') return;
      const target = attribute('Target')(attributes)?.replaceAll('\\', '/') ?? '';
      found.push({
        id: attribute('Id')(attributes),
        type: posix.basename(attribute('Type')(attributes) ?? ''),
        part: posix.resolve('/', folder, target),
      });
    },
  });
  return found;
}

/** The first related part of a type that the package really holds. */
export function partOfType(zip: ZipArchive, related: Relationship[], wanted: string): string | undefined {
  return related.find(({ type, part }) => type === wanted && zip.has(part))?.part;
}
