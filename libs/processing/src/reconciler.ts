import { Injectable } from '@nestjs/common';
import { PendingRows } from '#attachments';
import { Jobs } from '#jobs';

/** A younger row's job is most likely still on its way. */
const YOUNG_SECONDS = 2;

/** Brings the queues in line with PostgreSQL, which holds the truth. */
@Injectable()
export class Reconciler {
  constructor(
    private readonly pendingRows: PendingRows,
    private readonly jobs: Jobs,
  ) {}

  /** For jobs that a crash kept from being added, that Redis has lost, or that a restored database needs again. */
  async addLostJobs(): Promise<void> {
    await this.jobs.restoreRows(() => this.pendingRows.olderThan(YOUNG_SECONDS));
  }

  /** In this order, so that a worker which has just come back does not fail the rows that waited for it. */
  async showLifeAndFailStaleRows(): Promise<void> {
    await this.pendingRows.noteLiveWorker();
    await this.pendingRows.failStale(null);
  }
}
