import { Injectable } from '@nestjs/common';
import { Attachments, transitions, type Attachment } from '#attachments';
import { Database, InjectSettings } from '#common';
import { Publisher } from '#events';
import { unreadPageSection, type Chunk, type ParserPool } from '#extraction';
import { Metrics } from '#metrics';
import { Parsing } from '#parsing';
import type { Settings } from '#settings';
import { Spool, Variants } from '#storage';
import { TextChunks } from '#texts';
import { FileFailure } from './failure.ts';
import { PageReader } from './page-reader.ts';
import { progressReporter } from './progress.ts';

export const WHOLE_FILES_AT_ONCE = 2;
/** How long a scan keeps its place in the slow queue before the next one gets a turn. */
const OCR_TURN_MS = 10_000;

/** Reads what lies past the budget, when somebody first asks for it. It never changes a row's status. */
@Injectable()
export class WholeFileReader {
  private readonly parsers: ParserPool;

  constructor(
    private readonly database: Database,
    private readonly attachments: Attachments,
    private readonly parsing: Parsing,
    private readonly pageReader: PageReader,
    private readonly chunks: TextChunks,
    private readonly variants: Variants,
    private readonly spool: Spool,
    private readonly publisher: Publisher,
    private readonly metrics: Metrics,
    @InjectSettings() private readonly settings: Settings,
  ) {
    this.parsers = parsing.createPool({ size: WHOLE_FILES_AT_ONCE });
  }

  async readTextLayer(readingId: string): Promise<void> {
    const row = await this.attachments.withReading(readingId);
    if (!row || (await this.chunks.index(readingId))) return;
    await using file = await this.parsing.open(row);
    using _timing = this.metrics.stage('whole-text', file.source.format);
    const onProgress = this.reporterFor(row);
    let chars = 0;
    let seq = 0;
    const onChunks = async (chunks: Chunk[]) => {
      chars += chunks.reduce((sum, chunk) => sum + chunk.text.length, 0);
      if (chars > this.settings.MAX_TEXT_CHARS) throw new FileFailure('too_large');
      await this.chunks.add(
        readingId,
        chunks.map((chunk) => ({ ...chunk, seq: seq++ })),
      );
    };
    const options = { timeoutMs: this.parsing.deadlineMs, onChunks, onProgress };
    const { pixelPages } = await this.parsers.run('readWhole', { source: file.source }, options);
    await this.database.transaction(async (tx) => {
      if (pixelPages.length > row.pixelPages.length) await transitions.touchRowsOfReading(tx, readingId);
      await this.chunks.finishTextLayer(tx, readingId, pixelPages);
    });
    this.publisher.nudge(readingId);
  }

  /** Reads pages without a text layer for one turn, and says whether it got through all of them. */
  async recognisePages(readingId: string): Promise<boolean> {
    const row = await this.attachments.withReading(readingId);
    const unreadPages = row && (await this.chunks.index(readingId))?.unreadPages;
    if (!unreadPages?.length || !row) return true;
    await using file = await this.parsing.open(row);
    const onProgress = this.reporterFor(row);
    const total = row.knownPixelPages.length;
    const turnEndsAt = Date.now() + OCR_TURN_MS;
    let left = unreadPages.length;
    // A scan says which page is missing. A picture without words simply has no text.
    const otherwise = (page: number) => (row.kind === 'image' ? '' : unreadPageSection(page));
    for await (const read of this.pageReader.recognise(file.source, unreadPages)) {
      await this.chunks.add(
        readingId,
        read.map(({ page, text }) => ({
          page,
          seq: 0,
          text: text ?? otherwise(page),
          illegible: text === null,
        })),
      );
      this.publisher.nudge(readingId);
      left -= read.length;
      onProgress(total - left, total);
      if (Date.now() > turnEndsAt) break;
    }
    return left === 0;
  }

  async buildTables(readingId: string): Promise<void> {
    const row = await this.attachments.withReading(readingId);
    if (!row?.objectId || (await this.variants.find(row.objectId, `tables-${readingId}`))) return;
    await using file = await this.parsing.open(row);
    using _timing = this.metrics.stage('tables', file.source.format);
    await using tables = this.spool.reserve();
    const input = { source: file.source, databasePath: tables.path };
    await this.parsers.run('buildTables', input, { timeoutMs: this.parsing.deadlineMs });
    await this.variants.keepTables(row.objectId, readingId, tables.path);
    this.publisher.nudge(readingId);
  }

  private reporterFor({ id, conversationId }: Attachment) {
    return progressReporter(this.publisher, { attachmentId: id, conversationId });
  }
}
