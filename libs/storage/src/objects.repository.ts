import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { Database, orNotFound, type Sql } from '#common';
import type { Blob, ObjectBlob } from './blob.ts';
import { DerivedUsageEntity, ObjectEntity, VariantEntity } from './storage.entities.ts';

export type NewVariant = Omit<VariantEntity, 'objectId'>;

/** Keeps a statement to a few megabytes. */
const INLINE_PER_STATEMENT = 200;

/** The records of originals and their variants. An object lives for as long as a file has it. */
@Injectable()
export class ObjectsRepository {
  constructor(private readonly database: Database) {}

  async get(objectId: string): Promise<ObjectBlob> {
    const { key, sha256, sizeBytes, inlineBytes } = orNotFound(
      await this.database.table(ObjectEntity).findOneBy({ id: objectId }),
    );
    return { objectId, key, sha256, sizeBytes, inlineBytes };
  }

  /** The ids of those contents that the user has stored, by hash. They stay true only under the user's lock. */
  async find(sql: Sql, userId: string, hashes: string[]): Promise<Map<string, string>> {
    if (hashes.length === 0) return new Map();
    // Each hash is looked up by itself. With `= ANY`, a plan made for the average user reads all of this one's objects.
    const objects = await sql.rows<Pick<ObjectEntity, 'id' | 'sha256'>>(
      `SELECT id, wanted AS sha256 FROM unnest($2::text[]) wanted,
         LATERAL (SELECT id FROM objects WHERE user_id = $1 AND sha256 = wanted AND NOT damaged LIMIT 1) found`,
      [userId, hashes],
    );
    return new Map(objects.map(({ id, sha256 }) => [sha256, id]));
  }

  /**
   * Records stored bytes as the user's object for their content, under the user's lock. They replace those of a
   * damaged object. If the key that comes back is another, the user had the content already.
   */
  record(
    tx: Sql,
    userId: string,
    { key, sha256, sizeBytes }: Blob,
  ): Promise<Pick<ObjectEntity, 'id' | 'key'>> {
    return tx.one(
      `WITH suspect_variants AS (
         DELETE FROM variants WHERE object_id = (SELECT id FROM objects WHERE user_id = $1 AND sha256 = $2 AND damaged)
       )
       INSERT INTO objects AS o (user_id, sha256, size_bytes, key) VALUES ($1, $2, $3, $4)
       ON CONFLICT (user_id, sha256) DO UPDATE SET key = CASE WHEN o.damaged THEN $4 ELSE o.key END, damaged = false
       RETURNING id, key`,
      [userId, sha256, sizeBytes, key],
    );
  }

  /** Records small contents with their bytes, under the user's lock. They replace those of a damaged object. */
  async recordInline(tx: Sql, userId: string, contents: { sha256: string; bytes: Buffer }[]): Promise<void> {
    for (let start = 0; start < contents.length; start += INLINE_PER_STATEMENT) {
      const some = contents.slice(start, start + INLINE_PER_STATEMENT);
      await tx.rows(
        `WITH suspect_variants AS (
           DELETE FROM variants WHERE object_id IN (SELECT id FROM objects WHERE user_id = $1 AND sha256 = ANY ($2) AND damaged)
         )
         INSERT INTO objects AS o (user_id, sha256, size_bytes, inline_bytes)
         SELECT $1, sha256, length(bytes), bytes FROM unnest($2::text[], $3::bytea[]) content (sha256, bytes)
         ON CONFLICT (user_id, sha256) DO UPDATE SET key = NULL, inline_bytes = excluded.inline_bytes, damaged = false
           WHERE o.damaged`,
        [userId, some.map(({ sha256 }) => sha256), some.map(({ bytes }) => bytes)],
      );
    }
  }

  hasAnyUndamaged(): Promise<boolean> {
    return this.database.table(ObjectEntity).existsBy({ damaged: false, key: Not(IsNull()) });
  }

  /** False when the object has been deleted, which explains why its bytes are gone. */
  async markDamaged(objectId: string): Promise<boolean> {
    return (await this.database.table(ObjectEntity).update(objectId, { damaged: true })).affected === 1;
  }

  /** Deletes those that no file has, with their variants and text, under the user's lock. */
  async deleteUnused(tx: Sql, objectIds: string[]): Promise<void> {
    await tx.rows(
      'DELETE FROM objects o WHERE id = ANY ($1) AND NOT EXISTS (SELECT FROM files WHERE object_id = o.id)',
      [objectIds],
    );
  }

  /** For what is kept of an object in PostgreSQL. Its variants are counted by a trigger. */
  async addDerivedBytes(tx: Sql, objectId: string, bytes: number): Promise<void> {
    await tx.table(ObjectEntity).increment({ id: objectId }, 'derivedBytes', bytes);
  }

  async derivedBytesOf(userId: string): Promise<number> {
    return (await this.database.table(DerivedUsageEntity).findOneBy({ userId }))?.bytes ?? 0;
  }

  findVariant(objectId: string, name: string): Promise<VariantEntity | null> {
    return this.database.table(VariantEntity).findOneBy({ objectId, name });
  }

  /** Gives the keys that it recorded. It skips all if the object is gone, and any that another process made first. */
  async recordVariants(objectId: string, variants: NewVariant[]): Promise<string[]> {
    const recorded = await this.database.rows<Pick<VariantEntity, 'key'>>(
      `INSERT INTO variants (object_id, name, mime_type, sha256, size_bytes, key)
       SELECT object.id, made.*
       FROM (SELECT id FROM objects WHERE id = $1 FOR KEY SHARE) object,
            json_to_recordset($2) made (name text, "mimeType" text, sha256 text, "sizeBytes" bigint, key text)
       ON CONFLICT DO NOTHING RETURNING key`,
      [objectId, JSON.stringify(variants)],
    );
    return recorded.map(({ key }) => key);
  }
}
