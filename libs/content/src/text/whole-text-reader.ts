import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { FileOutcomes } from '#attachments';
import { Database, InjectSettings, Metrics, Publisher } from '#common';
import { unreadPageSection, type Chunk, type ParserPool, type WholeExtraction } from '#extraction';
import { FilesRepository, type UserFile } from '#files';
import type { Settings } from '#settings';
import { ExtractionsRepository } from '../extractions/extractions.repository.ts';
import { FileFailure } from '../failure.ts';
import { WholeFilePool } from '../whole-file-pool.ts';
import { Parsers } from '../parsers.ts';
import { progressReporter } from '../progress.ts';
import { PageReader } from './page-reader.ts';
import { TextChunksRepository } from './text-chunks.repository.ts';

/** How long one scan is worked on before the next one in the slow queue gets a turn. */
const OCR_TURN_MS = 10_000;

/** The jobs that store a ready file's whole text. They never change the file's status. */
@Injectable()
export class WholeTextReader {
  private readonly pool: ParserPool;

  constructor(
    private readonly database: Database,
    private readonly files: FilesRepository,
    private readonly outcomes: FileOutcomes,
    private readonly parsers: Parsers,
    private readonly pageReader: PageReader,
    private readonly extractions: ExtractionsRepository,
    private readonly chunks: TextChunksRepository,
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
    await using original = await this.parsers.open(file);
    using _timing = this.metrics.stage('whole-text', original.source.format);
    const onProgress = progressReporter(this.outcomes, file.fileId);
    let chars = 0;
    let seq = 0;
    const onChunks = async (chunks: Chunk[]) => {
      chars += chunks.reduce((sum, chunk) => sum + chunk.text.length, 0);
      if (chars > this.settings.MAX_TEXT_CHARS) throw new FileFailure('too_large');
      await this.chunks.add(
        extractionId,
        chunks.map((chunk) => ({ ...chunk, seq: seq++ })),
      );
    };
    const options = { timeoutMs: this.parsers.deadlineMs, onChunks, onProgress };
    await this.finish(
      extractionId,
      file,
      await this.pool.run('readWhole', { source: original.source }, options),
    );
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
      if (Date.now() > turnEndsAt) break;
    }
    return left === 0;
  }

  private async finish(extractionId: string, file: UserFile, whole: WholeExtraction): Promise<void> {
    // The reader's warnings replace those that it gave for the start. The guess of an encoding is not the reader's.
    const kept = file.warnings.filter(({ code }) => !whole.warnings.some((warning) => warning.code === code));
    const warnings = [...kept, ...whole.warnings];
    const hasNewFacts =
      whole.pixelPages.length > file.pixelPages.length || !isDeepStrictEqual(warnings, file.warnings);
    await this.database.transaction(async (tx) => {
      if (hasNewFacts) await this.files.noteChangeOfExtraction(tx, extractionId);
      await this.extractions.finishTextLayer(tx, extractionId, { ...whole, warnings });
    });
    this.publisher.nudge(extractionId);
  }
}
