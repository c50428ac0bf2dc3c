import { Injectable } from '@nestjs/common';
import { Any, Not } from 'typeorm';
import { Database } from '#common';
import { DoomedKeyEntity, UnrecordedKeyEntity } from './storage.entities.ts';

/**
 * Bytes are deleted only under a key that this database has itself written down. A key that it does not know may be
 * another database's: a restored copy shares its storage with the original that it was made from.
 */
@Injectable()
export class KeysRepository {
  constructor(private readonly database: Database) {}

  /** Call this before writing the bytes, so that they are found if this process dies before it records them. */
  async noteUnrecorded(keys: string[]): Promise<void> {
    await this.database.rows(
      `INSERT INTO unrecorded_keys (key, table_oid) SELECT unnest($1::text[]), 'unrecorded_keys'::regclass::oid`,
      [keys],
    );
  }

  async forgetUnrecorded(key: string): Promise<void> {
    await this.database.table(UnrecordedKeyEntity).delete({ key });
  }

  /**
   * Dooms the keys that have stayed unrecorded this long, and gives their number. Keys that came with a restored dump
   * are only forgotten, as the original database may have recorded them since.
   */
  async doomAbandoned(seconds: number): Promise<number> {
    const doomed = await this.database.rows(
      `WITH abandoned AS (
         DELETE FROM unrecorded_keys WHERE created_at < now() - make_interval(secs => $1)
         RETURNING key, table_oid = tableoid::bigint AS is_ours
       )
       INSERT INTO doomed_keys SELECT key FROM abandoned WHERE is_ours ON CONFLICT DO NOTHING RETURNING key`,
      [seconds],
    );
    return doomed.length;
  }

  async doomed(most: number, except: string[]): Promise<string[]> {
    const doomed = await this.database
      .table(DoomedKeyEntity)
      .find({ where: { key: Not(Any(except)) }, take: most });
    return doomed.map(({ key }) => key);
  }

  async forgetDoomed(keys: string[]): Promise<void> {
    await this.database.table(DoomedKeyEntity).delete({ key: Any(keys) });
  }
}
