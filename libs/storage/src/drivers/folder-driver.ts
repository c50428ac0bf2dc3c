import { createWriteStream } from 'node:fs';
import { access, constants, mkdir, open, opendir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { nullIfAbsent } from '../null-if-absent.ts';
import { StorageDriver, type ByteRange } from './storage-driver.ts';

export class FolderDriver extends StorageDriver {
  private readonly root: string;

  constructor(root: string) {
    super();
    this.root = resolve(root);
  }

  async prepare(): Promise<void> {
    await mkdir(this.root, { recursive: true, mode: 0o700 });
    await access(this.root, constants.W_OK);
  }

  /** A crash can leave the partial file behind; the sweep removes it with its key. */
  async put(key: string, openBody: () => Readable): Promise<string> {
    const path = this.locate(key);
    const partial = `${path}.partial`;
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    try {
      await pipeline(openBody(), createWriteStream(partial, { mode: 0o600, flush: true }));
      await rename(partial, path);
    } catch (error) {
      await rm(partial, { force: true });
      throw error;
    }
    // The new name survives a power cut only once its folder is on disk too.
    await using folder = await open(dirname(path));
    await folder.sync();
    return (await this.fingerprint(key)) ?? '';
  }

  async get(key: string, range?: ByteRange): Promise<Readable | null> {
    const file = await open(this.locate(key)).catch(nullIfAbsent);
    return file?.createReadStream(range) ?? null;
  }

  async fingerprint(key: string): Promise<string | null> {
    const stats = await stat(this.locate(key), { bigint: true }).catch(nullIfAbsent);
    return stats && `${stats.size} ${stats.ctimeNs}`;
  }

  async remove(key: string): Promise<void> {
    const path = this.locate(key);
    await Promise.all([path, `${path}.partial`].map((each) => rm(each, { force: true })));
  }

  async *list(folder: string): AsyncIterable<{ key: string; modifiedAt: Date }> {
    for await (const { name } of (await opendir(this.locate(folder)).catch(nullIfAbsent)) ?? []) {
      const key = `${folder}/${name}`;
      const stats = await stat(this.locate(key)).catch(nullIfAbsent);
      if (stats) yield { key, modifiedAt: stats.mtime };
    }
  }

  locate(key: string): string {
    return join(this.root, key);
  }
}
