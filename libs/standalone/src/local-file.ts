import { createHash, hash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { access, constants, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isArrayBuffer, isUint8Array } from 'node:util/types';
import { mebibytes } from '#limits';
import { ExtractError } from './extract-error.ts';
import type { ExtractInput } from './types.ts';

/** A file on disk, where a parser process can read it. */
export interface LocalFile extends AsyncDisposable {
  path: string;
  /** The path or name by which the caller knows it, if any. */
  givenName: string | undefined;
  sizeBytes: number;
  hash(): Promise<string>;
}

/** Makes the checks of an upload. Bytes go to a temporary file, which lasts until the result is disposed of. */
export async function toLocalFile(input: ExtractInput, mostMb: number): Promise<LocalFile> {
  if (typeof input === 'string') return atPath(input, mostMb);
  if (input instanceof URL && input.protocol === 'file:') return atPath(fileURLToPath(input), mostMb);
  if (isUint8Array(input)) return ofBytes(input, mostMb);
  if (isArrayBuffer(input)) return ofBytes(new Uint8Array(input), mostMb);
  if (input instanceof Blob) {
    requireSize(input.size, mostMb);
    return ofBytes(await input.bytes(), mostMb, input instanceof File ? input.name : undefined);
  }
  throw new ExtractError('invalid_args', 'Give a path, a file: URL, a Uint8Array, an ArrayBuffer or a Blob.');
}

async function atPath(givenName: string, mostMb: number): Promise<LocalFile> {
  const path = resolve(givenName);
  const [stats] = await Promise.all([stat(path), access(path, constants.R_OK)]).catch(() => [undefined]);
  if (!stats?.isFile()) throw new ExtractError('file_unreadable');
  requireSize(stats.size, mostMb);
  return {
    path,
    givenName,
    sizeBytes: stats.size,
    hash: () => hashOf(path),
    [Symbol.asyncDispose]: () => Promise.resolve(),
  };
}

async function ofBytes(bytes: Uint8Array, mostMb: number, givenName?: string): Promise<LocalFile> {
  requireSize(bytes.length, mostMb);
  const path = join(tmpdir(), `attache-${randomUUID()}`);
  const remove = () => rm(path, { force: true });
  await writeFile(path, bytes, { flag: 'wx', mode: 0o600 }).catch(async (cause: unknown) => {
    await remove();
    throw new ExtractError('crashed', 'The bytes cannot be written to the temporary folder.', { cause });
  });
  return {
    path,
    givenName,
    sizeBytes: bytes.length,
    hash: () => Promise.resolve(hash('sha256', bytes)),
    [Symbol.asyncDispose]: remove,
  };
}

function requireSize(bytes: number, mostMb: number): void {
  if (bytes === 0) throw new ExtractError('empty_file');
  if (bytes > mebibytes(mostMb)) throw new ExtractError('too_large', `MAX_ATTACHMENT_MB is ${mostMb}.`);
}

async function hashOf(path: string): Promise<string> {
  const digest = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: mebibytes(1) }))
    digest.update(chunk as Buffer);
  return digest.digest('hex');
}
