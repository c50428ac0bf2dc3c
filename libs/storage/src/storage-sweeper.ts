import { Injectable } from '@nestjs/common';
import { StorageDriver } from './drivers/storage-driver.ts';
import { KeysRepository } from './keys.repository.ts';

const REMOVALS_AT_ONCE = 32;

/** Deletes the bytes of doomed keys from storage. Any number of processes may run it at once. */
@Injectable()
export class StorageSweeper {
  private removal: Promise<void> | undefined;

  constructor(
    private readonly driver: StorageDriver,
    private readonly keys: KeysRepository,
  ) {}

  /** Joins the removal that is under way, so that many discards do not each work through the same backlog. */
  removeDoomed(): Promise<void> {
    return (this.removal ??= this.removeUntilNoneIsLeft().finally(() => (this.removal = undefined)));
  }

  /** Dooms the bytes that a process stored this long ago and never recorded. Gives their number. */
  doomAbandoned(seconds: number): Promise<number> {
    return this.keys.doomAbandoned(seconds);
  }

  /** A key is forgotten only once its bytes are gone. One that storage refuses waits for the next call. */
  private async removeUntilNoneIsLeft(): Promise<void> {
    const refused: string[] = [];
    for (;;) {
      const keys = await this.keys.doomed(REMOVALS_AT_ONCE, refused);
      if (keys.length === 0) return;
      const outcomes = await Promise.allSettled(keys.map((key) => this.driver.remove(key)));
      const removed = keys.filter((_, index) => outcomes[index]?.status === 'fulfilled');
      if (removed.length === 0) throw (outcomes[0] as PromiseRejectedResult).reason;
      refused.push(...keys.filter((key) => !removed.includes(key)));
      await this.keys.forgetDoomed(removed);
    }
  }
}
