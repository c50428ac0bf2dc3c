import { rm } from 'node:fs/promises';
import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { openWorkbook } from '../readers/sheets/open-workbook.ts';
import { withSample } from '../readers/sheets/with-sample.ts';
import type { Row, Sheet } from '../readers/sheets/workbook.ts';
import type { Limits, Source } from '../source.ts';
import type { Survey } from './column-type.ts';
import { findHeader, HEADER_SAMPLE_ROWS, type Header } from './find-header.ts';
import { columnNames, quoteName, tableNames } from './names.ts';
import { surveyCsv } from './survey-csv.ts';
import { surveyWorkbook } from './survey-workbook.ts';

/** Writes each visible sheet as a table of a new SQLite database. A failure leaves no file. */
export async function buildTables(
  { source, databasePath }: { source: Source; databasePath: string },
  { limits }: { limits: Limits },
): Promise<void> {
  await using workbook = await openWorkbook(source, limits);
  const { sheets, delimiter } = workbook;
  await rm(databasePath, { force: true });
  try {
    using database = new DatabaseSync(databasePath);
    // The file can always be made again, so it needs no journal.
    database.exec('PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN');
    for (const { sheet, table } of tableNames(sheets)) {
      if (sheet.hidden) continue;
      await buildTable(database, table, sheet, delimiter ? surveyCsv(delimiter) : surveyWorkbook());
    }
    database.exec('COMMIT');
  } catch (error) {
    await rm(databasePath, { force: true });
    throw error;
  }
}

/** Reads the sheet twice, because its last row can change what a column is, and rows are not kept in memory. */
async function buildTable(
  database: DatabaseSync,
  table: string,
  sheet: Sheet,
  survey: Survey,
): Promise<void> {
  const header = await eachDataRow(sheet, (row) => {
    for (const { column, value } of row) survey.see(column, value);
  });
  if (!header) return;
  const types = survey.decide();
  const columns = [...columnNames(header, [...types.keys()])].sort(([left], [right]) => left - right);
  const definitions = columns.map(
    ([column, name]) => `${quoteName(name)} ${types.get(column)?.declared ?? ''}`,
  );
  database.exec(`CREATE TABLE ${quoteName(table)} (${definitions.join()})`);

  const insert = database.prepare(
    `INSERT INTO ${quoteName(table)} VALUES (${columns.map(() => '?').join()})`,
  );
  const places = new Map(columns.map(([column], place) => [column, { place, type: types.get(column) }]));
  const values = new Array<SQLInputValue>(columns.length);
  await eachDataRow(sheet, (row) => {
    values.fill(null);
    for (const cell of row) {
      const target = places.get(cell.column);
      if (!target?.type) continue;
      const value = target.type.convert(cell.value);
      values[target.place] = typeof value === 'boolean' ? Number(value) : value;
    }
    insert.run(...values);
  });
}

/** Gives the header, unless the sheet is empty. */
async function eachDataRow(sheet: Sheet, visit: (row: Row) => void): Promise<Header | undefined> {
  let header: Header | undefined;
  for await (const rows of withSample(sheet.rows(), HEADER_SAMPLE_ROWS)) {
    const data = header ? rows : rows.slice((header = findHeader(rows)).rowsAbove);
    data.forEach(visit);
  }
  return header;
}
