import { Injectable } from '@nestjs/common';
import { Database, Problem, type Sql } from '#common';
import type { Blob, ObjectBlob } from './blobs.ts';

/** The originals: one per user and content. Attachment rows are their reference count. */
@Injectable()
export class Objects {
  constructor(private readonly database: Database) {}

  async get(objectId: string | null): Promise<ObjectBlob> {
    const object = await this.database.first<ObjectBlob>(
      'SELECT id AS object_id, key, sha256, size_bytes FROM objects WHERE id = $1',
      [objectId],
    );
    if (!object) throw new Problem('not_found');
    return object;
  }

  /** The ids of those contents that the user has stored, by hash. They stay true only under the user's lock. */
  async find(sql: Sql, userId: string, hashes: string[]): Promise<Map<string, string>> {
    if (hashes.length === 0) return new Map();
    // One look for each hash. With `= ANY`, a plan made for the average user reads all of this one's objects.
    const objects = await sql.rows<{ id: string; sha256: string }>(
      `SELECT id, wanted AS sha256 FROM unnest($2::text[]) wanted,
         LATERAL (SELECT id FROM objects WHERE user_id = $1 AND sha256 = wanted AND NOT damaged LIMIT 1) found`,
      [userId, hashes],
    );
    return new Map(objects.map(({ id, sha256 }) => [sha256, id]));
  }

  /**
   * Records stored bytes as the user's object for their content, under the user's lock. They replace those of a
   * damaged one. Gives the object's key too: where it is another, the user had the content already.
   */
  record(tx: Sql, userId: string, { key, sha256, sizeBytes }: Blob): Promise<{ id: string; key: string }> {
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

  /** Deletes those that no row uses, with their variants and text, under the user's lock. Their keys are doomed. */
  async deleteUnused(tx: Sql, objectIds: (string | null)[]): Promise<void> {
    await tx.rows(
      'DELETE FROM objects o WHERE id = ANY ($1) AND NOT EXISTS (SELECT FROM attachments WHERE object_id = o.id)',
      [objectIds],
    );
  }
}
