import { Injectable } from '@nestjs/common';
import type { TakenRow } from '#attachments';
import { InjectSettings, UnderWay } from '#common';
import { isTruncated } from '#excerpt';
import { READER_VERSION, type Extraction, type ParserPool } from '#extraction';
import { Metrics } from '#metrics';
import { Parsing } from '#parsing';
import type { Settings } from '#settings';
import { Variants } from '#storage';
import { Readings, type Reading } from '#texts';
import type { ReportProgress } from './progress.ts';

/** Reads a file up to the budget, once for all the rows that have its bytes. */
@Injectable()
export class Extractor {
  private readonly parsers: ParserPool;
  /** For the job in a worker's spare place. Its process starts only if there ever is one. */
  private readonly spareParser: ParserPool;
  private busyParsers = 0;
  private readonly underWay = new UnderWay<Reading>();

  constructor(
    private readonly parsing: Parsing,
    private readonly readings: Readings,
    private readonly variants: Variants,
    private readonly metrics: Metrics,
    @InjectSettings() private readonly settings: Settings,
  ) {
    this.parsers = parsing.createPool({ size: settings.WORKER_CONCURRENCY, warm: true });
    this.spareParser = parsing.createPool({ size: 1 });
  }

  /** All that decides what reading the row's object gives. */
  recipe({ format, encoding }: TakenRow): string {
    return [format, encoding, this.settings.HISTORY_CHARS, READER_VERSION].join(':');
  }

  read(row: TakenRow, onProgress: ReportProgress): Promise<Reading> {
    return this.underWay.joinOrStart(`${row.objectId} ${this.recipe(row)}`, () =>
      this.findOrMake(row, onProgress),
    );
  }

  private async findOrMake(row: TakenRow, onProgress: ReportProgress): Promise<Reading> {
    const { objectId } = row;
    const recipe = this.recipe(row);
    const known = await this.readings.find(objectId, recipe);
    if (known) return known;

    const { excerpt, pages, pixelPages, image } = await this.extract(row, onProgress);
    if (image) await this.variants.keepPictures(objectId, 1, image);
    const { width = null, height = null, frames = null } = image ?? {};
    const facts = {
      truncated: isTruncated(excerpt),
      pages,
      pixelPages,
      standInPages: [],
      width,
      height,
      frames,
    };
    return this.readings.keep({ objectId, recipe, excerpt, ...facts });
  }

  private async extract(row: TakenRow, onProgress: ReportProgress): Promise<Extraction> {
    await using file = await this.parsing.open(row);
    using _timing = this.metrics.stage('extract', row.format);
    const input = { source: file.source, budget: this.settings.HISTORY_CHARS };
    const options = { timeoutMs: this.parsing.deadlineMs, onProgress };
    if (this.busyParsers === this.settings.WORKER_CONCURRENCY)
      return await this.spareParser.run('extract', input, options);
    this.busyParsers++;
    return await this.parsers.run('extract', input, options).finally(() => this.busyParsers--);
  }
}
