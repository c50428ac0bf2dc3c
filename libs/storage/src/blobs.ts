import { createHash, hash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database, isProblem, log, Problem, SingleFlight } from '#common';
import type { Blob, Digest, ObjectBlob } from './blob.ts';
import { StorageDriver, type ByteRange } from './drivers/storage-driver.ts';
import { KeysRepository } from './keys.repository.ts';
import { ObjectsRepository } from './objects.repository.ts';
import { orUnavailable, StorageCheck } from './storage-check.ts';

/** Up to this size, holding a download in memory costs less than a separate check. */
const SMALL_BYTES = 2 ** 20;

/** Moves bytes in and out of storage. Throws `storage_unavailable` or `resource_missing`. */
@Injectable()
export class Blobs {
  /** For each key, the fingerprint that its bytes had when this process last knew them to be right. */
  private readonly goodFingerprints = new LRUCache<string, string>({ max: 10_000 });
  private readonly checking = new SingleFlight<void>();

  constructor(
    private readonly driver: StorageDriver,
    private readonly storageCheck: StorageCheck,
    private readonly database: Database,
    private readonly objects: ObjectsRepository,
    private readonly keys: KeysRepository,
  ) {}

  putBytes(bytes: Uint8Array): Promise<Blob> {
    return this.put({ sha256: hash('sha256', bytes), sizeBytes: bytes.length }, () => Readable.from([bytes]));
  }

  async putFile(path: string, known?: Digest): Promise<Blob> {
    const digest = known ?? (await digestOf(createReadStream(path)));
    return this.put(digest, () =>
      createReadStream(path, { end: digest.sizeBytes - 1, highWaterMark: 2 ** 18 }),
    );
  }

  /** All the bytes. The last piece comes only once their hash is right, so wrong bytes never end as a success. */
  async *read(blob: ObjectBlob): AsyncGenerator<Buffer, void> {
    const digest = createHash('sha256');
    let sizeBytes = 0;
    let heldBack: Buffer | undefined;
    for await (const piece of this.readRange(blob)) {
      sizeBytes += piece.length;
      if (sizeBytes > blob.sizeBytes) await this.reportDamage(blob);
      digest.update(piece);
      if (heldBack) yield heldBack;
      heldBack = piece;
    }
    if (!heldBack || digest.digest('hex') !== blob.sha256) await this.reportDamage(blob);
    else yield heldBack;
  }

  /**
   * Unchecked, since a range has no hash. Storage hangs up on a reader that pauses for long, as a slow download
   * does, so this goes on over a new connection for as long as each one brings something.
   */
  private async *readRange(blob: ObjectBlob, range?: ByteRange): AsyncGenerator<Buffer, void> {
    const { start, end } = range ?? { start: 0, end: blob.sizeBytes - 1 };
    if (blob.key === null) {
      if (blob.inlineBytes) yield blob.inlineBytes.subarray(start, end + 1);
      return;
    }
    await this.storageCheck.require();
    for (let next = start; next <= end;) {
      const from = next;
      const wanted = from === 0 && !range ? undefined : { start: from, end };
      const stream =
        (await orUnavailable(this.driver.get(blob.key, wanted))) ?? (await this.reportDamage(blob));
      try {
        for await (const piece of stream as AsyncIterable<Buffer>) {
          next += piece.length;
          yield piece;
        }
      } catch (cause) {
        if (next === from) throw new Problem('storage_unavailable', { cause });
        continue;
      }
      if (next <= end) await this.reportDamage(blob);
    }
  }

  bytes(blob: ObjectBlob): Promise<Buffer> {
    return buffer(this.read(blob));
  }

  /** For a download. Missing or altered bytes are refused here, while the answer can still say so. */
  async stream(blob: ObjectBlob, range?: ByteRange): Promise<Readable> {
    const { start, end } = range ?? { start: 0, end: blob.sizeBytes - 1 };
    if (blob.sizeBytes <= SMALL_BYTES)
      return Readable.from((await this.bytes(blob)).subarray(start, end + 1));
    await this.check(blob);
    const isWhole = end - start + 1 === blob.sizeBytes;
    return Readable.from(isWhole ? this.read(blob) : this.readRange(blob, range), { objectMode: false });
  }

  /** Throws unless the bytes are as they were stored. It reads them only if they may have changed. */
  async check(blob: ObjectBlob): Promise<void> {
    if (blob.key === null) return;
    await this.storageCheck.require();
    const fingerprint =
      (await orUnavailable(this.driver.fingerprint(blob.key))) ?? (await this.reportDamage(blob));
    if (this.goodFingerprints.get(blob.key) === fingerprint) return;
    await this.checking.run(blob.key, () => finished(Readable.from(this.read(blob)).resume()));
    this.goodFingerprints.set(blob.key, fingerprint);
  }

  /** An object that is not intact is marked as damaged, so that recording its content again replaces its bytes. */
  async isIntact(objectId: string): Promise<boolean> {
    try {
      await this.check(await this.objects.get(objectId));
      return true;
    } catch (error) {
      if (isProblem(error, 'resource_missing', 'not_found')) return false;
      throw error;
    }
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
    await this.storageCheck.require();
    const key = `${this.database.installationId}/${randomUUID()}`;
    await this.keys.noteUnrecorded([key]);
    try {
      this.goodFingerprints.set(key, await orUnavailable(this.driver.put(key, open, sizeBytes)));
    } catch (error) {
      this.storageCheck.noteFailure();
      throw error;
    }
    return { key, sha256, sizeBytes };
  }

  private async reportDamage({ objectId, key }: ObjectBlob): Promise<never> {
    if (key !== null) this.goodFingerprints.delete(key);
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
