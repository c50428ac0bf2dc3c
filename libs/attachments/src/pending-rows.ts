import { Injectable } from '@nestjs/common';
import { Database, InjectSettings } from '#common';
import { Publisher } from '#events';
import type { Format, Kind } from '#extraction';
import type { QueuedRow, RowJob, RowJobName } from '#jobs';
import { Metrics } from '#metrics';
import type { Settings } from '#settings';
import { ROW_STATE, rowEvent, type Failure, type RowState } from './attachment.ts';

/** A pending row in a worker's hands. */
export interface TakenRow extends RowJob {
  conversationId: string;
  objectId: string;
  kind: Kind;
  format: Format;
  encoding: string | null;
  /** This one included. */
  attempts: number;
  waitedSeconds: number;
  /** The user's model, or null for the default. */
  model: string | null;
}

/** Every change by a worker is under this condition, so a late one finds nothing to change. */
const STILL_PENDING = `id = $1 AND generation = $2 AND status = 'pending'`;

/** The way of a row from `pending` to `ready` or `failed`. */
@Injectable()
export class PendingRows {
  constructor(
    private readonly database: Database,
    private readonly publisher: Publisher,
    private readonly metrics: Metrics,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  /** Counts the attempt before any parsing, so that a file which kills its worker cannot loop. */
  take({ attachmentId, generation }: RowJob, stage: RowJobName): Promise<TakenRow | undefined> {
    return this.database.first(
      `UPDATE attachments a SET attempts = attempts + 1, taken_at = now() WHERE ${STILL_PENDING} AND stage = $3
       RETURNING id AS attachment_id, generation, conversation_id, object_id, kind, format, encoding, attempts,
                 extract(epoch FROM now() - queued_at)::float8 AS waited_seconds,
                 (SELECT model FROM users WHERE id = a.user_id)`,
      [attachmentId, generation, stage],
    );
  }

  /** Puts the row back to wait for another attempt, during which its deadline does not run. */
  async release({ attachmentId, generation }: RowJob, { counted }: { counted: boolean }): Promise<void> {
    await this.database.rows(
      `UPDATE attachments SET attempts = attempts - $3, taken_at = NULL WHERE ${STILL_PENDING}`,
      [attachmentId, generation, counted ? 0 : 1],
    );
  }

  /** Passes the row on to the slow queue. */
  handOver({ attachmentId, generation }: RowJob): Promise<QueuedRow[]> {
    return this.database.rows(
      `UPDATE attachments a SET stage = 'stand-in', attempts = 0, taken_at = NULL, queued_at = now()
       WHERE ${STILL_PENDING} AND stage = 'extract'
       RETURNING id, generation, stage,
                 (SELECT count(*) FROM attachments WHERE user_id = a.user_id AND status = 'pending' AND seq <= a.seq)
                   AS place`,
      [attachmentId, generation],
    );
  }

  /** False when the row was settled, discarded or started again meanwhile. */
  settle(
    { attachmentId, generation }: RowJob,
    outcome: { readingId: string } | { error: Failure },
  ): Promise<boolean> {
    const values = 'error' in outcome ? ['failed', outcome.error, null] : ['ready', null, outcome.readingId];
    return this.settleRows(`status = $3, error = $4, reading_id = $5 WHERE ${STILL_PENDING}`, [
      attachmentId,
      generation,
      ...values,
    ]);
  }

  /**
   * Fails the rows that a worker took too long ago, or that no live worker could take. Null stands for all users.
   * Time in which PostgreSQL was down does not count.
   */
  failStale(userId: string | null): Promise<boolean> {
    return this.settleRows(
      `status = 'failed', error = 'timeout' WHERE status = 'pending' AND id IN (
         SELECT id FROM attachments
         WHERE status = 'pending' AND ($1::uuid IS NULL OR user_id = $1)
           AND coalesce(taken_at, greatest(queued_at, (SELECT worker_seen_at FROM installation)))
               < now() - make_interval(secs => $2)
           AND pg_postmaster_start_time() < now() - make_interval(secs => $2)
         FOR NO KEY UPDATE SKIP LOCKED
       )`,
      [userId, this.settings.PROCESSING_DEADLINE_S + this.settings.STALE_MARGIN_S],
    );
  }

  /** Whether another file of this row's user is being extracted. */
  async isUserBeingServed({ attachmentId }: RowJob): Promise<boolean> {
    const others = await this.database.rows(
      `SELECT FROM attachments
       WHERE user_id = (SELECT user_id FROM attachments WHERE id = $1) AND id <> $1
         AND status = 'pending' AND stage = 'extract' AND taken_at IS NOT NULL`,
      [attachmentId],
    );
    return others.length > 0;
  }

  async noteLiveWorker(): Promise<void> {
    await this.database.rows('UPDATE installation SET worker_seen_at = now()');
  }

  /** Each of these should have a job. */
  olderThan(seconds: number): Promise<QueuedRow[]> {
    return this.database.rows(
      `SELECT id, generation, stage, row_number() OVER (PARTITION BY user_id ORDER BY seq) AS place
       FROM attachments WHERE status = 'pending' AND queued_at < now() - make_interval(secs => $1)`,
      [seconds],
    );
  }

  /** For each stage, how long the row that has waited longest for a worker has done so. */
  longestWaits(): Promise<{ stage: RowJobName; seconds: number }[]> {
    return this.database.rows(
      `SELECT stage, extract(epoch FROM now() - min(queued_at))::float8 AS seconds
       FROM attachments WHERE status = 'pending' AND taken_at IS NULL GROUP BY stage`,
    );
  }

  private async settleRows(assignments: string, values: unknown[]): Promise<boolean> {
    const settled = await this.database.rows<RowState & { error: Failure | null }>(
      `UPDATE attachments SET version = version + 1, ${assignments} RETURNING ${ROW_STATE}, error`,
      values,
    );
    for (const row of settled) {
      this.publisher.publish(rowEvent('attachment.processed', row));
      this.metrics.outcomes.inc({ code: row.error ?? 'ready' });
    }
    return settled.length > 0;
  }
}
