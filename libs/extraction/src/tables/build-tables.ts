import { rm } from 'node:fs/promises';
import { DatabaseSync } from 'node:sqlite';
import { openWorkbook } from '../readers/sheets/open-workbook.ts';
import type { Limits, Source } from '../source.ts';
import { buildTable } from './build-table.ts';
import { tableNames } from './names.ts';
import { writeNotes, type Note } from './notes.ts';

/** Writes each visible sheet as a table of a new SQLite database. A failure leaves no file. */
export async function buildTables(
  { source, databasePath }: { source: Source; databasePath: string },
  { limits }: { limits: Limits },
): Promise<void> {
  await using workbook = await openWorkbook(source, limits);
  await rm(databasePath, { force: true });
  try {
    using database = new DatabaseSync(databasePath);
    // The file can always be made again, so it needs no journal.
    database.exec('PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN');
    const notes: Note[] = [];
    for (const named of tableNames(workbook.sheets)) {
      if (!named.sheet.hidden) notes.push(...(await buildTable(database, named, workbook.delimiter)));
    }
    writeNotes(database, notes);
    database.exec('COMMIT');
  } catch (error) {
    await rm(databasePath, { force: true });
    throw error;
  }
}
