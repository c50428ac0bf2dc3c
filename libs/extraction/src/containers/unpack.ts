import { createHash } from 'node:crypto';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { detect } from '../detection/detect.ts';
import { ExtractionError } from '../extraction-error.ts';
import type { TaskContext } from '../pool/task-context.ts';
import { extract } from '../reading/extract.ts';
import type { Detection, Extraction } from '../results.ts';
import type { Source } from '../source.ts';
import type { ContainerLimits, ContainerOpener, Entry } from './container.ts';
import { memberFilenames } from './member-label.ts';
import type { UnreadMember } from './not-read.ts';

/**
 * Plain text cannot crash a parser, so it is read right here, which saves a task for each file of a source tree.
 * Only this much of it is, because all of it goes back in one message.
 */
const MOST_TEXT_BYTES = 16 * 2 ** 20;

interface UnpackInput {
  source: Source;
  /** An empty folder for the members' bytes. */
  folder: string;
  budget: number;
  /** What is left of the limits. */
  allowance: Pick<ContainerLimits, 'members' | 'unpackedBytes'>;
  /** What the user is told past each of them. */
  refusals: Record<'members' | 'unpackedBytes', string>;
}

export interface UnpackedMember extends Detection {
  label: string;
  filename: string;
  /** The local copy of its bytes. */
  path: string;
  sizeBytes: number;
  sha256: string;
}

interface Unpacked {
  members: (UnpackedMember & { extraction?: Extraction })[];
  unread: UnreadMember[];
  unpackedBytes: number;
}

/** Writes out the files directly inside a mail or a zip, under numbers, and tells the type of each. */
export async function unpack(input: UnpackInput, context: TaskContext): Promise<Unpacked> {
  const { source, folder, budget, allowance, refusals } = input;
  await using container = await (await openerOf(source))(source, context.limits);
  const { entries } = container;
  const claimedBytes = entries.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
  if (entries.length > allowance.members) throw new ExtractionError('too_large', refusals.members);
  if (claimedBytes > allowance.unpackedBytes) throw new ExtractionError('too_large', refusals.unpackedBytes);

  const unpacked: Unpacked = { members: [], unread: [], unpackedBytes: claimedBytes };
  const filenames = memberFilenames(entries.map(({ label }) => label));
  let textBytes = 0;
  for (const [index, entry] of entries.entries()) {
    const { label, sizeBytes } = entry;
    const path = join(folder, String(index));
    if (sizeBytes === 0) {
      // An empty file in a zip, such as `__init__.py`, is listed as empty and hides nothing.
      if (source.format !== 'zip') unpacked.unread.push({ label, obstacle: 'empty' });
      continue;
    }
    try {
      const sha256 = await writeOut(entry, path);
      const member = {
        ...(await detect(path, label)),
        label,
        filename: filenames[index] ?? label,
        path,
        sizeBytes,
        sha256,
      };
      const readsHere = member.kind === 'text' && (textBytes += sizeBytes) <= MOST_TEXT_BYTES;
      unpacked.members.push(
        readsHere ? { ...member, extraction: await extract({ source: member, budget }, context) } : member,
      );
    } catch (error) {
      if (!(error instanceof ExtractionError)) throw error;
      unpacked.unread.push({ label, obstacle: error.code });
    }
  }
  return unpacked;
}

async function openerOf({ format }: Source): Promise<ContainerOpener> {
  return format === 'zip'
    ? (await import('../readers/zip/open-zip.ts')).openZip
    : (await import('../readers/mail/read-mail.ts')).openMail;
}

/** Gives the SHA-256 of what it wrote. */
async function writeOut(entry: Entry, path: string): Promise<string> {
  const hash = createHash('sha256');
  const descriptor = openSync(path, 'w', 0o600);
  try {
    for await (const bytes of entry.content()) {
      hash.update(bytes);
      writeFileSync(descriptor, bytes);
    }
  } finally {
    closeSync(descriptor);
  }
  return hash.digest('hex');
}
