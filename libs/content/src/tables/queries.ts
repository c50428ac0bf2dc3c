import { Injectable } from '@nestjs/common';
import { InjectSettings, invalidArgs } from '#common';
import { ExtractionError, type QueryResult } from '#extraction';
import type { UserFile } from '#files';
import type { Settings } from '#settings';
import { LocalCopies, Variants, type Variant } from '#storage';
import { JobWaiter, stillReading } from '../job-waiter.ts';
import { requireReady } from '../ready-file.ts';
import { RequestParsers } from '../request-parsers.ts';
import { tablesVariant } from './table-builder.ts';

export const LONGEST_SQL = 20_000;

/** Runs SQL over a spreadsheet's rows, in a parser process that holds nothing but that file's tables. */
@Injectable()
export class Queries {
  constructor(
    private readonly requestParsers: RequestParsers,
    private readonly variants: Variants,
    private readonly copies: LocalCopies,
    private readonly waiter: JobWaiter,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async run(userFile: UserFile, sql: string, signal?: AbortSignal): Promise<QueryResult> {
    if (userFile.kind !== 'sheet' && userFile.objectId !== null)
      throw invalidArgs('sql runs only on a spreadsheet. Read or search this file instead.');
    const file = requireReady(userFile);
    const tables = await this.waiter.waitFor<Variant>(
      file,
      signal,
      async () => (await this.variants.find(file.objectId, tablesVariant(file.extractionId))) ?? 'tables',
    );
    if (!tables) throw stillReading();
    return this.requestParsers.use(file.userId, signal, async (pool) => {
      await using copy = await this.copies.ofVariant(tables, signal);
      const timeoutMs = this.settings.QUERY_DEADLINE_S * 1000;
      return await pool
        .run('query', { files: [{ id: 'file', databasePath: copy.path }], sql }, { timeoutMs, signal })
        .catch((error: unknown) => {
          throw this.explain(error);
        });
    });
  }

  private explain(error: unknown): unknown {
    if (!(error instanceof ExtractionError)) return error;
    if (error.code === 'invalid_query') return invalidArgs(`sql: ${error.advice ?? 'not a valid SELECT'}`);
    if (error.code === 'timeout') {
      return invalidArgs(
        `sql was stopped at the time limit of ${this.settings.QUERY_DEADLINE_S} s. Make it simpler.`,
      );
    }
    return error.code === 'too_large' ? invalidArgs('sql needs too much memory. Make it simpler.') : error;
  }
}
