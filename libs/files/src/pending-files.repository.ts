import { Injectable } from '@nestjs/common';
import { columnsOf, Database, type QueuedFile, type Sql, type Stage } from '#common';
import type { Format, Kind } from '#extraction';
import { FileEntity, type Failure } from './file.entity.ts';

/** A pending file that a worker has begun to process. */
export interface TakenFile extends Pick<FileEntity, 'id' | 'userId' | 'encoding' | 'encodingGuessed'> {
  objectId: string;
  kind: Kind;
  format: Format;
  /** This attempt included. */
  attempts: number;
  waitedSeconds: number;
  /** The user's model, or null for the default. */
  model: string | null;
}

export type Outcome = { extractionId: string } | { error: Failure; detail?: string | undefined };
export type SettledFile = Pick<FileEntity, 'id' | 'error'>;

const TAKEN_COLUMNS = columnsOf<FileEntity>('f', [
  'id',
  'userId',
  'objectId',
  'kind',
  'format',
  'encoding',
  'encodingGuessed',
  'attempts',
]);
const QUEUED_COLUMNS = `id AS "fileId", stage, (SELECT id FROM attachments WHERE file_id = f.id LIMIT 1) AS "attachmentId"`;

/**
 * Takes files from `pending` to `ready` or `failed`. Every change by a worker applies only while the file is still
 * pending, so a worker that comes late finds nothing to change.
 */
@Injectable()
export class PendingFilesRepository {
  constructor(private readonly database: Database) {}

  /** Counts the attempt before any parsing, so that a file which kills its worker cannot loop. */
  take(id: string, stage: Stage): Promise<TakenFile | undefined> {
    return this.database.first(
      `UPDATE files f SET attempts = attempts + 1, taken_at = now() WHERE id = $1 AND status = 'pending' AND stage = $2
       RETURNING ${TAKEN_COLUMNS}, extract(epoch FROM now() - queued_at)::float8 AS "waitedSeconds",
                 (SELECT model FROM users WHERE id = f.user_id)`,
      [id, stage],
    );
  }

  /** Puts the file back to wait for another attempt. Its deadline does not run while it waits. */
  async release(id: string, { counted }: { counted: boolean }): Promise<void> {
    const attempts = () => (counted ? 'attempts' : 'attempts - 1');
    await this.database.table(FileEntity).update({ id, status: 'pending' }, { attempts, takenAt: null });
  }

  /** Starts the file's deadline anew. False if it is no longer pending. In a transaction, it then stays pending. */
  async noteProgress(id: string, sql: Sql = this.database): Promise<boolean> {
    const { affected } = await sql
      .table(FileEntity)
      .update({ id, status: 'pending' }, { takenAt: () => 'clock_timestamp()' });
    return affected === 1;
  }

  /** Gives the file as it now waits in a slower queue, or nothing if it is no longer pending. */
  moveTo(stage: Exclude<Stage, 'extract'>, id: string): Promise<QueuedFile[]> {
    return this.database.rows(
      `UPDATE files f SET stage = $2, attempts = 0, taken_at = NULL, queued_at = now()
       WHERE id = $1 AND status = 'pending' AND stage = 'extract'
       RETURNING ${QUEUED_COLUMNS},
                 (SELECT count(*) FROM files WHERE user_id = f.user_id AND status = 'pending' AND seq <= f.seq) AS priority`,
      [id, stage],
    );
  }

  /** Gives nothing when the file was settled or deleted meanwhile. */
  settle(id: string, outcome: Outcome): Promise<SettledFile[]> {
    const values =
      'error' in outcome
        ? ['failed', outcome.error, null, outcome.detail ?? null]
        : ['ready', null, outcome.extractionId, null];
    return this.database.rows(
      `UPDATE files SET changes = changes + 1, status = $2, error = $3, extraction_id = $4, error_detail = $5
       WHERE id = $1 AND status = 'pending' RETURNING id, error`,
      [id, ...values],
    );
  }

  /**
   * Fails the files that a worker took too long ago, or that have waited that long with no worker alive. A null user
   * stands for all users. Time in which PostgreSQL was down does not count.
   */
  failOverdue(userId: string | null, seconds: number): Promise<SettledFile[]> {
    return this.database.rows(
      `UPDATE files SET changes = changes + 1, status = 'failed', error = 'timeout' WHERE status = 'pending' AND id IN (
         SELECT id FROM files
         WHERE status = 'pending' AND ($1::uuid IS NULL OR user_id = $1)
           AND coalesce(taken_at, greatest(queued_at, (SELECT worker_seen_at FROM installation)))
               < now() - make_interval(secs => $2)
           AND pg_postmaster_start_time() < now() - make_interval(secs => $2)
         FOR NO KEY UPDATE SKIP LOCKED
       ) RETURNING id, error`,
      [userId, seconds],
    );
  }

  /** Makes a failed file pending again, at the stage at which it failed. */
  async retry(tx: Sql, id: string): Promise<void> {
    await tx.table(FileEntity).update(
      { id, status: 'failed' },
      {
        status: 'pending',
        error: null,
        errorDetail: null,
        attempts: 0,
        takenAt: null,
        queuedAt: () => 'now()',
        changes: () => 'changes + 1',
      },
    );
  }

  async failureOf(id: string): Promise<Failure | undefined> {
    const file = await this.database.first<SettledFile>('SELECT id, error FROM files WHERE id = $1', [id]);
    return file?.error ?? undefined;
  }

  /** Whether a worker is extracting another file of this file's user. */
  async isUserBeingServed(id: string): Promise<boolean> {
    const others = await this.database.rows(
      `SELECT FROM files
       WHERE user_id = (SELECT user_id FROM files WHERE id = $1) AND id <> $1
         AND status = 'pending' AND stage = 'extract' AND taken_at IS NOT NULL`,
      [id],
    );
    return others.length > 0;
  }

  /** Each of these should have a job. */
  olderThan(seconds: number): Promise<QueuedFile[]> {
    return this.database.rows(
      `SELECT ${QUEUED_COLUMNS}, row_number() OVER (PARTITION BY user_id ORDER BY seq) AS priority
       FROM files f WHERE status = 'pending' AND queued_at < now() - make_interval(secs => $1)`,
      [seconds],
    );
  }

  /** For each stage, the longest time that a file has been waiting for a worker. */
  longestWaits(): Promise<{ stage: Stage; seconds: number }[]> {
    return this.database.rows(
      `SELECT stage, extract(epoch FROM now() - min(queued_at))::float8 AS seconds
       FROM files WHERE status = 'pending' AND taken_at IS NULL GROUP BY stage`,
    );
  }
}
