import { Injectable } from '@nestjs/common';
import { SingleFlight } from '#common';
import { StorageDriver } from './drivers/storage-driver.ts';
import { KeysRepository } from './keys.repository.ts';
import { StorageCheck } from './storage-check.ts';

const REMOVALS_AT_ONCE = 32;

/** Deletes the bytes of doomed keys from storage. Any number of processes may run it at once. */
@Injectable()
export class StorageSweeper {
  private readonly removal = new SingleFlight<void>();

  constructor(
    private readonly driver: StorageDriver,
    private readonly storageCheck: StorageCheck,
    private readonly keys: KeysRepository,
  ) {}

  /** Joins the removal that is running, so that many discards do not each work through the same backlog. */
  removeDoomed(): Promise<void> {
    return this.removal.run('all', () => this.removeAll());
  }

  /** Dooms the bytes that a process stored this long ago and never recorded. Gives their number. */
  doomAbandoned(seconds: number): Promise<number> {
    return this.keys.doomAbandoned(seconds);
  }

  /** A key is forgotten only once its bytes are gone. One that storage refuses holds up no other, and fails the call. */
  private async removeAll(): Promise<void> {
    const refusals = new Map<string, unknown>();
    for (;;) {
      const keys = await this.keys.doomed(REMOVALS_AT_ONCE, [...refusals.keys()]);
      if (keys.length === 0) break;
      await this.storageCheck.require();
      await Promise.all(
        keys.map((key) => this.driver.remove(key).catch((error: unknown) => refusals.set(key, error))),
      );
      const removed = keys.filter((key) => !refusals.has(key));
      // Storage may be away, and the next check then ends the loop.
      if (removed.length === 0) this.storageCheck.noteFailure();
      await this.keys.forgetDoomed(removed);
    }
    if (refusals.size > 0) throw refusals.values().next().value;
  }
}
