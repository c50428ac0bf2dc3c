import { constants, DatabaseSync, type SQLOutputValue, type StatementSync } from 'node:sqlite';
import { characterBoundary } from '#excerpt';
import { ExtractionError } from '../extraction-error.ts';
import { withoutFloatNoise } from '../readers/sheets/formats/number-format.ts';
import type { Cell, QueryResult } from '../results.ts';
import { useDecimalSums } from './decimal-sum.ts';
import { notesOn, readNotes } from './notes.ts';
import { ambiguityAdvice, failureAdvice, ONE_SELECT, readSchema, type Usage } from './query-advice.ts';

const MOST_ROWS = 1000;
const MOST_CHARACTERS = 200_000;
const LONGEST_VALUE_BYTES = 16 * 1024 * 1024;

/** Spaces, comments and semicolons. */
const NOTHING = /^(?:[\s;]|--[^\n]*|\/\*[^]*?(?:\*\/|$))*/;
/** Functions that reach outside the database. */
const FORBIDDEN_FUNCTIONS = new Set(['load_extension', 'fts3_tokenizer']);

/** Runs one SELECT on the tables that `buildTables` made. It can neither write nor open another file. */
export function runQuery({ databasePath, sql }: { databasePath: string; sql: string }): QueryResult {
  using database = new DatabaseSync(databasePath, {
    readOnly: true,
    allowExtension: false,
    defensive: true,
    // Otherwise a misspelt "column" is taken for a string, and gives a wrong answer instead of an error.
    enableDoubleQuotedStringLiterals: false,
    limits: { attach: 0, length: LONGEST_VALUE_BYTES },
  });
  database.exec('PRAGMA temp_store = MEMORY');
  useDecimalSums(database);
  const schema = readSchema(database);
  const allNotes = readNotes(database);
  const usage = allowOnlyReading(database);
  try {
    const statement = prepareSelect(database, sql);
    const advice = ambiguityAdvice(schema, usage);
    if (advice) throw new ExtractionError('invalid_query', advice);
    const notes = notesOn(allNotes, usage.columns);
    return { ...collect(statement), ...(notes.length > 0 && { notes }) };
  } catch (error) {
    if (error instanceof ExtractionError || !Error.isError(error)) throw error;
    throw new ExtractionError('invalid_query', failureAdvice(error.message, schema));
  }
}

/** Also notes what the statements prepared from now on use. */
function allowOnlyReading(database: DatabaseSync): Usage {
  const usage: Usage = { columns: [], functions: new Set() };
  database.setAuthorizer((action, table, name) => {
    if (action === constants.SQLITE_READ) usage.columns.push({ table, name });
    else if (action === constants.SQLITE_FUNCTION && name && !FORBIDDEN_FUNCTIONS.has(name)) {
      usage.functions.add(name);
    } else if (action !== constants.SQLITE_SELECT && action !== constants.SQLITE_RECURSIVE) {
      return constants.SQLITE_DENY;
    }
    return constants.SQLITE_OK;
  });
  return usage;
}

function prepareSelect(database: DatabaseSync, sql: string): StatementSync {
  const text = sql.replace(NOTHING, '');
  if (!/^(select|with)\b/i.test(text)) throw new ExtractionError('invalid_query', ONE_SELECT);
  const statement = database.prepare(text);
  const following = text.slice(statement.sourceSQL.length).replace(NOTHING, '');
  if (following) throw new ExtractionError('invalid_query', ONE_SELECT);
  return statement;
}

function collect(statement: StatementSync): QueryResult {
  statement.setReturnArrays(true);
  statement.setReadBigInts(true);
  const described = statement.columns();
  const result: QueryResult = { columns: described.map(({ name }) => name), rows: [], truncated: false };
  let room = MOST_CHARACTERS;
  for (const values of statement.iterate() as unknown as Iterable<SQLOutputValue[]>) {
    const row = values.map((value, index) => cellOf(value, described[index]?.type === 'BOOLEAN'));
    room -= JSON.stringify(row).length;
    if (room < 0 && result.rows.length === 0) result.rows.push(shortened(row));
    if (room < 0 || result.rows.length === MOST_ROWS) return { ...result, truncated: true };
    result.rows.push(row);
  }
  return result;
}

/** A first row that is too long by itself still shows how it starts. */
function shortened(row: Cell[]): Cell[] {
  const share = Math.floor(MOST_CHARACTERS / row.length);
  return row.map((cell) => (typeof cell === 'string' ? cell.slice(0, characterBoundary(cell, share)) : cell));
}

function cellOf(value: SQLOutputValue, isBoolean: boolean): Cell {
  if (typeof value === 'bigint') {
    if (isBoolean && (value === 0n || value === 1n)) return value === 1n;
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  }
  if (typeof value === 'number') return Number.isFinite(value) ? withoutFloatNoise(value) : String(value);
  return value === null || typeof value === 'string' ? value : Buffer.from(value).toString('hex');
}
