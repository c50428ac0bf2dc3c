import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { FileOutcomes } from '#attachments';
import { Database, InjectSettings, Metrics, Publisher } from '#common';
import {
  READER_VERSION,
  unreadPageSection,
  type Chunk,
  type ParserPool,
  type Source,
  type WholeExtraction,
} from '#extraction';
import { FilesRepository } from '#files';
import type { Settings } from '#settings';
import { DerivedQuota, ObjectsRepository } from '#storage';
import { ExtractionsRepository } from '../extractions/extractions.repository.ts';
import { Extractor } from '../extractions/extractor.ts';
import { FileFailure } from '../failure.ts';
import { WholeFilePool } from '../whole-file-pool.ts';
import { Parsers } from '../parsers.ts';
import { progressReporter } from '../progress.ts';
import { requireReady, type ReadyFile } from '../ready-file.ts';
import { continueExcerpt } from './excerpt-continuation.ts';
import { OCR_TURN_MS, PageReader } from './page-reader.ts';
import { TextChunksRepository } from './text-chunks.repository.ts';

/** The jobs that store a ready file's whole text. They never change the file's status. */
@Injectable()
export class WholeTextReader {
  private readonly pool: ParserPool;

  constructor(
    private readonly database: Database,
    private readonly files: FilesRepository,
    private readonly outcomes: FileOutcomes,
    private readonly parsers: Parsers,
    private readonly extractor: Extractor,
    private readonly pageReader: PageReader,
    private readonly extractions: ExtractionsRepository,
    private readonly chunks: TextChunksRepository,
    private readonly objects: ObjectsRepository,
    private readonly quota: DerivedQuota,
    private readonly publisher: Publisher,
    private readonly metrics: Metrics,
    @InjectSettings() private readonly settings: Settings,
    { pool }: WholeFilePool,
  ) {
    this.pool = pool;
  }

  async readTextLayer(extractionId: string): Promise<void> {
    const file = await this.files.withExtraction(extractionId);
    if (!file || (await this.chunks.index(extractionId))) return;
    await this.quota.require(file.userId);
    await using original = await this.parsers.open(file);
    using _timing = this.metrics.stage('whole-text', original.source.format);
    let bytes = 0;
    let seq = 0;
    const store = (chunks: Chunk[]) => {
      for (const { text } of chunks) bytes += Buffer.byteLength(text);
      return this.chunks.add(
        extractionId,
        chunks.map((chunk) => ({ ...chunk, seq: seq++ })),
      );
    };
    const read = (onChunks: (chunks: Chunk[]) => Promise<void>) =>
      this.withParser(original.source, (pool) =>
        pool.run(
          'readWhole',
          { source: original.source, mostChars: this.settings.MAX_TEXT_CHARS },
          {
            timeoutMs: this.parsers.deadlineMs,
            onChunks,
            onProgress: progressReporter(this.outcomes, file.fileId),
          },
        ),
      );
    const { readerVersion } = await this.extractions.get(extractionId);
    const whole = await (readerVersion === READER_VERSION
      ? read(store)
      : continueExcerpt(await this.extractions.excerpt(extractionId), file.pixelPages, read, store));
    await this.finish(requireReady(file), whole, bytes);
  }

  /** Reads pages without a text layer for one turn, and says whether it got through all of them. */
  async recognisePages(extractionId: string): Promise<boolean> {
    const file = await this.files.withExtraction(extractionId);
    const unreadPages = file && (await this.chunks.index(extractionId))?.unreadPages;
    if (!unreadPages?.length || !file) return true;
    await using original = await this.parsers.open(file);
    const onProgress = progressReporter(this.outcomes, file.fileId);
    const total = file.knownPixelPages.length;
    const turnEndsAt = Date.now() + OCR_TURN_MS;
    let left = unreadPages.length;
    // A scan says which page is missing. A picture without words simply has no text.
    const otherwise = (page: number) => (file.kind === 'image' ? '' : unreadPageSection(page));
    for await (const read of this.pageReader.recognise(original.source, unreadPages)) {
      await this.chunks.add(
        extractionId,
        read.map(({ page, text }) => ({
          page,
          seq: 0,
          text: text ?? otherwise(page),
          illegible: text === null,
        })),
      );
      this.publisher.nudge(extractionId);
      left -= read.length;
      onProgress(total - left, total);
      if (Date.now() > turnEndsAt && left < unreadPages.length) break;
    }
    if (left === unreadPages.length) throw new FileFailure('timeout');
    return left === 0;
  }

  /** The parser that has just read a PDF's start still has those pages, and takes half the time of a new process. */
  private withParser<Result>(
    { format }: Source,
    work: (pool: ParserPool) => Promise<Result>,
  ): Promise<Result> {
    return (format === 'pdf' ? this.extractor.withIdleParser(work) : undefined) ?? work(this.pool);
  }

  private async finish(file: ReadyFile, whole: WholeExtraction, bytes: number): Promise<void> {
    const { extractionId } = file;
    // A warning about the whole file replaces the one of its kind about the start.
    const kept = file.warnings.filter(({ code }) => !whole.warnings.some((warning) => warning.code === code));
    const warnings = [...kept, ...whole.warnings];
    const hasNewFacts =
      whole.pixelPages.length > file.pixelPages.length || !isDeepStrictEqual(warnings, file.warnings);
    await this.database.transaction(async (tx) => {
      if (hasNewFacts) await this.files.noteChangeOfExtraction(tx, extractionId);
      if (await this.extractions.finishTextLayer(tx, extractionId, { ...whole, warnings }))
        await this.objects.addDerivedBytes(tx, file.objectId, bytes);
    });
    this.publisher.nudge(extractionId);
  }
}
