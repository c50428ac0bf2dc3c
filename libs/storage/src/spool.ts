import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream, linkSync, renameSync } from 'node:fs';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { inBackground, InjectSettings, repeat } from '#common';
import { SettingsError, type Settings } from '#settings';
import type { Digest } from './blob.ts';

/** A local path that is deleted on disposal. */
export interface TemporaryFile extends AsyncDisposable {
  path: string;
}

export type SpooledFile = TemporaryFile & Digest;

const SUFFIX = '.spool';
/** Short, because a worker may never come, and a deleted file must not linger. */
const OFFER_MS = 5000;

/** Files on their way into or out of storage, so that none is held in memory. */
@Injectable()
export class Spool implements OnModuleInit, OnApplicationShutdown {
  private readonly folder: string;
  private readonly graceMs: number;
  private readonly shutdown = new AbortController();
  private readonly offers = new Set<TemporaryFile>();

  constructor(@InjectSettings() settings: Settings) {
    this.folder = resolve(settings.SPOOL_DIR);
    this.graceMs = settings.SWEEP_GRACE_S * 1000;
  }

  async onModuleInit(): Promise<void> {
    await this.makeFolder().catch((error: unknown) => {
      throw new SettingsError(`Bad setting SPOOL_DIR: ${(error as Error).message}`);
    });
    repeat('sweep the spool', Math.min(this.graceMs, 60_000), this.shutdown.signal, () => this.sweep());
  }

  async onApplicationShutdown(): Promise<void> {
    this.shutdown.abort();
    for (const offered of this.offers) await offered[Symbol.asyncDispose]();
  }

  reserve(): TemporaryFile {
    return this.fileNamed(randomUUID());
  }

  /** An empty folder, which is deleted with all that is in it. */
  async reserveFolder(): Promise<TemporaryFile> {
    const folder = this.reserve();
    await mkdir(folder.path, { mode: 0o700 });
    return folder;
  }

  /** Writes the bytes down, hashing and counting them on the way. */
  async write(source: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<SpooledFile> {
    const file = this.reserve();
    const hash = createHash('sha256');
    let sizeBytes = 0;
    async function* counted(): AsyncIterable<Uint8Array> {
      for await (const chunk of source) {
        hash.update(chunk);
        sizeBytes += chunk.length;
        yield chunk;
      }
    }
    const target = createWriteStream(file.path, { mode: 0o600, highWaterMark: 2 ** 20 });
    try {
      await pipeline(counted, target);
    } catch (error) {
      // The stream may still be creating the file.
      if (!target.closed) await new Promise<void>((closed) => target.once('close', closed));
      await file[Symbol.asyncDispose]();
      throw error;
    }
    return { ...file, sha256: hash.digest('hex'), sizeBytes };
  }

  /** Leaves the file for a moment to a worker that shares this folder, which then need not fetch it from storage. */
  offer(objectId: string, { path }: TemporaryFile): void {
    const offered = this.fileNamed(objectId);
    if (!succeeds(() => linkSync(path, offered.path))) return;
    this.offers.add(offered);
    setTimeout(() => {
      this.offers.delete(offered);
      inBackground('remove a spooled file', offered[Symbol.asyncDispose]());
    }, OFFER_MS).unref();
  }

  /** Of those who ask for an offered file, one gets it. */
  claim(objectId: string): TemporaryFile | undefined {
    const file = this.reserve();
    return succeeds(() => renameSync(this.fileNamed(objectId).path, file.path)) ? file : undefined;
  }

  private fileNamed(name: string) {
    const path = join(this.folder, name + SUFFIX);
    return { path, [Symbol.asyncDispose]: () => remove(path) };
  }

  /** Removes what a killed process left behind. */
  private async sweep(): Promise<void> {
    // Systems clear out their temporary folders.
    await this.makeFolder();
    for (const name of await readdir(this.folder)) {
      if (!name.includes(SUFFIX)) continue;
      const path = join(this.folder, name);
      const stats = await stat(path).catch(() => undefined);
      if (stats && Date.now() - stats.mtimeMs > this.graceMs) await remove(path);
    }
  }

  private async makeFolder(): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
  }
}

export function succeeds(attempt: () => void): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}

async function remove(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true });
}
