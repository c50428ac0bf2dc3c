import { Injectable } from '@nestjs/common';
import { Metrics, Publisher } from '#common';
import { READER_VERSION } from '#extraction';
import { FilesRepository } from '#files';
import { DerivedQuota, Spool, Variants, type VariantName } from '#storage';
import { Parsers } from '../parsers.ts';
import { WholeFilePool } from '../whole-file-pool.ts';

/** Unlike text, tables are in no chat's history, so a new reader builds them again. */
export function tablesVariant(extractionId: string): VariantName {
  return `tables-${extractionId}-${READER_VERSION}`;
}

/** The job that stores a file's tables as a SQLite database. */
@Injectable()
export class TableBuilder {
  constructor(
    private readonly files: FilesRepository,
    private readonly parsers: Parsers,
    private readonly wholeFiles: WholeFilePool,
    private readonly variants: Variants,
    private readonly quota: DerivedQuota,
    private readonly spool: Spool,
    private readonly publisher: Publisher,
    private readonly metrics: Metrics,
  ) {}

  async build(extractionId: string): Promise<void> {
    const file = await this.files.withExtraction(extractionId);
    const name = tablesVariant(extractionId);
    if (!file?.objectId || (await this.variants.find(file.objectId, name))) return;
    await this.quota.require(file.userId);
    await using original = await this.parsers.open(file);
    using _timing = this.metrics.stage('tables', original.source.format);
    await using tables = this.spool.reserve();
    const input = { source: original.source, databasePath: tables.path };
    await this.wholeFiles.pool.run('buildTables', input, { timeoutMs: this.parsers.deadlineMs });
    await this.variants.keepFile(file.objectId, name, tables.path, 'application/vnd.sqlite3');
    this.publisher.nudge(extractionId);
  }
}
