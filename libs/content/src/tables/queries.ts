import { Injectable } from '@nestjs/common';
import { InjectSettings, invalidArgs } from '#common';
import {
  ExtractionError,
  tableSourceOf,
  type ExportFormat,
  type ParserPool,
  type QueriedFile,
  type QueryResult,
  type TableInfo,
} from '#extraction';
import type { UserFile } from '#files';
import type { Settings } from '#settings';
import { LocalCopies, Spool, Variants, type Variant } from '#storage';
import { JobWaiter, stillReading } from '../job-waiter.ts';
import { Parsers } from '../parsers.ts';
import { requireReady } from '../ready-file.ts';
import { RequestParsers } from '../request-parsers.ts';
import { TextChunksRepository } from '../text/text-chunks.repository.ts';
import { isWholeInExcerpt } from '../text/text-view.ts';
import { tablesVariant } from './tables-variant.ts';

export const LONGEST_SQL = 20_000;
/** SQLite attaches no more databases than this. */
export const MOST_QUERIED_FILES = 10;
/** Writing a large workbook takes longer than the query behind it. */
const EXPORT_DEADLINES = 6;

/** A file, with the name that a query over several gives it. */
type NamedFile = UserFile & { resourceId: string };

/** Runs SQL over files' tables, in a parser process that is given nothing but those tables. */
@Injectable()
export class Queries {
  constructor(
    private readonly requestParsers: RequestParsers,
    private readonly parsers: Parsers,
    private readonly chunks: TextChunksRepository,
    private readonly variants: Variants,
    private readonly copies: LocalCopies,
    private readonly spool: Spool,
    private readonly waiter: JobWaiter,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async list(file: NamedFile, signal?: AbortSignal): Promise<TableInfo[]> {
    if (!tableSourceOf(requireReady(file).format)) return [];
    return this.withTables([file], signal, (pool, files) =>
      pool.run('listTables', { files }, { timeoutMs: this.deadlineMs, signal }),
    );
  }

  async run(named: NamedFile[], sql: string, signal?: AbortSignal): Promise<QueryResult> {
    const result = await this.withTables(named, signal, (pool, files) =>
      pool
        .run('query', { files, sql }, { timeoutMs: this.deadlineMs, signal })
        .catch(explain(this.deadlineMs)),
    );
    const damage = named.flatMap(({ warnings }) => warnings.filter(({ code }) => code === 'damaged'));
    const notes = [...damage.map(({ detail }) => detail), ...(result.notes ?? [])];
    return { ...result, ...(notes.length > 0 && { notes }) };
  }

  /** Writes the whole result to a temporary file. Dispose of it when it has been sent. */
  async export(named: NamedFile[], sql: string, format: ExportFormat, signal?: AbortSignal) {
    await using onFailure = new AsyncDisposableStack();
    const result = this.spool.reserve();
    onFailure.use(result);
    const timeoutMs = this.deadlineMs * EXPORT_DEADLINES;
    await this.withTables(named, signal, (pool, files) =>
      pool
        .run('exportQuery', { files, sql, format, path: result.path }, { timeoutMs, signal })
        .catch(explain(timeoutMs)),
    );
    onFailure.move();
    return result;
  }

  /** The cells of a spreadsheet's range, with their addresses, formulas and comments. */
  async readRange(
    userFile: UserFile,
    request: { range: string; page: number | undefined; budget: number },
    signal?: AbortSignal,
  ): Promise<string> {
    const file = requireReady(userFile);
    if (file.kind !== 'sheet') throw invalidArgs('range is only for a spreadsheet. Leave it out.');
    return this.requestParsers.use(file.userId, signal, async (pool) => {
      await using original = await this.parsers.open(file, signal);
      const input = { ...request, source: original.source };
      return await pool
        .run('readRange', input, { timeoutMs: this.parsers.deadlineMs, signal })
        .catch((error: unknown) => {
          throw error instanceof ExtractionError && error.advice
            ? invalidArgs(`range: ${error.advice}`)
            : error;
        });
    });
  }

  private get deadlineMs(): number {
    return this.settings.QUERY_DEADLINE_S * 1000;
  }

  private async withTables<Result>(
    named: NamedFile[],
    signal: AbortSignal | undefined,
    work: (pool: ParserPool, files: QueriedFile[]) => Promise<Result>,
  ): Promise<Result> {
    const distinct = [...new Map(named.map((file) => [file.resourceId, file])).values()];
    const [first] = distinct;
    if (!first || distinct.length > MOST_QUERIED_FILES)
      throw invalidArgs(`Name 1 to ${MOST_QUERIED_FILES} files.`);
    const stored = await Promise.all(
      distinct.map(async (file) => ({ id: file.resourceId, tables: await this.tablesOf(file, signal) })),
    );
    return this.requestParsers.use(first.userId, signal, async (pool) => {
      await using held = new AsyncDisposableStack();
      const files: QueriedFile[] = [];
      for (const { id, tables } of stored) {
        files.push({ id, databasePath: held.use(await this.copies.ofVariant(tables, signal)).path });
      }
      return await work(pool, files);
    });
  }

  /** The first call has a worker build them, after the whole text if that is where they are. */
  private async tablesOf(named: NamedFile, signal: AbortSignal | undefined): Promise<Variant> {
    const file = requireReady(named);
    const source = tableSourceOf(file.format);
    if (!source) {
      throw invalidArgs(
        `sql runs only on a spreadsheet, or on the tables of a PDF or a document. Read or search ${named.resourceId} instead.`,
      );
    }
    const tables = await this.waiter.waitFor<Variant>(file, signal, async () => {
      const found = await this.variants.find(file.objectId, tablesVariant(file.extractionId));
      if (found || source === 'cells' || isWholeInExcerpt(file)) return found ?? 'tables';
      const view = await this.chunks.view(file.extractionId);
      if (!view) return 'whole-text';
      return view.unreadPages.length > 0 ? 'ocr' : 'tables';
    });
    if (!tables) throw stillReading();
    return tables;
  }
}

/** Gives a handler that turns a statement's failure into advice for whoever wrote it. */
function explain(timeoutMs: number): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof ExtractionError)) throw error;
    if (error.code === 'invalid_query') throw invalidArgs(`sql: ${error.advice ?? 'not a valid SELECT'}`);
    if (error.code === 'timeout') {
      throw invalidArgs(`sql was stopped at the time limit of ${timeoutMs / 1000} s. Make it simpler.`);
    }
    throw error.code === 'too_large' ? invalidArgs('sql needs too much memory. Make it simpler.') : error;
  };
}
