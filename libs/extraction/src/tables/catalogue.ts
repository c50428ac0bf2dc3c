// What SQL cannot tell about a file's tables is kept as JSON after the database's last page. SQLite ignores what
// lies there, so one file holds everything, and a query that lists the tables finds only the file's own.
import { appendFile } from 'node:fs/promises';
import type { DatabaseSync } from 'node:sqlite';
import { FileReader } from '../file-reader.ts';
import type { TableInfo } from '../results.ts';
import { quoteName, type TableName } from './names.ts';

/** Fields of an SQLite file's header. */
const HEADER = { bytes: 100, pageSize: 16, pageCount: 28 };

/** A way in which a table, or one column of it, is not what its file shows. */
export interface Note {
  table: string;
  column: string | null;
  text: string;
}

export interface BuiltTable extends TableName {
  pages: number[];
  notes: Note[];
}

export interface Catalogue {
  tables: TableInfo[];
  notes: Note[];
  /** Notes on the file as a whole. */
  caveats: string[];
}

export function catalogueOf(database: DatabaseSync, built: BuiltTable[]): Omit<Catalogue, 'caveats'> {
  const columnsOf = database.prepare('SELECT name, type FROM pragma_table_info(?)');
  const tables = built.flatMap(({ table, totalsTable, pages }) =>
    [table, totalsTable].flatMap((name) => {
      const columns = columnsOf
        .all(name)
        .map((column) => ({ name: String(column.name), type: String(column.type) }));
      if (columns.length === 0) return [];
      const rows = Number(database.prepare(`SELECT count(*) AS n FROM ${quoteName(name)}`).get()?.n);
      return [{ name, columns, rows, pages }];
    }),
  );
  return { tables, notes: built.flatMap(({ notes }) => notes) };
}

/** The database must be closed. */
export function appendCatalogue(databasePath: string, catalogue: Catalogue): Promise<void> {
  return appendFile(databasePath, JSON.stringify(catalogue));
}

export function readCatalogue(databasePath: string): Catalogue {
  using file = new FileReader(databasePath);
  const header = file.read(0, HEADER.bytes);
  const end = header.readUInt16BE(HEADER.pageSize) * header.readUInt32BE(HEADER.pageCount);
  return JSON.parse(file.read(end, file.size).toString()) as Catalogue;
}
