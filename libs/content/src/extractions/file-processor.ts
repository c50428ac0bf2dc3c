import { Injectable } from '@nestjs/common';
import { FileOutcomes } from '#attachments';
import { inBackground, isOutage, Jobs, log, Metrics, type FileJob, type Stage } from '#common';
import { ExtractionError, isContainer } from '#extraction';
import { PendingFilesRepository, type Failure, type TakenFile } from '#files';
import { ModelRegistry } from '#models';
import { lastingFailure } from '../failure.ts';
import { Unpacker } from '../members/unpacker.ts';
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
    private readonly unpacker: Unpacker,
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
      if (failure)
        return this.fail(job, file, failure, error instanceof ExtractionError ? error.advice : undefined);
      await this.pendingFiles.release(file.id, { counted: !isOutage(error) });
      throw error;
    }
  }

  private async makeReady(file: TakenFile, stage: Stage): Promise<boolean> {
    const onProgress = progressReporter(this.outcomes, file.id);
    const plain = await this.extractor.read(file, onProgress);
    const sees = () => this.models.sees(this.models.resolve(file.model));
    let extraction: StoredExtraction | null = plain;
    if (isContainer(file.format)) {
      const job = { container: file, plain, sees, onProgress };
      extraction = await (stage === 'extract' ? this.unpacker.unpackIfQuick(job) : this.unpacker.unpack(job));
    } else if (plain.pixelPages.length > 0 && !(await sees())) {
      extraction = stage === 'extract' ? null : await this.transcriber.read(file, plain, onProgress);
    }
    if (extraction) return this.settle(file, extraction);
    // The rest is slow work, which must not hold up other files.
    await this.jobs.addFiles(
      await this.pendingFiles.moveTo(isContainer(file.format) ? 'unpack' : 'transcribe', file.id),
    );
    return true;
  }

  private async settle({ id, userId }: TakenFile, extraction: StoredExtraction): Promise<boolean> {
    const isSettled = await this.outcomes.settle(id, { extractionId: extraction.id });
    // The rest of the text is wanted by the time the file is sent. If this request is lost, that send repeats it.
    if (isSettled && extraction.truncated && extraction.textChars > 0)
      inBackground(
        'ask for the whole text',
        this.jobs.request('whole-text', { extractionId: extraction.id, userId }),
      );
    return isSettled;
  }

  private async fail(
    { attachmentId }: FileJob,
    { id, format }: TakenFile,
    error: Failure,
    detail?: string,
  ): Promise<false> {
    if (await this.outcomes.settle(id, { error, detail }))
      log.info({ attachmentId, format, code: error }, 'file failed');
    return false;
  }
}
