import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { folder, save, tablesOf } from '../../../../../test/fixtures/sheets-reading.ts';

const query = await tablesOf(save('csv', 'Name,Unit price\na,0.1\nb,0.2\nc,-0.3\n'));
const other = join(folder, 'other.sqlite');

function adviceOn(sql: string, run = query): string {
  try {
    run(sql);
  } catch (error) {
    expect(error.code).toBe('invalid_query');
    return error.advice;
  }
  throw new Error('The query was answered');
}

test.each([
  ['-- why\nWITH t AS (SELECT Name FROM data) SELECT count(*) FROM t; -- done', [[3]]],
  ['SELECT sum("Unit price") FROM data', [[0]]],
  ['SELECT sum("Unit price") OVER (ROWS 1 PRECEDING) FROM data', [[0.1], [0.3], [-0.1]]],
  ['SELECT sum(1), total(1), avg(1) FROM data WHERE 0', [[null, 0, null]]],
  ["SELECT 9007199254740993, x'00ff', 'a;b'", [['9007199254740993', '00ff', 'a;b']]],
])('answers %s', (sql, rows) => {
  expect(query(sql).rows).toEqual(rows);
});

test.each(['SELECT * FROM Sheet1', 'SELECT "Price" FROM data', 'SELECT FROM'])(
  '%s is answered with the tables and columns',
  (sql) => {
    expect(adviceOn(sql)).toContain('"data" ("Name" TEXT, "Unit price" REAL)');
  },
);

test.each([
  'DELETE FROM data',
  'WITH t AS (SELECT 1) DELETE FROM data',
  'WITH t AS (SELECT 1) INSERT INTO data VALUES (1, 2)',
  'SELECT 1; DROP TABLE data',
  'CREATE TEMP TABLE t (a)',
  'PRAGMA writable_schema = 1',
  'SELECT file FROM pragma_database_list',
  `ATTACH '${other}' AS other`,
  `VACUUM INTO '${other}'`,
  `SELECT load_extension('${other}')`,
  `SELECT readfile('${other}')`,
  `SELECT writefile('${other}', 'x')`,
  'SELECT zeroblob(1e9)',
  '',
])('refuses statement %#', (sql) => {
  expect(adviceOn(sql)).toMatch(/exactly one SELECT|no such function|too big/);
  expect(query('SELECT count(*) FROM data').rows).toEqual([[3]]);
  expect(existsSync(other)).toBe(false);
});

test('cuts an endless result, and a very long value', () => {
  const endless = query('WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n');
  expect([endless.rows.length, endless.truncated]).toEqual([1000, true]);
  const long = query('SELECT hex(zeroblob(1e6))');
  expect([String(long.rows[0][0]).length, long.truncated]).toEqual([200_000, true]);
});

test('does not add up numbers whose marks can be read both ways, and says how to', async () => {
  const doubtful = await tablesOf(save('csv', 'a;n\nx;1.234\ny;2.500\n'));
  const [cast] = /CAST.*?AS REAL\)/.exec(adviceOn('SELECT sum(n) FROM data', doubtful));
  expect(doubtful(`SELECT sum(${cast}) FROM data`).rows).toEqual([[3734]]);
});

test('a division keeps its fraction, and its column keeps its name', async () => {
  const scores = await tablesOf(save('csv', 'won,played,a/b\n1,4,10.00\n'));
  expect(scores(`SELECT won / played * 100, "a/b"/4, '1/2' /* 1/2 */ AS t, -won/8 FROM data`)).toMatchObject({
    columns: ['won / played * 100', '"a/b"/4', 't', '-won/8'],
    rows: [[25, 2.5, '1/2', -0.125]],
  });
});
