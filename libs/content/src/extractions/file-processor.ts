import { Injectable } from '@nestjs/common';
import { FileOutcomes } from '#attachments';
import { isOutage, Jobs, log, Metrics, type FileJob, type Stage } from '#common';
import { PendingFilesRepository, type Failure, type TakenFile } from '#files';
import { ModelRegistry } from '#models';
import { lastingFailure } from '../failure.ts';
import { progressReporter } from '../progress.ts';
import type { StoredExtraction } from './extractions.repository.ts';
import { Extractor } from './extractor.ts';
import { Transcriber } from './transcriber.ts';

/** A process may be killed for reasons that are not the file's, but hardly this often. */
const MOST_ATTEMPTS = 3;

/** The job that makes a pending file `ready` or `failed`. */
@Injectable()
export class FileProcessor {
  constructor(
    private readonly pendingFiles: PendingFilesRepository,
    private readonly outcomes: FileOutcomes,
    private readonly extractor: Extractor,
    private readonly transcriber: Transcriber,
    private readonly models: ModelRegistry,
    private readonly jobs: Jobs,
    private readonly metrics: Metrics,
  ) {}

  /**
   * Gives the file's error if it has failed, whether in this job or by passing its deadline. Throws when the job
   * should be run again.
   */
  async process(job: FileJob, stage: Stage): Promise<Failure | undefined> {
    const file = await this.pendingFiles.take(job.fileId, stage);
    const succeeded = file !== undefined && (await this.attempt(job, file, stage));
    return succeeded ? undefined : this.pendingFiles.failureOf(job.fileId);
  }

  private async attempt(job: FileJob, file: TakenFile, stage: Stage): Promise<boolean> {
    this.metrics.observe('queue', file.format, file.waitedSeconds);
    if (file.attempts > MOST_ATTEMPTS) return this.fail(job, file, 'crashed');
    try {
      return await this.makeReady(file, stage);
    } catch (error) {
      const failure = lastingFailure(error);
      if (failure) return this.fail(job, file, failure);
      await this.pendingFiles.release(file.id, { counted: !isOutage(error) });
      throw error;
    }
  }

  private async makeReady(file: TakenFile, stage: Stage): Promise<boolean> {
    const onProgress = progressReporter(this.outcomes, file.id);
    let extraction = await this.extractor.read(file, onProgress);
    if (await this.needsTranscript(file, extraction)) {
      if (stage === 'extract') {
        await this.jobs.addFiles(await this.pendingFiles.moveToTranscription(file.id));
        return true;
      }
      extraction = await this.transcriber.read(file, extraction, onProgress);
    }
    return this.outcomes.settle(file.id, { extractionId: extraction.id });
  }

  private async needsTranscript({ model }: TakenFile, { pixelPages }: StoredExtraction): Promise<boolean> {
    return pixelPages.length > 0 && !(await this.models.sees(this.models.resolve(model)));
  }

  private async fail({ attachmentId }: FileJob, { id, format }: TakenFile, error: Failure): Promise<false> {
    if (await this.outcomes.settle(id, { error }))
      log.info({ attachmentId, format, code: error }, 'file failed');
    return false;
  }
}
