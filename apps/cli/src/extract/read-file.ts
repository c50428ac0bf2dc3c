import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { detect, encodingWarning, isContainer, readMembers, type ParserPool } from '#extraction';
import { containerLimits, mebibytes, type Settings } from '#settings';
import { readableSize, Refusal } from '../local-file.ts';
import { factsOf, type ExtractedFile } from './extracted-file.ts';
import { promptOf } from './prompt-of.ts';

/** Takes a local file the way an upload goes, as the only file of a message to a model that sees. */
export async function readFile(given: string, resourceId: string, pool: ParserPool, settings: Settings) {
  const path = resolve(given);
  const filename = basename(path);
  const sizeBytes = await admit(path, settings);
  const detection = await detect(path, filename);
  const source = { path, ...detection };
  const budget = settings.HISTORY_CHARS;
  const timeoutMs = settings.PROCESSING_DEADLINE_S * 1000;
  const [extraction, sha256] = await Promise.all([
    pool.run('extract', { source, budget }, { timeoutMs }),
    hashOf(path),
  ]);
  const warnings = source.encoding && source.encodingGuessed ? [encodingWarning(source.encoding)] : [];

  const members: ExtractedFile[] = [];
  await using folder = isContainer(source.format)
    ? await mkdtempDisposable(join(tmpdir(), 'attache-'))
    : null;
  if (folder) {
    const idAt = (position: number | null) =>
      position === null ? resourceId : `${resourceId}.${position + 1}`;
    const notRead = await readMembers(source, {
      parsers: pool,
      folder: folder.path,
      budget,
      timeoutMs,
      limits: containerLimits(settings),
      onMember(member) {
        members[member.position] = {
          ...member,
          resourceId: idAt(member.position),
          parentId: idAt(member.parentPosition),
        };
      },
    });
    warnings.push(...notRead);
  }

  const file = {
    ...source,
    resourceId,
    filename,
    sizeBytes,
    sha256,
    extraction,
    warnings,
    pictures: extraction.image,
  };
  const prompt = await promptOf([file, ...members], pool, settings);
  return { ...factsOf(file), prompt, ...(folder && { members: members.map(factsOf) }) };
}

async function admit(path: string, { MAX_ATTACHMENT_MB }: Settings): Promise<number> {
  const size = await readableSize(path);
  if (size === 0) throw new Refusal('empty_file');
  if (size > mebibytes(MAX_ATTACHMENT_MB)) {
    throw new Refusal('too_large', `MAX_ATTACHMENT_MB is ${MAX_ATTACHMENT_MB}.`);
  }
  return size;
}

async function hashOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}
