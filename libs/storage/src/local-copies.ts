import { createWriteStream, statSync, utimesSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { inBackground, SingleFlight } from '#common';
import { mebibytes } from '#settings';
import type { ObjectBlob } from './blob.ts';
import { Blobs } from './blobs.ts';
import { ObjectsRepository } from './objects.repository.ts';
import { Spool, succeeds, type TemporaryFile } from './spool.ts';
import { orUnavailable } from './storage-check.ts';
import type { Variant } from './variants.ts';

/** Long enough to last from one query or page to the next, and short because a deleted file must not linger. */
const IDLE_MS = 5000;
const MOST_IDLE_BYTES = mebibytes(256);

interface Copy {
  file: TemporaryFile;
  sizeBytes: number;
  users: number;
  expiry?: NodeJS.Timeout;
}

/** Parsers read local files. All who need the same stored bytes at about the same time share one checked copy. */
@Injectable()
export class LocalCopies implements OnApplicationShutdown {
  private readonly copies = new Map<string, Copy>();
  private readonly fetching = new SingleFlight<void>();

  constructor(
    private readonly blobs: Blobs,
    private readonly objects: ObjectsRepository,
    private readonly spool: Spool,
  ) {}

  /** Only read the file, and dispose of it when done. A fetch stops once the signals of all who wait have aborted. */
  ofOriginal(objectId: string, signal?: AbortSignal): Promise<TemporaryFile> {
    const fetch = async (wanted: AbortSignal) =>
      this.spool.claim(objectId) ?? this.download(await this.objects.get(objectId), wanted);
    return this.share(objectId, fetch, signal);
  }

  ofVariant(variant: Variant, signal?: AbortSignal): Promise<TemporaryFile> {
    return this.share(variant.key, (wanted) => this.download(variant, wanted), signal);
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(Array.from(this.copies.values(), async ({ file }) => file[Symbol.asyncDispose]()));
  }

  private async share(
    id: string,
    fetch: (signal: AbortSignal) => Promise<TemporaryFile>,
    signal: AbortSignal | undefined,
  ): Promise<TemporaryFile> {
    for (;;) {
      const copy = this.copies.get(id);
      // A new time keeps the spool's sweep away from the file, and shows that the file is still there.
      if (copy && succeeds(() => utimesSync(copy.file.path, new Date(), new Date())))
        return this.lend(id, copy);
      await this.fetching.run(id, async (wanted) => this.keep(id, await fetch(wanted)), signal);
    }
  }

  private async download(blob: ObjectBlob, signal: AbortSignal): Promise<TemporaryFile> {
    const file = this.spool.reserve();
    try {
      await orUnavailable(
        pipeline(this.blobs.read(blob), createWriteStream(file.path, { mode: 0o600 }), { signal }),
      );
      return file;
    } catch (error) {
      await file[Symbol.asyncDispose]();
      throw error;
    }
  }

  private keep(id: string, file: TemporaryFile): void {
    const copy = { file, sizeBytes: statSync(file.path).size, users: 0 };
    this.copies.set(id, copy);
    this.dropWhenIdle(id, copy, IDLE_MS);
  }

  private lend(id: string, copy: Copy): TemporaryFile {
    copy.users++;
    clearTimeout(copy.expiry);
    const giveBack = () => {
      if (--copy.users === 0) this.dropWhenIdle(id, copy, this.idleBytes > MOST_IDLE_BYTES ? 0 : IDLE_MS);
      return Promise.resolve();
    };
    return { path: copy.file.path, [Symbol.asyncDispose]: giveBack };
  }

  private get idleBytes(): number {
    return this.copies.values().reduce((sum, { users, sizeBytes }) => sum + (users === 0 ? sizeBytes : 0), 0);
  }

  private dropWhenIdle(id: string, copy: Copy, afterMs: number): void {
    copy.expiry = setTimeout(() => {
      if (this.copies.get(id) === copy) this.copies.delete(id);
      inBackground('remove a local copy', Promise.resolve(copy.file[Symbol.asyncDispose]()));
    }, afterMs).unref();
  }
}
