import { Injectable } from '@nestjs/common';
import { FileOutcomes } from '#attachments';
import { Database, Jobs } from '#common';
import { PendingFilesRepository } from '#files';

/** A younger file's job is most likely still on its way. */
const YOUNG_SECONDS = 2;

/** Brings the queues in line with PostgreSQL, which holds the truth. */
@Injectable()
export class Reconciler {
  constructor(
    private readonly database: Database,
    private readonly pendingFiles: PendingFilesRepository,
    private readonly outcomes: FileOutcomes,
    private readonly jobs: Jobs,
  ) {}

  /** For jobs that a crash kept from being added, that Redis has lost, or that a restored database needs again. */
  async addLostJobs(): Promise<void> {
    await this.jobs.restoreFiles(() => this.pendingFiles.olderThan(YOUNG_SECONDS));
  }

  /** In this order, so that a worker which has just come back does not fail the files that waited for it. */
  async showLifeAndFailOverdueFiles(): Promise<void> {
    await this.database.noteLiveWorker();
    await this.outcomes.failOverdue(null);
  }
}
