import { Injectable } from '@nestjs/common';
import { DelayedError, UnrecoverableError } from 'bullmq';
import { AttachmentQueries } from '#attachments';
import { isProblem, Jobs, log, Problem, type AnyJob, type FileJob, type JobOf, type Stage } from '#common';
import {
  FileProcessor,
  lastingFailure,
  PictureTextReader,
  TableBuilder,
  TextIndexer,
  WholeTextReader,
} from '#content';
import { ExtractionError } from '#extraction';
import { Users } from '#sessions';
import { Uploads } from '#uploads';

/** A whole text gives way to waiting files for so long at most, as a send may be waiting for it in turn. */
const GIVE_WAY = { mostMs: 3000, stepMs: 200 };

/** Runs each kind of job, and tells BullMQ how it ended in a code: the dashboard shows what is thrown here. */
@Injectable()
export class JobRunner {
  constructor(
    private readonly files: FileProcessor,
    private readonly wholeText: WholeTextReader,
    private readonly pictureTexts: PictureTextReader,
    private readonly indexer: TextIndexer,
    private readonly jobs: Jobs,
    private readonly tables: TableBuilder,
    private readonly attachments: AttachmentQueries,
    private readonly users: Users,
    private readonly uploads: Uploads,
  ) {}

  async run(job: AnyJob, token: string | undefined): Promise<void> {
    try {
      await this.dispatch(job, token);
    } catch (error) {
      if (error instanceof UnrecoverableError || error instanceof DelayedError) throw error;
      const lasting = isProblem(error, 'resource_missing', 'quota_exceeded')
        ? error.code
        : lastingFailure(error);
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
      case 'transcribe':
      case 'unpack':
        return this.processFile(job);
      case 'whole-text':
        await this.giveWayToPendingFiles(job, token);
        await this.wholeText.readTextLayer(job.data.extractionId);
        return this.indexer.index(job.data.extractionId);
      case 'tables':
        return this.tables.build(job.data.extractionId);
      case 'ocr':
        if (await this.wholeText.recognisePages(job.data.extractionId)) return;
        return this.postpone(job, token, 0);
      case 'picture-text':
        if (await this.pictureTexts.recognise(job.data.extractionId)) return;
        return this.postpone(job, token, 0);
    }
  }

  private async giveWayToPendingFiles(job: AnyJob, token: string | undefined): Promise<void> {
    if (
      Date.now() - job.timestamp > GIVE_WAY.mostMs ||
      (await this.jobs.queues.extract.getPrioritizedCount()) === 0
    )
      return;
    await this.postpone(job, token, GIVE_WAY.stepMs);
  }

  private async postpone(job: AnyJob, token: string | undefined, ms: number): Promise<never> {
    await job.moveToDelayed(Date.now() + ms, token);
    throw new DelayedError();
  }

  /** The job fails whenever its file has, so that the dashboard shows the file's true state. */
  private async processFile(job: JobOf<Stage>): Promise<void> {
    if (job.data.hasFailed) {
      await this.retryForAdmin(job.data);
      await job.updateData({ ...job.data, hasFailed: false });
    }
    const failure = await this.files.process(job.data, job.name);
    if (!failure) return;
    await job.updateData({ ...job.data, hasFailed: true });
    throw new UnrecoverableError(failure);
  }

  /** Makes the file pending again, unless its user has discarded or reprocessed it since it failed. */
  private async retryForAdmin({ attachmentId, fileId }: FileJob): Promise<void> {
    const attachment = await this.attachments.find(attachmentId);
    if (attachment?.fileId !== fileId) return;
    await this.uploads.retry(await this.users.get(attachment.userId), attachment).catch((error: unknown) => {
      throw isProblem(error, 'too_many', 'already_sent', 'not_found')
        ? new UnrecoverableError(error.code)
        : error;
    });
  }
}
