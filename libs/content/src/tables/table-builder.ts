import { writeFile } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { InjectSettings, Metrics, Publisher } from '#common';
import { READER_VERSION, tableSourceOf, type Chunk, type TableSyntax } from '#extraction';
import { FilesRepository } from '#files';
import type { Settings } from '#settings';
import { DerivedQuota, Spool, Variants } from '#storage';
import { ExtractionsRepository } from '../extractions/extractions.repository.ts';
import { Parsers } from '../parsers.ts';
import { requireReady, type ReadyFile } from '../ready-file.ts';
import { TextChunksRepository } from '../text/text-chunks.repository.ts';
import { isWholeInExcerpt, TextView } from '../text/text-view.ts';
import { WholeFilePool } from '../whole-file-pool.ts';
import { tablesVariant } from './tables-variant.ts';

/** The job that stores a file's tables as a SQLite database. */
@Injectable()
export class TableBuilder {
  constructor(
    private readonly files: FilesRepository,
    private readonly extractions: ExtractionsRepository,
    private readonly chunks: TextChunksRepository,
    private readonly parsers: Parsers,
    private readonly wholeFiles: WholeFilePool,
    private readonly variants: Variants,
    private readonly quota: DerivedQuota,
    private readonly spool: Spool,
    private readonly publisher: Publisher,
    private readonly metrics: Metrics,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async build(extractionId: string): Promise<void> {
    const found = await this.files.withExtraction(extractionId);
    const name = tablesVariant(extractionId);
    if (!found?.objectId || !found.format || (await this.variants.find(found.objectId, name))) return;
    const file = requireReady(found);
    const source = tableSourceOf(found.format);
    if (!source) return;
    await this.quota.require(file.userId);
    using _timing = this.metrics.stage('tables', found.format);
    await using tables = this.spool.reserve();
    if (source === 'cells') await this.buildFromCells(file, tables.path);
    else if (!(await this.buildFromText(file, source, tables.path))) return;
    await this.variants.keepFile(file.objectId, name, tables.path, 'application/vnd.sqlite3');
    this.publisher.nudge(extractionId);
  }

  private async buildFromCells(file: ReadyFile, databasePath: string): Promise<void> {
    await using original = await this.parsers.open(file);
    const input = { source: original.source, databasePath };
    await this.wholeFiles.pool.run('buildTables', input, { timeoutMs: this.parsers.deadlineMs });
  }

  /** False while the text is not complete. Whoever waits for the tables asks for the text first. */
  private async buildFromText(file: ReadyFile, syntax: TableSyntax, databasePath: string): Promise<boolean> {
    const { extractionId } = file;
    const view = isWholeInExcerpt(file)
      ? TextView.of(await this.extractions.excerpt(extractionId))
      : await this.chunks.view(extractionId);
    if (!view || view.unreadPages.length > 0) return false;
    const stored = await view.textOf(view.chunks);
    const { readerVersion } = await this.extractions.get(extractionId);
    const chunks = readerVersion === READER_VERSION ? stored : await this.readAgain(file, stored);

    const { length: illegible, 0: firstIllegible } = view.illegiblePages;
    const missing = `OCR could not read ${illegible} of the file's pages, from page ${firstIllegible} on. Any rows there are missing.`;
    const caveats = illegible > 0 ? [missing] : [];
    await using text = this.spool.reserve();
    await writeFile(text.path, JSON.stringify(chunks), { mode: 0o600 });
    const input = { chunksPath: text.path, syntax, caveats, databasePath };
    await this.wholeFiles.pool.run('buildTextTables', input, { timeoutMs: this.parsers.deadlineMs });
    return true;
  }

  /** An older reader may have put cells in the wrong columns. Only what OCR read is taken from its text. */
  private async readAgain(file: ReadyFile, stored: Chunk[]): Promise<Chunk[]> {
    await using original = await this.parsers.open(file);
    const chunks: Chunk[] = [];
    const { pixelPages } = await this.wholeFiles.pool.run(
      'readWhole',
      { source: original.source, mostChars: this.settings.MAX_TEXT_CHARS },
      { timeoutMs: this.parsers.deadlineMs, onChunks: (more) => Promise.resolve(void chunks.push(...more)) },
    );
    const transcribed = stored.filter(({ page }) => pixelPages.includes(page ?? 1));
    return [...chunks, ...transcribed].sort((left, right) => (left.page ?? 0) - (right.page ?? 0));
  }
}
