import { Injectable } from '@nestjs/common';
import { DelayedError, UnrecoverableError } from 'bullmq';
import { Attachments } from '#attachments';
import { isProblem, log, Problem } from '#common';
import { ExtractionError } from '#extraction';
import type { AnyJob, JobOf, RowJob, RowJobName } from '#jobs';
import { lastingFailure, RowProcessor, WholeFileReader } from '#processing';
import { Users } from '#sessions';
import { Uploads } from '#uploads';

/** Runs each kind of job, and tells BullMQ how it ended in a code: the dashboard shows what is thrown here. */
@Injectable()
export class JobRunner {
  constructor(
    private readonly rows: RowProcessor,
    private readonly wholeFiles: WholeFileReader,
    private readonly attachments: Attachments,
    private readonly users: Users,
    private readonly uploads: Uploads,
  ) {}

  async run(job: AnyJob, token: string | undefined): Promise<void> {
    try {
      await this.dispatch(job, token);
    } catch (error) {
      if (error instanceof UnrecoverableError || error instanceof DelayedError) throw error;
      const lasting = isProblem(error, 'resource_missing') ? error.code : lastingFailure(error);
      if (lasting) throw new UnrecoverableError(lasting);
      log.warn({ error, job: job.name, jobId: job.id }, 'job interrupted');
      const code =
        error instanceof Problem || error instanceof ExtractionError ? error.code : 'internal_error';
      throw new Error(code, { cause: error });
    }
  }

  private async dispatch(job: AnyJob, token: string | undefined): Promise<void> {
    switch (job.name) {
      case 'extract':
      case 'stand-in':
        return job.data.failedRow ? this.retryForAdmin(job.data) : this.settleRow(job);
      case 'whole-text':
        return this.wholeFiles.readTextLayer(job.data.readingId);
      case 'tables':
        return this.wholeFiles.buildTables(job.data.readingId);
      case 'ocr':
        if (await this.wholeFiles.recognisePages(job.data.readingId)) return;
        await job.moveToDelayed(Date.now(), token);
        throw new DelayedError();
    }
  }

  private async settleRow(job: JobOf<RowJobName>): Promise<void> {
    const failure = await this.rows.process(job.data, job.name);
    if (!failure) return;
    await job.updateData({ ...job.data, failedRow: true });
    throw new UnrecoverableError(failure);
  }

  /** Does what the user's own `reprocess` would, unless the row has moved on since it failed. */
  private async retryForAdmin({ attachmentId, generation }: RowJob): Promise<void> {
    const row = await this.attachments.find(attachmentId);
    if (row?.generation !== generation) return;
    await this.uploads.reprocess(await this.users.get(row.userId), row).catch((error: unknown) => {
      throw isProblem(error, 'too_many', 'already_sent', 'not_found')
        ? new UnrecoverableError(error.code)
        : error;
    });
  }
}
