import { createHash, hash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database, log, Problem, SingleFlight } from '#common';
import type { Blob, Digest, ObjectBlob } from './blob.ts';
import { StorageDriver, type ByteRange } from './drivers/storage-driver.ts';
import { KeysRepository } from './keys.repository.ts';
import { ObjectsRepository } from './objects.repository.ts';
import { Spool, type SpooledFile } from './spool.ts';

function orUnavailable<Result>(work: Promise<Result>): Promise<Result> {
  return work.catch((cause: unknown) => {
    throw new Problem('storage_unavailable', { cause });
  });
}

/** Moves bytes in and out of storage. Throws `storage_unavailable` or `resource_missing`. */
@Injectable()
export class Blobs implements OnModuleInit {
  private prepared = false;
  private readonly checkedFingerprints = new LRUCache<string, string>({ max: 10_000 });
  private readonly hashing = new SingleFlight<Digest>();

  constructor(
    private readonly driver: StorageDriver,
    private readonly database: Database,
    private readonly objects: ObjectsRepository,
    private readonly keys: KeysRepository,
    private readonly spool: Spool,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.checkStorage().catch((error: unknown) => log.warn({ error }, 'cannot reach storage'));
  }

  async checkStorage(): Promise<void> {
    await orUnavailable(this.driver.prepare());
    this.prepared = true;
  }

  putBytes(bytes: Uint8Array): Promise<Blob> {
    return this.put({ sha256: hash('sha256', bytes), sizeBytes: bytes.length }, () => Readable.from([bytes]));
  }

  async putFile(path: string, known?: Digest): Promise<Blob> {
    const digest = known ?? (await digestOf(createReadStream(path)));
    return this.put(digest, () =>
      createReadStream(path, { end: digest.sizeBytes - 1, highWaterMark: 2 ** 18 }),
    );
  }

  /** Unchecked, as a range cannot be hashed. What goes to a model comes from `bytes` or `localCopy`. */
  async stream(blob: ObjectBlob, range?: ByteRange): Promise<Readable> {
    if (blob.key === null)
      return Readable.from([blob.inlineBytes?.subarray(range?.start, range && range.end + 1)], {
        objectMode: false,
      });
    return (await orUnavailable(this.driver.get(blob.key, range))) ?? this.reportDamage(blob);
  }

  async bytes(blob: ObjectBlob): Promise<Buffer> {
    const bytes = await orUnavailable(buffer(await this.stream(blob)));
    return hash('sha256', bytes) === blob.sha256 ? bytes : this.reportDamage(blob);
  }

  /** Throws unless the bytes are as they were stored. It reads them only if they have changed since it last did. */
  async check(blob: ObjectBlob): Promise<void> {
    if (blob.key === null) return void (await this.bytes(blob));
    const fingerprint =
      (await orUnavailable(this.driver.fingerprint(blob.key))) ?? (await this.reportDamage(blob));
    if (this.checkedFingerprints.get(blob.key) === fingerprint) return;
    const { sha256 } = await this.hashing.run(blob.key, async () =>
      orUnavailable(digestOf(await this.stream(blob))),
    );
    if (sha256 !== blob.sha256) await this.reportDamage(blob);
    this.checkedFingerprints.set(blob.key, fingerprint);
  }

  async localCopy(blob: ObjectBlob, signal?: AbortSignal): Promise<SpooledFile> {
    signal?.throwIfAborted();
    const copy = await orUnavailable(this.spool.write(await this.stream(blob)));
    if (copy.sha256 === blob.sha256) return copy;
    await copy[Symbol.asyncDispose]();
    return this.reportDamage(blob);
  }

  /** For bytes that were not recorded after all. If this fails too, the sweep finds them. */
  async abandon({ key }: Blob): Promise<void> {
    await this.driver
      .remove(key)
      .then(() => this.keys.forgetUnrecorded(key))
      .catch((error: unknown) => log.warn({ error }, 'could not remove unused bytes'));
  }

  /** Keys are random, so a late deletion can never hit a new upload of the same content. */
  private async put({ sha256, sizeBytes }: Digest, open: () => Readable): Promise<Blob> {
    if (!this.prepared) await this.checkStorage();
    const key = `${this.database.installationId}/${randomUUID()}`;
    await this.keys.noteUnrecorded([key]);
    try {
      await orUnavailable(this.driver.put(key, open, sizeBytes));
    } catch (error) {
      // Storage may come back without the bucket.
      this.prepared = false;
      throw error;
    }
    return { key, sha256, sizeBytes };
  }

  private async reportDamage({ objectId }: ObjectBlob): Promise<never> {
    if (await this.objects.markDamaged(objectId))
      log.error({ objectId }, 'stored bytes are absent or altered');
    throw new Problem('resource_missing');
  }
}

async function digestOf(bytes: AsyncIterable<Buffer>): Promise<Digest> {
  const digest = createHash('sha256');
  let sizeBytes = 0;
  for await (const chunk of bytes) {
    digest.update(chunk);
    sizeBytes += chunk.length;
  }
  return { sha256: digest.digest('hex'), sizeBytes };
}
