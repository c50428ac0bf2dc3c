import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { extractionOf } from '../../../../../test/fixtures/reading.ts';
import { folder, save, tablesOf } from '../../../../../test/fixtures/sheets-reading.ts';
import { buildTextTables } from '../build-tables.ts';
import { exportQuery } from './export-query.ts';
import { needsIndexes, openIndexedCopy } from './indexed-copy.ts';
import { allowOnlyReading, listTables, openTables } from './open-tables.ts';
import { runQuery } from './run-query.ts';

async function csv(id: string, content: string) {
  const source = save('csv', content);
  await tablesOf(source);
  return { id, databasePath: `${source.path}.sqlite` };
}

async function document(id: string, syntax: 'tabs' | 'markdown', pages: string[], caveats: string[] = []) {
  const chunksPath = join(folder, `${id}.json`);
  writeFileSync(
    chunksPath,
    JSON.stringify(pages.map((text, at) => ({ page: syntax === 'tabs' ? at + 1 : null, text }))),
  );
  await buildTextTables({ chunksPath, syntax, caveats, databasePath: `${chunksPath}.sqlite` });
  return { id, databasePath: `${chunksPath}.sqlite` };
}

const bank = await csv('bank', 'Ref,Paid\nA-1,10\nA-2,5\nTotal,15\n');
const invoices = await csv('invoices', 'Ref,Due\nA-1,10\nA-2,8\nA-3,4\n');
const files = [bank, invoices];
const advice = (pattern: RegExp) => expect.objectContaining({ advice: expect.stringMatching(pattern) });

