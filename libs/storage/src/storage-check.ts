import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, log, Problem } from '#common';
import { StorageDriver } from './drivers/storage-driver.ts';
import { ObjectsRepository } from './objects.repository.ts';

export function orUnavailable<Result>(work: Promise<Result>): Promise<Result> {
  return work.catch((cause: unknown) => {
    throw cause instanceof Problem ? cause : new Problem('storage_unavailable', { cause });
  });
}

/**
 * Checks that storage answers, and that it is the one which holds this database's files. With a wrong folder or
 * bucket, every file would otherwise pass for lost, new files would go astray, and deletions would delete nothing.
 */
@Injectable()
export class StorageCheck implements OnModuleInit {
  private isPrepared = false;
  private isRightStorage = false;
  private hasComplained = false;

  constructor(
    private readonly driver: StorageDriver,
    private readonly database: Database,
    private readonly objects: ObjectsRepository,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.run().catch((error: unknown) => log.warn({ error }, 'cannot use storage'));
  }

  /** Throws `storage_unavailable`. */
  async run(): Promise<void> {
    await orUnavailable(this.driver.prepare());
    this.isRightStorage ||= await orUnavailable(this.holdsOurFiles());
    if (!this.isRightStorage) throw this.wrongStorage();
    this.isPrepared = true;
  }

  /** Runs the check only if it has not passed since the last failure. */
  async require(): Promise<void> {
    if (!this.isPrepared) await this.run();
  }

  /** Storage may come back without its bucket. */
  noteFailure(): void {
    this.isPrepared = false;
  }

  private async holdsOurFiles(): Promise<boolean> {
    // Storage is listed twice, because another process may store the very first file in between.
    return (await this.hasAnyKey()) || !(await this.objects.hasAnyUndamaged()) || this.hasAnyKey();
  }

  private async hasAnyKey(): Promise<boolean> {
    for await (const _key of this.driver.list(this.database.installationId)) return true;
    return false;
  }

  private wrongStorage(): Problem {
    const detail = 'Storage holds none of the files that the database names. Check STORAGE_DIR or S3_BUCKET.';
    if (!this.hasComplained) log.error(detail);
    this.hasComplained = true;
    return new Problem('storage_unavailable', { detail });
  }
}
