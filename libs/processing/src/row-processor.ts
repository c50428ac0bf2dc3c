import { Injectable } from '@nestjs/common';
import { PendingRows, type Failure, type TakenRow } from '#attachments';
import { isOutage, log } from '#common';
import { Publisher } from '#events';
import { Jobs, type RowJob, type RowJobName } from '#jobs';
import { Metrics } from '#metrics';
import { ModelRegistry } from '#models';
import type { Reading } from '#texts';
import { Extractor } from './extractor.ts';
import { lastingFailure } from './failure.ts';
import { progressReporter } from './progress.ts';
import { StandIns } from './stand-ins.ts';

/** A process may be killed for reasons that are not the file's, but hardly this often. */
const MOST_ATTEMPTS = 3;

/** Settles a pending row. */
@Injectable()
export class RowProcessor {
  constructor(
    private readonly pendingRows: PendingRows,
    private readonly extractor: Extractor,
    private readonly standIns: StandIns,
    private readonly models: ModelRegistry,
    private readonly jobs: Jobs,
    private readonly publisher: Publisher,
    private readonly metrics: Metrics,
  ) {}

  /** Gives the code with which it failed the row, if it did. Throws when the job should be run again. */
  async process(job: RowJob, stage: RowJobName): Promise<Failure | undefined> {
    const row = await this.pendingRows.take(job, stage);
    if (!row) return undefined;
    this.metrics.observe('queue', row.format, row.waitedSeconds);
    if (row.attempts > MOST_ATTEMPTS) return this.fail(row, 'crashed');
    try {
      await this.makeReady(row, stage);
      return undefined;
    } catch (error) {
      const failure = lastingFailure(error);
      if (failure) return this.fail(row, failure);
      await this.pendingRows.release(row, { counted: !isOutage(error) });
      throw error;
    }
  }

  private async makeReady(row: TakenRow, stage: RowJobName): Promise<void> {
    const onProgress = progressReporter(this.publisher, row);
    let reading = await this.extractor.read(row, onProgress);
    if (await this.needsStandIn(row, reading)) {
      if (stage === 'extract') return this.jobs.addRows(await this.pendingRows.handOver(row));
      reading = await this.standIns.read(row, reading, onProgress);
    }
    await this.pendingRows.settle(row, { readingId: reading.id });
  }

  private async needsStandIn({ model }: TakenRow, { pixelPages }: Reading): Promise<boolean> {
    return pixelPages.length > 0 && !(await this.models.sees(this.models.resolve(model)));
  }

  private async fail(row: TakenRow, error: Failure): Promise<Failure | undefined> {
    if (!(await this.pendingRows.settle(row, { error }))) return undefined;
    log.info({ attachmentId: row.attachmentId, format: row.format, code: error }, 'file failed');
    return error;
  }
}
