import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, type BucketItem, type ClientOptions } from 'minio';
import { StorageDriver, type ByteRange } from './storage-driver.ts';

/** How long the server may stay silent before it answers. */
const ANSWER_PATIENCE_MS = 8000;
/** This is longer, because a download also pauses when the browser at its far end does. */
const BODY_PATIENCE_MS = 60_000;
/** S3 asks for these to be tried again, and may close a kept connection just as it is used. */
const PASSING_FAULTS: unknown[] = [429, 500, 502, 503, 504, 'ECONNRESET', 'EPIPE'];
const RETRY_PAUSES_MS = [20, 200];
/** S3 answers success for deleting what is not there, but Google Cloud Storage answers 404. */
const ABSENT: unknown[] = ['NoSuchKey', 'NotFound'];

const codeOf = (error: unknown): unknown => (error as { code?: unknown }).code;

export class S3Driver extends StorageDriver {
  private readonly client: Client;
  private readonly protocol: typeof http | typeof https;
  private readonly bucket: string;

  constructor(endpoint: string, bucket: string, access: Omit<ClientOptions, 'endPoint'>) {
    super();
    const url = new URL(endpoint);
    const useSSL = url.protocol === 'https:';
    this.bucket = bucket;
    this.protocol = useSSL ? https : http;
    this.client = new Client({
      ...access,
      endPoint: url.hostname,
      port: Number(url.port),
      useSSL,
      transport: { request: this.request.bind(this) as typeof http.request },
    });
  }

  async prepare(): Promise<void> {
    if (await this.client.bucketExists(this.bucket)) return;
    await this.client.makeBucket(this.bucket).catch((error: unknown) => {
      if (codeOf(error) !== 'BucketAlreadyOwnedByYou') throw error;
    });
  }

  /** A streamed PUT to a signed address. The client's own `putObject` would buffer and hash the body again. */
  async put(key: string, open: () => Readable, sizeBytes: number): Promise<string> {
    const address = await this.client.presignedPutObject(this.bucket, key, 900);
    for (const pauseMs of RETRY_PAUSES_MS) {
      try {
        return await this.send(address, open(), sizeBytes);
      } catch (error) {
        if (!PASSING_FAULTS.includes(codeOf(error))) throw error;
      }
      await sleep(pauseMs);
    }
    return this.send(address, open(), sizeBytes);
  }

  get(key: string, range?: ByteRange): Promise<Readable | null> {
    const stream = range
      ? this.client.getPartialObject(this.bucket, key, range.start, range.end - range.start + 1)
      : this.client.getObject(this.bucket, key);
    return stream.catch(nullIfAbsent);
  }

  fingerprint(key: string): Promise<string | null> {
    return this.client.statObject(this.bucket, key).then(({ etag }) => etag, nullIfAbsent);
  }

  async remove(key: string): Promise<void> {
    await this.client.removeObject(this.bucket, key).catch(nullIfAbsent);
  }

  async *list(folder: string): AsyncIterable<{ key: string; modifiedAt: Date }> {
    for await (const item of this.client.listObjectsV2(
      this.bucket,
      `${folder}/`,
      true,
    ) as AsyncIterable<BucketItem>) {
      if (item.name !== undefined) yield { key: item.name, modifiedAt: item.lastModified };
    }
  }

  locate(key: string): string {
    return `s3://${this.bucket}/${key}`;
  }

  private async send(address: string, body: Readable, sizeBytes: number): Promise<string> {
    const request = withPatience(
      this.protocol.request(address, { method: 'PUT', headers: { 'content-length': sizeBytes } }),
    );
    const answered = once(request, 'response') as Promise<[http.IncomingMessage]>;
    const [[response]] = await Promise.all([answered, pipeline(body, request)]);
    response.resume();
    if (response.statusCode !== 200)
      throw Object.assign(new Error('PUT refused'), { code: response.statusCode });
    return response.headers.etag?.replaceAll('"', '') ?? '';
  }

  private request(options: http.RequestOptions, onResponse: (response: http.IncomingMessage) => void) {
    return withPatience(this.protocol.request(options, onResponse));
  }
}

function nullIfAbsent(error: unknown): null {
  if (ABSENT.includes(codeOf(error))) return null;
  throw error;
}

function withPatience(request: http.ClientRequest): http.ClientRequest {
  request.setTimeout(ANSWER_PATIENCE_MS, () => {
    request.destroy(Object.assign(new Error('Storage is silent'), { code: 'ETIMEDOUT' }));
  });
  return request.once('response', () => request.setTimeout(BODY_PATIENCE_MS));
}
