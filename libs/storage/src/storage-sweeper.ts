import { Injectable } from '@nestjs/common';
import { Database } from '#common';
import { StorageDriver } from './drivers/storage-driver.ts';

const REMOVALS_AT_ONCE = 32;
const KEYS_PER_LOOKUP = 500;

/** Removes from storage the bytes that no row names. Any number of processes may run it at once. */
@Injectable()
export class StorageSweeper {
  private removal: Promise<void> | undefined;

  constructor(
    private readonly driver: StorageDriver,
    private readonly database: Database,
  ) {}

  /** Joins the removal that is under way, so that many discards do not each work through the same backlog. */
  removeDoomed(): Promise<void> {
    return (this.removal ??= this.removeUntilNoneIsLeft().finally(() => (this.removal = undefined)));
  }

  /** A key is forgotten only once its bytes are gone. One that storage refuses waits for the next call, alone. */
  private async removeUntilNoneIsLeft(): Promise<void> {
    const refused: string[] = [];
    for (;;) {
      const doomed = await this.database.rows<{ key: string }>(
        'SELECT key FROM doomed_keys WHERE key <> ALL ($1) LIMIT $2',
        [refused, REMOVALS_AT_ONCE],
      );
      if (doomed.length === 0) return;
      const keys = doomed.map(({ key }) => key);
      const outcomes = await Promise.allSettled(keys.map((key) => this.driver.remove(key)));
      const removed = keys.filter((_, index) => outcomes[index]?.status === 'fulfilled');
      if (removed.length === 0) throw (outcomes[0] as PromiseRejectedResult).reason;
      refused.push(...keys.filter((key) => !removed.includes(key)));
      await this.database.rows('DELETE FROM doomed_keys WHERE key = ANY ($1)', [removed]);
    }
  }

  /** Finds what a process stored and, because it died, never recorded. Younger bytes may be about to be. */
  async doomOrphans(olderThanMs: number): Promise<void> {
    let keys: string[] = [];
    for await (const { key, modifiedAt } of this.driver.list(this.database.installationId)) {
      if (Date.now() - modifiedAt.getTime() > olderThanMs) keys.push(key);
      if (keys.length < KEYS_PER_LOOKUP) continue;
      await this.doomUnnamed(keys);
      keys = [];
    }
    await this.doomUnnamed(keys);
  }

  private async doomUnnamed(keys: string[]): Promise<void> {
    await this.database.rows(
      `INSERT INTO doomed_keys
       SELECT stored FROM unnest($1::text[]) stored
       WHERE NOT EXISTS (SELECT FROM objects WHERE key = stored) AND NOT EXISTS (SELECT FROM variants WHERE key = stored)
       ON CONFLICT DO NOTHING`,
      [keys],
    );
  }
}
