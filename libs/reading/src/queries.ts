import { Injectable } from '@nestjs/common';
import type { Attachment } from '#attachments';
import { InjectSettings, invalidArgs, type Problem } from '#common';
import { ExtractionError, type ParserPool, type QueryResult } from '#extraction';
import { Parsing } from '#parsing';
import type { Settings } from '#settings';
import { Blobs, Variants, type Variant } from '#storage';
import { JobWaiter, stillReading } from './job-waiter.ts';
import { parserProblem, requireReady } from './ready-file.ts';

export const LONGEST_SQL = 20_000;

/** Runs SQL over a spreadsheet's rows, in a parser process that holds nothing but that file's tables. */
@Injectable()
export class Queries {
  private readonly parsers: ParserPool;

  constructor(
    parsing: Parsing,
    private readonly variants: Variants,
    private readonly blobs: Blobs,
    private readonly waiter: JobWaiter,
    @InjectSettings() private readonly settings: Settings,
  ) {
    this.parsers = parsing.createPool({ size: 2 });
  }

  async run(row: Attachment, sql: string, signal?: AbortSignal): Promise<QueryResult> {
    if (row.kind !== 'sheet')
      throw invalidArgs('sql runs only on a spreadsheet. Read or search this file instead.');
    const file = requireReady(row);
    const { objectId, readingId } = file;
    const tables = await this.waiter.waitFor<Variant>(
      file,
      signal,
      async () => (await this.variants.find(objectId, `tables-${readingId}`)) ?? 'tables',
    );
    if (!tables) throw stillReading();
    await using copy = await this.blobs.localCopy(tables);
    try {
      const timeoutMs = this.settings.QUERY_DEADLINE_S * 1000;
      return await this.parsers.run('query', { databasePath: copy.path, sql }, { timeoutMs, signal });
    } catch (error) {
      throw error instanceof ExtractionError ? this.problemOf(error) : error;
    }
  }

  private problemOf({ code, advice }: ExtractionError): Problem {
    if (code === 'invalid_query') return invalidArgs(`sql: ${advice ?? 'not a valid SELECT'}`);
    if (code === 'timeout') {
      return invalidArgs(
        `sql was stopped at the time limit of ${this.settings.QUERY_DEADLINE_S} s. Make it simpler.`,
      );
    }
    if (code === 'too_large') return invalidArgs('sql needs too much memory. Make it simpler.');
    return parserProblem(code);
  }
}