describe('a query over several files', () => {
  test('joins them, and says which file a note is about', () => {
    const sql = 'SELECT Ref, Due - coalesce(Paid, 0) FROM invoices.data LEFT JOIN bank.data b USING (Ref)';
    expect(runQuery({ files, sql })).toMatchObject({
      rows: [
        ['A-1', 0],
        ['A-2', 3],
        ['A-3', 4],
      ],
      notes: [expect.stringMatching(/^In bank: "data" leaves out 1 row of totals/)],
    });
  });

  test.each([
    ['SELECT count(*) FROM data', /Several files have a table of that name[^]*"invoices"\."data" \("Ref"/],
    ['SELECT * FROM other.data', /no such table[^]*"bank"\."data"/],
    ['WITH t AS (SELECT 1) DELETE FROM bank.data', /exactly one SELECT/],
    ['SELECT file FROM pragma_database_list', /exactly one SELECT/],
  ])('refuses %s', (sql, pattern) => {
    expect(() => runQuery({ files, sql })).toThrow(advice(pattern));
  });

  test('takes a bare name that only one file has, and a qualified one with one file', () => {
    expect(runQuery({ files, sql: 'SELECT Paid FROM "data totals"' }).rows).toEqual([[15]]);
    expect(runQuery({ files: [bank], sql: 'SELECT count(*) FROM bank.data, data d' }).rows).toEqual([[4]]);
  });
});

describe("a document's table", () => {
  test('runs over pages, tells the page of each row, and is typed as a sheet is', async () => {
    const header = 'Day\tPayee\tAmount\n';
    const file = await document(
      'statement',
      'tabs',
      [
        `[Page 1]\n${header}28/11/24\tRent\t1,200.50\n29/11/24\tFuel\t~~60.00~~ 30.00\n`,
        `[Page 2]\n${header}02/12/24\tRent\t10.25 CR\nTotal\t\t1,220.25\n`,
      ],
      ['A page is missing.'],
    );
    expect(listTables({ files: [file] })[0]).toMatchObject({ name: 'table_1', rows: 3, pages: [1, 2] });
    expect(runQuery({ files: [file], sql: 'SELECT * FROM table_1' })).toMatchObject({
      columns: ['Day', 'Payee', 'Amount', 'page'],
      rows: [
        ['2024-11-28', 'Rent', 1200.5, 1],
        ['2024-11-29', 'Fuel', 30, 1],
        ['2024-12-02', 'Rent', -10.25, 2],
      ],
      notes: expect.arrayContaining(['A page is missing.']),
    });
  });

  test('sums a merged amount once, and takes its decimal mark from the text around it', async () => {
    const text =
      'The fee is 2.50.\n\n| Shop | Rent |\n| --- | --- |\n| A | 1,400 |\n| B | 1,400 [merged] |\n';
    const file = await document('lease', 'markdown', [text]);
    expect(runQuery({ files: [file], sql: 'SELECT sum(Rent) FROM table_1' }).rows).toEqual([[1400]]);
  });
});

describe('a whole result as a file', () => {
  const path = join(folder, 'result');
  const counting = (rows: number) =>
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT ${rows})`;
  const sql = `${counting(2500)} SELECT -i AS "=a", '=1+1' AS b, '-5' AS c, '@é,' || char(10) AS d, '2024-03-15' AS e FROM n`;

  test('in CSV has every row, and guards text that would be run as a formula', async () => {
    await exportQuery({ files, sql, format: 'csv', path });
    const lines = readFileSync(path, 'utf8').split('\r\n');
    expect(lines).toHaveLength(2502);
    expect(lines.slice(0, 2)).toEqual([`\ufeff"'=a",b,c,d,e`, `-1,"'=1+1",-5,"'@é,\n",2024-03-15`]);
  });

  test('in XLSX has every row, with text as text and days as dates', async () => {
    await exportQuery({ files, sql, format: 'xlsx', path });
    const [sheet] = (await new ExcelJS.Workbook().xlsx.readFile(path)).worksheets;
    expect(sheet.rowCount).toBe(2501);
    expect(sheet.getRow(2501).values).toEqual([
      undefined,
      -2500,
      '=1+1',
      '-5',
      '@é,\n',
      new Date('2024-03-15'),
    ]);
  });

  test.each([
    ['csv', `${counting(200)} SELECT hex(zeroblob(3e5)) FROM n`, /at most/],
    ['xlsx', 'SELECT hex(zeroblob(2e4))', /too long for a cell/],
  ] as const)('in %s is refused when it is too large, and leaves no file', async (format, large, pattern) => {
    await expect(exportQuery({ files, sql: large, format, path })).rejects.toEqual(advice(pattern));
    expect(existsSync(path)).toBe(false);
  });
});

test("a document's excerpt names its first tables as a query does", async () => {
  const table = (name: string) =>
    `<table><tr><th>${name}<th>Cost<tr><td>a<td>1<tr><td>b<td>2</table><p>Next</p>`;
  const { excerpt } = await extractionOf(table('Part') + table('Van'), { name: 'lists.html' });
  expect(excerpt.sections[0]).toMatchObject({
    table: { name: 'table_1', columns: ['Part', 'Cost'] },
    moreTables: [{ name: 'table_2', columns: ['Van', 'Cost'] }],
  });
});

describe('a query that would compare every row with every other', () => {
  const rows = (from: number) =>
    Array.from({ length: 1500 }, (_, index) => `R-${from + index},${index % 9}\n`).join('');
  let large: Awaited<ReturnType<typeof csv>>[];
  beforeAll(
    async () => void (large = [await csv('a', `Ref,n\n${rows(0)}`), await csv('b', `Ref,n\n${rows(3)}`)]),
  );

  test.each([
    ['a.data x WHERE NOT EXISTS (SELECT 1 FROM b.data y WHERE y.Ref = x.Ref)', 3],
    ['a.data x FULL JOIN b.data y ON x.Ref = y.Ref', 1503],
    [`a.data x JOIN b.data y ON lower(trim(x."Ref", ' (')) = lower(trim(y."Ref", ' ('))`, 1497],
  ])('FROM %s runs on a copy whose indexes it can use', (from, count) => {
    const sql = `SELECT count(*) FROM ${from}`;
    expect(runQuery({ files: large, sql }).rows).toEqual([[count]]);

    const { database, opened } = openTables(large);
    const usage = allowOnlyReading(database);
    database.prepare(sql);
    const copy = openIndexedCopy(opened, usage, sql);
    expect([database, copy].map((each) => needsIndexes(each, sql, opened, usage))).toEqual([true, false]);
    for (const each of [database, copy]) each.close();
  });
});
