import type { DatabaseSync, SQLOutputValue, StatementSync } from 'node:sqlite';
import { ExtractionError } from '../../extraction-error.ts';
import { withoutFloatNoise } from '../../readers/sheets/formats/number-format.ts';
import type { Cell } from '../../results.ts';
import { quoteText } from '../wording.ts';
import { useDecimalSums } from './decimal-sum.ts';
import { needsIndexes, openIndexedCopy } from './indexed-copy.ts';
import {
  allowOnlyReading,
  openTables,
  type OpenedFile,
  type QueriedFile,
  type Usage,
} from './open-tables.ts';
import { ambiguityAdvice, failureAdvice, notesOn, ONE_SELECT, textSumAdvice } from './query-advice.ts';
import { withRealDivision } from './sql-text.ts';

/** Spaces, comments and semicolons. */
const NOTHING = /^(?:[\s;]|--[^\n]*|\/\*[^]*?(?:\*\/|$))*/;

export interface Query {
  files: QueriedFile[];
  sql: string;
}

/** One SELECT on the tables of some files. It can neither write nor open another file. */
export class Select implements Disposable {
  readonly columns: string[];
  private readonly database: DatabaseSync;
  private readonly files: OpenedFile[];
  private readonly sql: string;
  private readonly usage: Usage;
  private readonly statement: StatementSync;
  /** The first text that a sum passed over. */
  private skipped: string | undefined;

  constructor({ files, sql }: Query) {
    const { database, opened } = openTables(files);
    this.database = database;
    this.files = opened;
    this.sql = sql;
    try {
      this.usage = this.guard();
      // A column without an alias is named after the statement as it was typed.
      this.columns = prepareSelect(database, sql)
        .columns()
        .map(({ name }) => name);
      refuseWith(ambiguityAdvice(opened, this.usage));
      const exact = withRealDivision(sql).replace(NOTHING, '');
      if (needsIndexes(database, exact, opened, this.usage)) {
        this.database = openIndexedCopy(opened, this.usage, exact);
        database.close();
        this.guard();
      }
      this.statement = prepareSelect(this.database, exact);
    } catch (error) {
      this.database.close();
      throw this.explained(error);
    }
  }

  *rows(): Generator<Cell[]> {
    const { statement } = this;
    statement.setReturnArrays(true);
    statement.setReadBigInts(true);
    const isBoolean = statement.columns().map(({ type }) => type === 'BOOLEAN');
    try {
      for (const values of statement.iterate() as unknown as Iterable<SQLOutputValue[]>) {
        yield values.map((value, index) => cellOf(value, isBoolean[index] ?? false));
      }
    } catch (error) {
      throw this.explained(error);
    }
  }

  /** Call it after reading the rows. It gives the notes that go with them, or refuses an answer that would mislead. */
  conclude(): string[] {
    const notes = notesOn(this.files, this.usage);
    if (this.skipped === undefined) return notes;
    refuseWith(textSumAdvice(this.files, this.usage, this.sql, this.skipped));
    if (notes.some((note) => note.includes('skip text'))) return notes;
    return [...notes, `A sum or an average skipped text, such as ${quoteText(this.skipped)}.`];
  }

  [Symbol.dispose](): void {
    this.database.close();
  }

  private guard(): Usage {
    useDecimalSums(this.database, (text) => (this.skipped ??= text));
    return allowOnlyReading(this.database);
  }

  private explained(error: unknown): unknown {
    if (error instanceof ExtractionError || !Error.isError(error)) return error;
    return new ExtractionError('invalid_query', failureAdvice(error.message, this.files));
  }
}

function refuseWith(advice: string | undefined): void {
  if (advice) throw new ExtractionError('invalid_query', advice);
}

function prepareSelect(database: DatabaseSync, sql: string): StatementSync {
  const text = sql.replace(NOTHING, '');
  if (!/^(select|with)\b/i.test(text)) refuseWith(ONE_SELECT);
  const statement = database.prepare(text);
  if (text.slice(statement.sourceSQL.length).replace(NOTHING, '')) refuseWith(ONE_SELECT);
  return statement;
}

function cellOf(value: SQLOutputValue, isBoolean: boolean): Cell {
  if (typeof value === 'bigint') {
    if (isBoolean && (value === 0n || value === 1n)) return value === 1n;
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  }
  if (typeof value === 'number') return Number.isFinite(value) ? withoutFloatNoise(value) : String(value);
  return value === null || typeof value === 'string' ? value : Buffer.from(value).toString('hex');
}
