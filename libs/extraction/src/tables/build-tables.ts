import { readFile, rm } from 'node:fs/promises';
import { DatabaseSync } from 'node:sqlite';
import { openWorkbook } from '../readers/sheets/open-workbook.ts';
import type { Chunk } from '../results.ts';
import type { Limits, Source } from '../source.ts';
import { findTables } from '../text-tables/find-tables.ts';
import { appendCatalogue, catalogueOf, type BuiltTable } from './catalogue.ts';
import { buildDocumentTable, decimalMarkIn } from './document-tables.ts';
import { tableNamer } from './names.ts';
import { buildSheetTables } from './sheet-tables.ts';

/** Writes the tables of each visible sheet to a new SQLite database. */
export async function buildTables(
  { source, databasePath }: { source: Source; databasePath: string },
  { limits }: { limits: Limits },
): Promise<void> {
  await using workbook = await openWorkbook(source, limits);
  const nameOf = tableNamer(workbook.sheets);
  await writeDatabase(databasePath, async (database) => {
    const context = { database, conventions: { delimiter: workbook.delimiter } };
    const built: BuiltTable[] = [];
    for (const [index, sheet] of workbook.sheets.entries()) {
      if (sheet.hidden) continue;
      built.push(
        ...(await buildSheetTables(context, sheet, index + 1, (position) => nameOf(index, position))),
      );
    }
    return built;
  });
}

interface TextTablesInput {
  /** A file that holds a document's whole text, as a JSON array of chunks. */
  chunksPath: string;
  syntax: Parameters<typeof findTables>[1];
  databasePath: string;
}

/** Writes the tables in a document's text to a new SQLite database. */
export async function buildTextTables({ chunksPath, syntax, databasePath }: TextTablesInput): Promise<void> {
  const chunks = JSON.parse(await readFile(chunksPath, 'utf8')) as Chunk[];
  await writeDatabase(databasePath, (database) => {
    const context = { database, conventions: { decimalMark: decimalMarkIn(chunks) } };
    return findTables(chunks, syntax).map((found, position) => buildDocumentTable(context, found, position));
  });
}

/** A failure leaves no file. */
async function writeDatabase(
  path: string,
  write: (database: DatabaseSync) => BuiltTable[] | Promise<BuiltTable[]>,
): Promise<void> {
  await rm(path, { force: true });
  try {
    using database = new DatabaseSync(path);
    // The file can always be made again, so it needs no journal. Setting a version gives even an empty one a header.
    database.exec('PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; PRAGMA user_version = 1');
    const catalogue = catalogueOf(database, await write(database));
    database.exec('COMMIT');
    database.close();
    await appendCatalogue(path, catalogue);
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  }
}
