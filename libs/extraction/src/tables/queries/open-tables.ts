import { constants, DatabaseSync } from 'node:sqlite';
import type { TableInfo } from '../../results.ts';
import { readCatalogue, type Catalogue } from '../catalogue.ts';
import { quoteName } from '../names.ts';

const LONGEST_VALUE_BYTES = 16 * 1024 * 1024;
export const GUARDS = {
  allowExtension: false,
  defensive: true,
  // Otherwise a misspelt "column" is taken for a string, and gives a wrong answer instead of an error.
  enableDoubleQuotedStringLiterals: false,
  limits: { length: LONGEST_VALUE_BYTES },
};
/** Functions that reach outside the database. */
const FORBIDDEN_FUNCTIONS = new Set(['load_extension', 'fts3_tokenizer']);

/** A name that several files have stands for a view of this table, which does not exist, so that using it fails. */
export const NAME_IN_SEVERAL_FILES = 'name in several files';

/** The database that `buildTables` made of one file, and the name that a query gives the file. */
export interface QueriedFile {
  id: string;
  databasePath: string;
}

export type OpenedFile = QueriedFile & Catalogue;

/** What a statement reads and calls. */
export interface Usage {
  /** `file` is undefined where SQLite does not say which it is. */
  columns: { file: string | undefined; table: string; name: string | null }[];
  functions: Set<string>;
}

export function listTables({ files }: { files: QueriedFile[] }): TableInfo[] {
  return files.flatMap(({ databasePath }) => readCatalogue(databasePath).tables);
}

/** Opens the files read-only. A table needs its file's id before it only if another file has one of that name. */
export function openTables(files: QueriedFile[]): { database: DatabaseSync; opened: OpenedFile[] } {
  const [first, second] = files;
  const database = new DatabaseSync(first && !second ? first.databasePath : ':memory:', {
    readOnly: true,
    ...GUARDS,
    limits: { ...GUARDS.limits, attach: files.length },
  });
  try {
    database.exec('PRAGMA temp_store = MEMORY');
    const opened = files.map(({ id, databasePath }) => {
      database.prepare('ATTACH ? AS ?').run(databasePath, id);
      return { id, databasePath, ...readCatalogue(databasePath) };
    });
    // SQLite would silently take the first file's table.
    const byName = Map.groupBy(
      opened.flatMap(({ tables }) => tables),
      ({ name }) => name.toLowerCase(),
    );
    for (const [table, other] of byName.values()) {
      if (!table || !other) continue;
      database.exec(
        `CREATE TEMP VIEW ${quoteName(table.name)} AS SELECT * FROM ${quoteName(NAME_IN_SEVERAL_FILES)}`,
      );
    }
    return { database, opened };
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Also notes what the statements that are prepared from now on use. */
export function allowOnlyReading(database: DatabaseSync): Usage {
  const usage: Usage = { columns: [], functions: new Set() };
  database.setAuthorizer((action, table, name, schema) => {
    if (action === constants.SQLITE_READ) {
      usage.columns.push({
        file: schema === null || schema === 'main' ? undefined : schema,
        table: table ?? '',
        name,
      });
    } else if (action === constants.SQLITE_FUNCTION && name && !FORBIDDEN_FUNCTIONS.has(name)) {
      usage.functions.add(name);
    } else if (action !== constants.SQLITE_SELECT && action !== constants.SQLITE_RECURSIVE) {
      return constants.SQLITE_DENY;
    }
    return constants.SQLITE_OK;
  });
  return usage;
}

/** Whether a statement reads a table, or one column of it. For `count(*)`, SQLite gives names as they were typed. */
export function reads({ columns }: Usage, file: string, table: string, column: string | null): boolean {
  return columns.some(
    (read) =>
      (read.file ?? file).toLowerCase() === file.toLowerCase() &&
      read.table.toLowerCase() === table.toLowerCase() &&
      (column === null || column === read.name),
  );
}
