import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  cleanFilename,
  detect,
  encodingWarning,
  ExtractionError,
  extractSmallText,
  isContainer,
  readMembers,
} from '#extraction';
import { containerLimits } from '#limits';
import { ExtractError } from './extract-error.ts';
import { factsOf, type ExtractedFile } from './extracted-file.ts';
import { toLocalFile, type LocalFile } from './local-file.ts';
import { promptOf } from './prompt-of.ts';
import { borrowParsers, type Parsers } from './shared-parsers.ts';
import type { Extracted, ExtractInput, ExtractOptions } from './types.ts';

/** Takes a file the way an upload goes, as the only file of a message to a model that sees. */
export async function extractFile(input: ExtractInput, options: ExtractOptions): Promise<Extracted> {
  using parsers = await borrowParsers();
  const { pool, settings: usual } = parsers;
  const { budget = usual.HISTORY_CHARS, resourceId = 'file-1' } = options;
  if (budget !== Infinity && !(Number.isInteger(budget) && budget > 0))
    throw new ExtractError('invalid_args', 'budget must be a whole number above 0, or Infinity.');
  const settings = { ...usual, HISTORY_CHARS: Math.min(budget, usual.MAX_TEXT_CHARS) };

  await using local = await toLocalFile(input, settings.MAX_ATTACHMENT_MB);
  const filename = cleanFilename(options.filename ?? local.givenName, 'file');
  try {
    const read = await readFile(local, { filename, resourceId }, { pool, settings });
    return { file: local.givenName ?? filename, error: null, ...read };
  } catch (error) {
    if (!(error instanceof ExtractionError) || error.code === 'invalid_query') throw error;
    throw new ExtractError(error.code, error.advice, error.cause ? { cause: error.cause } : {});
  }
}

async function readFile(local: LocalFile, names: { filename: string; resourceId: string }, parsers: Parsers) {
  const { pool, settings } = parsers;
  const { path, sizeBytes } = local;
  const source = { path, ...(await detect(path, names.filename)) };
  const task = { source, budget: settings.HISTORY_CHARS };
  const [extraction, sha256] = await Promise.all([
    extractSmallText(task, sizeBytes) ?? pool.run('extract', task, { timeoutMs: timeoutOf(parsers) }),
    local.hash(),
  ]);
  const warnings = source.encoding && source.encodingGuessed ? [encodingWarning(source.encoding)] : [];
  const file = { ...source, ...names, sizeBytes, sha256, extraction, warnings, pictures: extraction.image };
  if (!isContainer(source.format))
    return { ...factsOf(file), prompt: await promptOf([file], pool, settings) };

  await using folder = await mkdtempDisposable(join(tmpdir(), 'attache-'));
  const { members, notRead } = await unpack(file, folder.path, parsers);
  warnings.push(...notRead);
  const prompt = await promptOf([file, ...members], pool, settings);
  return { ...factsOf(file), prompt, members: members.map(factsOf) };
}

async function unpack(
  { path, format, encoding, resourceId }: ExtractedFile,
  folder: string,
  parsers: Parsers,
) {
  const members: ExtractedFile[] = [];
  const idAt = (position: number | null) =>
    position === null ? resourceId : `${resourceId}.${position + 1}`;
  const notRead = await readMembers(
    { path, format, encoding },
    {
      parsers: parsers.pool,
      folder,
      budget: parsers.settings.HISTORY_CHARS,
      timeoutMs: timeoutOf(parsers),
      limits: containerLimits(parsers.settings),
      onMember(member) {
        const { position, parentPosition } = member;
        members[position] = { ...member, resourceId: idAt(position), parentId: idAt(parentPosition) };
      },
    },
  );
  return { members, notRead };
}

const timeoutOf = ({ settings }: Parsers) => settings.PROCESSING_DEADLINE_S * 1000;
