import { createHash, hash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, log, Problem } from '#common';
import { StorageDriver, type ByteRange } from './drivers/storage-driver.ts';
import { Spool, type Digest, type SpooledFile } from './spool.ts';

/** Stored bytes, and what they were when they were stored. */
export interface Blob extends Digest {
  key: string;
}

/** The bytes of an object, or of one of its variants. */
export interface ObjectBlob extends Blob {
  objectId: string;
}

function orUnavailable<Result>(work: Promise<Result>): Promise<Result> {
  return work.catch((cause: unknown) => {
    throw new Problem('storage_unavailable', { cause });
  });
}

/** Moves bytes in and out of storage. Throws `storage_unavailable` or `resource_missing`. */
@Injectable()
export class Blobs implements OnModuleInit {
  private prepared = false;

  constructor(
    private readonly driver: StorageDriver,
    private readonly database: Database,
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
    return (await orUnavailable(this.driver.get(blob.key, range))) ?? this.reportDamage(blob);
  }

  async bytes(blob: ObjectBlob): Promise<Buffer> {
    const bytes = await orUnavailable(buffer(await this.stream(blob)));
    return hash('sha256', bytes) === blob.sha256 ? bytes : this.reportDamage(blob);
  }

  async check(blob: ObjectBlob): Promise<void> {
    const { sha256 } = await orUnavailable(digestOf(await this.stream(blob)));
    if (sha256 !== blob.sha256) await this.reportDamage(blob);
  }

  async localCopy(blob: ObjectBlob): Promise<SpooledFile> {
    const copy = await orUnavailable(this.spool.write(await this.stream(blob)));
    if (copy.sha256 === blob.sha256) return copy;
    await copy[Symbol.asyncDispose]();
    return this.reportDamage(blob);
  }

  /** For bytes that no row came to name. If this fails too, the sweep finds them. */
  async abandon({ key }: Blob): Promise<void> {
    await this.driver
      .remove(key)
      .catch((error: unknown) => log.warn({ error }, 'could not remove unused bytes'));
  }

  /** Keys are random, so a late deletion can never hit a new upload of the same content. */
  private async put({ sha256, sizeBytes }: Digest, open: () => Readable): Promise<Blob> {
    if (!this.prepared) await this.checkStorage();
    const key = `${this.database.installationId}/${randomUUID()}`;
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
    const damaged = await this.database.first(
      'UPDATE objects SET damaged = true WHERE id = $1 RETURNING id',
      [objectId],
    );
    if (damaged) log.error({ objectId }, 'stored bytes are absent or altered');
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
