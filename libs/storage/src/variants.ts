import { Injectable } from '@nestjs/common';
import { Database } from '#common';
import { Blobs, type Blob, type ObjectBlob } from './blobs.ts';

export type PictureSize = 'model' | 'thumbnail';
export type VariantName = `${PictureSize}-${number}` | `tables-${string}`;

export interface Variant extends ObjectBlob {
  mimeType: string;
}

type NewVariant = Blob & { name: VariantName; mimeType: string };

/** Files made from an object, such as its thumbnail. They go when it goes. */
@Injectable()
export class Variants {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
  ) {}

  find(objectId: string, name: VariantName): Promise<Variant | undefined> {
    return this.database.first(
      'SELECT object_id, key, sha256, size_bytes, mime_type FROM variants WHERE object_id = $1 AND name = $2',
      [objectId, name],
    );
  }

  async keepPictures(
    objectId: string,
    page: number,
    pictures: Record<PictureSize, { bytes: Uint8Array; mimeType: string }>,
  ): Promise<void> {
    const stored = (['model', 'thumbnail'] as const).map(async (size): Promise<NewVariant> => {
      const { bytes, mimeType } = pictures[size];
      return { ...(await this.blobs.putBytes(bytes)), name: `${size}-${page}`, mimeType };
    });
    await this.record(objectId, await Promise.all(stored));
  }

  async keepTables(objectId: string, readingId: string, path: string): Promise<void> {
    const blob = await this.blobs.putFile(path);
    await this.record(objectId, [
      { ...blob, name: `tables-${readingId}`, mimeType: 'application/vnd.sqlite3' },
    ]);
  }

  /** Bytes that come too late, because the object is gone or another process made them first, are dropped. */
  private async record(objectId: string, variants: NewVariant[]): Promise<void> {
    const recorded = await this.database.rows<{ key: string }>(
      `INSERT INTO variants (object_id, name, mime_type, sha256, size_bytes, key)
       SELECT object.id, made.*
       FROM (SELECT id FROM objects WHERE id = $1 FOR KEY SHARE) object,
            json_to_recordset($2) made (name text, "mimeType" text, sha256 text, "sizeBytes" bigint, key text)
       ON CONFLICT DO NOTHING RETURNING key`,
      [objectId, JSON.stringify(variants)],
    );
    const unused = variants.filter((variant) => !recorded.some(({ key }) => key === variant.key));
    await Promise.all(unused.map((variant) => this.blobs.abandon(variant)));
  }
}
