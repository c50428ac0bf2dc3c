import * as fc from 'fast-check';
import { excerptOf, save, tablesOf } from '../../../../../test/fixtures/sheets-reading.ts';

/** Each table as its name, its columns and its count of rows. In `content`, a slash ends a line. */
async function found(content: string): Promise<string[]> {
  const query = await tablesOf(save('csv', content.replaceAll('/', '\n')));
  return query('SELECT name FROM sqlite_schema ORDER BY name')
    .rows.flat()
    .map((name) => {
      const { columns, rows } = query(`SELECT * FROM "${name}"`);
      return `${name}: ${columns.join()} (${rows.length})`;
    });
}

test.each([
  [
    'stacked',
    'Team,Cost/a,1/b,2//Van,Year,Km/x,2019,84/y,2022,31',
    ['data: Team,Cost (2)', 'data_2: Van,Year,Km (2)'],
  ],
  [
    'under titles',
    'Plan/Team,Cost/a,1/b,2//Actual/Team,Cost/a,3/b,4',
    ['data: Team,Cost (2)', 'data_2: Team,Cost (2)'],
  ],
  [
    'with only a total between',
    'Team,Cost/a,1/b,2/Total,3/Van,Km/x,84',
    ['data: Team,Cost (2)', 'data totals: Team,Cost (1)', 'data_2: Van,Km (1)'],
  ],
  [
    'of figures and of text',
    'Team,Cost/a,1/b,2//Name,Role/Ada,Lead/Bo,Clerk',
    ['data: Team,Cost (2)', 'data_2: Name,Role (2)'],
  ],
  [
    'side by side',
    'Area,Units,,Part,Price/N,10,,Bolt,2/S,20,,Nut,1/,,,Screw,4',
    ['data: Area,Units (2)', 'data_2: Part,Price (3)'],
  ],
  [
    'side by side and equally long',
    'Area,Units,,Part,Price/N,10,,Bolt,2/S,20,,Nut,1',
    ['data: Area,Units (2)', 'data_2: Part,Price (2)'],
  ],
  [
    'side by side above a wide one',
    'A,B,,C,D/n,1,,x,2/s,2,,y,3/,,,z,4//E,F,G,H,I/p,1,2,3,4/q,1,2,3,4',
    ['data: A,B (2)', 'data_2: C,D (3)', 'data_3: E,F,G,H,I (2)'],
  ],
  [
    'alike but far apart',
    'Team,Cost/a,1/b,2///Team,Cost/c,3',
    ['data: Team,Cost (2)', 'data_2: Team,Cost (1)'],
  ],
])('tables %s are told apart', async (_, content, tables) => {
  expect(await found(content)).toEqual(tables);
});

test.each([
  ['empty rows between groups', 'Team,Cost/a,1//b,2/c,TBD//d,TBD/e,4', 'Team,Cost (5)'],
  ['an empty row after each', 'Team,Cost//a,1//b,ask//c,3//d,4', 'Team,Cost (4)'],
  ['headings', 'Id,Name,Qty,Cost/1,a,1,5//Group,South/2,b,2,6/3,c,3,7', 'Id,Name,Qty,Cost (4)'],
  ['an empty column', 'Line,Q1,Q2,,Q3,Q4/a,1,2,,3,4/b,1,2,,3,4', 'Line,Q1,Q2,Q3,Q4 (2)'],
  [
    'a header on each page',
    'Stock page 1/Part,Qty/a,1/b,2//Stock page 2/Part,Qty/c,3/Part,Qty/d,4',
    'Part,Qty (4)',
  ],
  [
    'facts above it',
    'Account,Current/Opening balance,100/Closing balance,90//Day,Payee,Sum/2024-01-02,a,-4/2024-01-03,b,-6',
    'Day,Payee,Sum (2)',
  ],
  ['notes below it', 'Team,Staff,Cost/a,1,5/b,2,6//Unaudited/Source: payroll', 'Team,Staff,Cost (2)'],
  ['a row of units', 'Van,Length,Weight/,m,kg/x,5,2000/y,4,1200', 'Van,Length,Weight (2)'],
  ['units in a full row', 'Probe,Heat,Price/(name),°C,EUR/x,5,20/y,4,12', 'Probe,Heat,Price (2)'],
  ['a first record without figures', 'Van,Length,Weight/x,ask,ask/y,4,1200/z,5,900', 'Van,Length,Weight (3)'],
  [
    'names of groups above',
    'Area,Sales,,Costs,/,Plan,Real,Plan,Real/N,1,2,3,4/S,1,2,3,4',
    'Area,Sales Plan,Sales Real,Costs Plan,Costs Real (2)',
  ],
  [
    'names of parts below',
    'Id,Day,Payee,Amount,/,,,Net,Gross/1,2024-01-02,a,5,6/2,2024-01-03,b,7,8',
    'Id,Day,Payee,Amount Net,Amount Gross (2)',
  ],
  [
    'a fact just above',
    'Client,Acme/Day,Payee,Net,Gross/2024-01-02,a,5,6/2024-01-03,b,7,8',
    'Day,Payee,Net,Gross (2)',
  ],
  ['a Markdown fence', 'Here it is:/```csv/Team,Cost/a,1/b,2/```', 'Team,Cost (2)'],
])('a table with %s stays one', async (_, content, table) => {
  expect(await found(content)).toEqual([`data: ${table}`]);
});

test('the excerpt and the first table both name the other tables', async () => {
  const source = save('csv', 'Team,Cost\na,1\nb,2\n\nFleet\nVan,Km\nx,84\n');
  expect((await excerptOf(source, 1000)).sections[0].moreTables).toEqual([
    { name: 'data_2', columns: ['Van', 'Km'] },
  ]);
  expect((await tablesOf(source))('SELECT sum(Cost) FROM data').notes).toEqual([
    expect.stringContaining(`"data_2" (under 'Fleet': Van, Km)`),
  ]);
});

test('stacked tables of any length each keep their own rows', async () => {
  const length = fc.oneof(fc.integer({ min: 2, max: 130 }), fc.integer({ min: 900, max: 9000 }));
  const property = fc.asyncProperty(fc.array(length, { minLength: 2, maxLength: 4 }), async (lengths) => {
    const tables = lengths.map(
      (rows, at) => `Name${at},Cost\n${'a long enough name,7\n'.repeat(rows - 1)}last,0.5\n`,
    );
    const query = await tablesOf(save('csv', tables.join('\n')));
    const sums = lengths.map(
      (_, at) => query(`SELECT sum(Cost) FROM data${at ? `_${at + 1}` : ''}`).rows[0][0],
    );
    expect(sums).toEqual(lengths.map((rows) => 7 * (rows - 1) + 0.5));
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
});
