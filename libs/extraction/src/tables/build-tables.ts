import { readFile, rm } from 'node:fs/promises';
import { DatabaseSync } from 'node:sqlite';
import { openWorkbook } from '../readers/sheets/open-workbook.ts';
import { STRIKES_BY_RULE } from '../readers/sheets/sheet-warnings.ts';
import { isCutAtLimit } from '../reading/read-whole.ts';
import type { Chunk } from '../results.ts';
import type { Limits, Source } from '../source.ts';
import { findTables } from '../text-tables/find-tables.ts';
import type { TableSyntax } from '../text-tables/fragments.ts';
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
  const caveats = workbook.strikesByRule ? [STRIKES_BY_RULE] : [];
  await writeDatabase(databasePath, caveats, async (database) => {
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

const TEXT_IS_CUT = 'The file is too long to be read to its end. The rows past that point are missing.';

interface TextTablesInput {
  /** A file that holds a document's whole text, as a JSON array of chunks. */
  chunksPath: string;
  syntax: TableSyntax;
  /** What the text lacks. Every answer has these among its notes. */
  caveats: string[];
  databasePath: string;
}

/** Writes the tables in a document's text to a new SQLite database. */
export async function buildTextTables({
  chunksPath,
  syntax,
  caveats,
  databasePath,
}: TextTablesInput): Promise<void> {
  const chunks = JSON.parse(await readFile(chunksPath, 'utf8')) as Chunk[];
  const all = isCutAtLimit(chunks) ? [...caveats, TEXT_IS_CUT] : caveats;
  await writeDatabase(databasePath, all, (database) => {
    const context = { database, conventions: { decimalMark: decimalMarkIn(chunks) } };
    return findTables(chunks, syntax).map((found, position) => buildDocumentTable(context, found, position));
  });
}

/** A failure leaves no file. */
async function writeDatabase(
  path: string,
  caveats: string[],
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
    await appendCatalogue(path, { ...catalogue, caveats });
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  }
}
