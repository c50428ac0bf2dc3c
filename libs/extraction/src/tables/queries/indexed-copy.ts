// SQLite indexes a plain join by itself. It does not for NOT EXISTS, FULL JOIN or a join on an expression, which
// reconciling two files often takes, and then compares every row with every other. Such a query runs on a copy.
import { DatabaseSync } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import type { TableInfo } from '../../results.ts';
import { quoteName, ROW_NUMBER } from '../names.ts';
import { GUARDS, reads, type OpenedFile, type Usage } from './open-tables.ts';
import { comparedCalls } from './sql-text.ts';

/** Comparing this many rows with each other takes less time than copying them. */
const MOST_ROWS_WITHOUT_INDEX = 1000;
const MOST_INDEXES_PER_TABLE = 12;
/** SQLite's limit. One of them is needed for the file that is being copied. */
const MOST_ATTACHED = 10;

/** Whether a query would go through a large table once for each row of another. */
export function needsIndexes(
  database: DatabaseSync,
  sql: string,
  files: OpenedFile[],
  usage: Usage,
): boolean {
  const isLarge = files.some((file) =>
    tablesRead(file, usage).some(({ rows }) => rows > MOST_ROWS_WITHOUT_INDEX),
  );
  if (!isLarge || files.length >= MOST_ATTACHED) return false;
  const plan = database.prepare(`EXPLAIN QUERY PLAN ${sql}`).all();
  const loops = new Set(
    plan.filter(({ detail }) => String(detail).startsWith('CORRELATED')).map(({ id }) => id),
  );
  return plan.some(({ parent, detail }) => {
    if (String(detail).startsWith('SCAN') && loops.has(parent)) return true;
    if (/^(?:SCAN|SEARCH)/.test(String(detail))) loops.add(parent);
    return false;
  });
}

/** Copies the tables that a query reads into memory, and indexes the columns and expressions that it compares. */
export function openIndexedCopy(files: OpenedFile[], usage: Usage, sql: string): DatabaseSync {
  const database = new DatabaseSync(':memory:', GUARDS);
  database.exec('PRAGMA temp_store = MEMORY');
  const calls = comparedCalls(sql);
  let indexes = 0;
  for (const file of files) {
    const schema = quoteName(file.id);
    database.exec(`ATTACH ':memory:' AS ${schema}`);
    database.prepare('ATTACH ? AS original').run(`${pathToFileURL(file.databasePath).href}?mode=ro`);
    for (const { name, columns } of tablesRead(file, usage)) {
      const table = quoteName(name);
      const used = columns.filter((column) => reads(usage, file.id, name, column.name));
      const names = used.map((column) => quoteName(column.name));
      const definitions = columns.map((column) => `${quoteName(column.name)} ${column.type}`);
      const copied = [ROW_NUMBER, ...columns.map((column) => quoteName(column.name))].join();
      database.exec(`CREATE TABLE ${schema}.${table} (${definitions.join()})`);
      database.exec(`INSERT INTO ${schema}.${table} (${copied}) SELECT ${copied} FROM original.${table}`);
      for (const key of [...calls, ...names].slice(0, MOST_INDEXES_PER_TABLE)) {
        try {
          database.prepare(`CREATE INDEX ${schema}." ${++indexes}" ON ${table} (${key})`).run();
        } catch {
          // The expression is about another table, or is of a kind that cannot be indexed.
        }
      }
    }
    // Statistics let SQLite choose the index that tells rows apart best.
    database.exec(`DETACH original; PRAGMA analysis_limit = 1000; ANALYZE ${schema}`);
  }
  database.exec('PRAGMA query_only = ON');
  return database;
}

function tablesRead({ id, tables }: OpenedFile, usage: Usage): TableInfo[] {
  return tables.filter(({ name }) => reads(usage, id, name, null));
}
