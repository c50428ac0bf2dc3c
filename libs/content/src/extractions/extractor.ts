import { Injectable } from '@nestjs/common';
import { InjectSettings, Metrics, SingleFlight } from '#common';
import { isTruncated } from '#excerpt';
import {
  encodingWarning,
  READER_VERSION,
  type Extraction,
  type ExtractionWithoutPixels,
  type ParserPool,
  type Warning,
} from '#extraction';
import type { TakenFile } from '#files';
import type { Settings } from '#settings';
import { Variants } from '#storage';
import { Parsers } from '../parsers.ts';
import { pictureName } from '../pictures/picture-address.ts';
import type { ReportProgress } from '../progress.ts';
import {
  ExtractionsRepository,
  type NewExtraction,
  type StoredExtraction,
} from './extractions.repository.ts';

/** Reads a file up to the budget, once for all the files that have the same bytes. */
@Injectable()
export class Extractor {
  private readonly pool: ParserPool;
  /** For the job in a worker's spare slot, and for one whose parser is lent out. Its processes start on first use. */
  private readonly sparePool: ParserPool;
  private busyParsers = 0;
  private hasLentParser = false;
  private readonly running = new SingleFlight<StoredExtraction>();

  constructor(
    private readonly parsers: Parsers,
    private readonly extractions: ExtractionsRepository,
    private readonly variants: Variants,
    private readonly metrics: Metrics,
    @InjectSettings() private readonly settings: Settings,
  ) {
    this.pool = parsers.createPool({ size: settings.WORKER_CONCURRENCY, warm: true });
    this.sparePool = parsers.createPool({ size: 2 });
  }

  /** All that decides what reading the file's object gives. */
  recipe({
    format,
    encoding,
    encodingGuessed,
  }: Pick<TakenFile, 'format' | 'encoding' | 'encodingGuessed'>): string {
    return [
      format,
      encoding,
      encodingGuessed ? 'guessed' : '',
      this.settings.HISTORY_CHARS,
      READER_VERSION,
    ].join(':');
  }

  read(file: TakenFile, onProgress: ReportProgress): Promise<StoredExtraction> {
    return this.running.run(`${file.objectId} ${this.recipe(file)}`, () => this.findOrMake(file, onProgress));
  }

  /** Lends a job of the `extract` queue its parser, for one task at a time. */
  async withParser<Result>(work: (pool: ParserPool) => Promise<Result>): Promise<Result> {
    if (this.busyParsers === this.settings.WORKER_CONCURRENCY) return work(this.sparePool);
    this.busyParsers++;
    return work(this.pool).finally(() => this.busyParsers--);
  }

  /**
   * Lends an idle parser to longer work, if another stays ready for the next upload. It is the one that ran last, so
   * its code is compiled already. Gives undefined if none can be spared.
   */
  withIdleParser<Result>(work: (pool: ParserPool) => Promise<Result>): Promise<Result> | undefined {
    if (this.hasLentParser || this.busyParsers + 1 >= this.settings.WORKER_CONCURRENCY) return undefined;
    this.hasLentParser = true;
    return this.withParser(work).finally(() => (this.hasLentParser = false));
  }

  private async findOrMake(file: TakenFile, onProgress: ReportProgress): Promise<StoredExtraction> {
    const { objectId, encoding, encodingGuessed } = file;
    const recipe = this.recipe(file);
    const known = await this.extractions.find(objectId, recipe);
    if (known) return known;

    const extraction = await this.extract(file, onProgress);
    const { image, pixelPages } = extraction;
    if (image)
      await this.variants.keepPictures(objectId, pictureName({ ...file, pixelPages }, { page: 1 }), image);
    const warnings = encoding && encodingGuessed ? [encodingWarning(encoding)] : [];
    return this.extractions.keep(newExtraction(objectId, recipe, extraction, warnings));
  }

  private async extract(file: TakenFile, onProgress: ReportProgress): Promise<Extraction> {
    await using original = await this.parsers.open(file);
    using _timing = this.metrics.stage('extract', file.format);
    const input = { source: original.source, budget: this.settings.HISTORY_CHARS };
    const options = { timeoutMs: this.parsers.deadlineMs, onProgress };
    return await this.withParser((pool) => pool.run('extract', input, options));
  }
}

/** What is stored of an extraction. `moreWarnings` are those that its parser could not know. */
export function newExtraction(
  objectId: string,
  recipe: string | null,
  extraction: ExtractionWithoutPixels,
  moreWarnings: Warning[],
): NewExtraction {
  const { excerpt, pages, pixelPages, image, warnings } = extraction;
  const { width = null, height = null, frames = null } = image ?? {};
  return {
    ...{ objectId, recipe, excerpt, pages, pixelPages, width, height, frames },
    truncated: isTruncated(excerpt),
    transcribedPages: [],
    warnings: [...moreWarnings, ...warnings],
  };
}
