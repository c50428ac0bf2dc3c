import { save, tablesOf } from '../../../../test/fixtures/sheets-reading.ts';
import { formatted, xlsx } from '../../../../test/fixtures/sheets.ts';

const csv = (content: string) => tablesOf(save('csv', content));
const sheet = async (rows: unknown[][]) => tablesOf(save('xlsx', await xlsx({ data: rows })));
const ALL = 'SELECT * FROM data';

describe('values', () => {
  test('of a workbook are typed and raw, and codes keep their zeros', async () => {
    const query = await sheet([
      ['Price', 'Rate', 'Day', 'Paid', 'Zip', 'Id'],
      [
        formatted(1234.25, '"$"#,##0'),
        formatted(0.075, '0.0%'),
        new Date('2024-03-15'),
        true,
        formatted(501, '00000'),
        '007',
      ],
      [2, 1, null, false, formatted(10001, '00000'), 8],
    ]);
    expect(query(ALL)).toEqual({
      columns: ['Price', 'Rate', 'Day', 'Paid', 'Zip', 'Id'],
      rows: [
        [1234.25, 0.075, '2024-03-15', true, '00501', '007'],
        [2, 1, null, false, '10001', '8'],
      ],
      truncated: false,
    });
  });

  test('that a workbook saved as text still add up and sort as numbers', async () => {
    const query = await sheet([['Amount'], ['1,234.50'], ['9.25'], [100]]);
    expect(query('SELECT sum(Amount), max(Amount) FROM data').rows).toEqual([[1343.75, 1234.5]]);
  });

  test.each([
    [';', ['1.234,56', '2,5'], [1234.56, 2.5]],
    [';', ['1,250', '3'], [1.25, 3]],
    [';', ['1 234,5 €', '-3 €'], [1234.5, -3]],
    [',', ['"$1,234"', '($5.50)'], [1234, -5.5]],
    [',', ['7.5%', 'n/a'], [0.075, null]],
    [',', ['00501', '10001'], ['00501', '10001']],
    [',', ['12345678901234567890', '1'], ['12345678901234567890', '1']],
    [',', [' New\u00a0York ', 'Rome'], ['New York', 'Rome']],
    [',', ['TRUE', 'false'], [true, false]],
    [',', ['01/02/2024', '25/12/2024'], ['2024-02-01', '2024-12-25']],
    [
      ',',
      ['1/2/2024 3:04 PM', '"Dec 25, 2024"', '12/26/2024'],
      ['2024-01-02 15:04:00', '2024-12-25', '2024-12-26'],
    ],
  ])('after "%s", %j are %j', async (delimiter, typed, values) => {
    const query = await csv(['name', ...typed].map((text) => `k${delimiter}${text}\n`).join(''));
    expect(query('SELECT name FROM data').rows.flat()).toEqual(values);
  });

  test('far down can change what their column is', async () => {
    const query = await csv(`Title\ncode,n\n${'12,1\n'.repeat(30_000)}007,0.5,late\n`);
    expect(query('SELECT min(code), count(*), sum(n), max(column_C) FROM data').rows).toEqual([
      ['007', 30_001, 30_000.5, 'late'],
    ]);
  });

  test('add up to the cent over 40,000 rows', async () => {
    const cents = Array.from({ length: 40_000 }, (_, index) => ((index * 7919) % 1_000_003) - 500_000);
    const query = await csv(
      `id;amount\n${cents.map((n, id) => `${id};${(n / 100).toFixed(2).replace('.', ',')}\n`).join('')}`,
    );
    expect(query('SELECT sum(amount) FROM data').rows).toEqual([[cents.reduce((sum, n) => sum + n) / 100]]);
  });
});

describe('the header', () => {
  test.each([
    [
      'below a title',
      'Sales report\nBy region,,\n\nRegion,Units,Price\nNorth,1,2\n',
      ['Region', 'Units', 'Price'],
      1,
    ],
    ['of years', 'Region,2023,2024\nNorth,1,2\nSouth,3,4\n', ['Region', '2023', '2024'], 2],
    ['above text', 'Staff\nName,Team\nAda,Red\nBo,Blue\n', ['Name', 'Team'], 2],
    ['missing', 'North,1\nSouth,2\n', ['column_A', 'column_B'], 2],
    ['full of SQL', '"a""); DROP TABLE data; --",b\n1,2\n', ['a"); DROP TABLE data; --', 'b'], 1],
  ])('may be %s', async (_, content, columns, rowCount) => {
    const result = (await csv(content))(ALL);
    expect(result).toEqual({ columns, rows: expect.any(Array), truncated: false });
    expect(result.rows).toHaveLength(rowCount);
  });
});

describe('rows of totals', () => {
  test('move to a table of their own, and the answer says so', async () => {
    const query = await csv('Item,Cost\na,1\nb,2\nNorth total,3\nc,4\nd,5\nSubtotal,9\nGrand total,12\n');
    expect(query('SELECT count(*) FROM DATA').notes).toHaveLength(1);
    expect(query('SELECT sum(Cost) FROM data')).toMatchObject({
      rows: [[12]],
      notes: [expect.stringMatching(/leaves out 3 rows of totals.*"data totals"/)],
    });
    expect(query('SELECT Cost FROM "data totals"').rows.flat()).toEqual([3, 9, 12]);
  });

  test('do not change the type of the column that holds their label', async () => {
    const query = await sheet([
      ['Id', 'Cost'],
      [1, 5],
      [2, 6],
      ['Total', { formula: 'SUM(B2:B3)' }],
    ]);
    expect(query('SELECT max(Id), count(*) FROM data').rows).toEqual([[2, 2]]);
  });

  test.each([
    ['a name', 'Id,Film,Year\n1,Alien,1979\n2,Heat,1995\n3,Total Recall,1990\n'],
    ['a record like the others', 'Land,Sex,People\nA,F,1\nA,M,2\nA,Total,3\n'],
  ])('are not %s', async (_, content) => {
    expect((await csv(content))('SELECT count(*) FROM data').rows).toEqual([[3]]);
  });
});

describe('an answer has a note on', () => {
  test.each([
    ['a total that does not add up', 'a,b\nx,1\ny,2\nTotal,50\n', /Not all of them are the sum/],
    ['a record named as a total', 'a,b\nBP,9\nEni,7\nTotal,8\n', /includes 1 row labelled as a total/],
    ['figures above the header', 'Opening,100\na,b,c,d\nx,1,2,3\ny,4,5,6\n', /1 row with figures above/],
    ['a column of sides', 'a,b\n5,DR\n6,CR\n', /tells credits from debits in "b"/],
    ['failed formulas', 'a,b\nx,1\ny,#REF!\n', /"b" has no value in 1 cell/],
    ['mixed currencies', 'a,b\nx,$1\ny,€2\n', /"b" is text, because it mixes currencies/],
    ['dates in no known order', 'a,b\nx,01/02/2024\ny,03/04/2024\n', /whether day or month comes first/],
    ['columns past the limit', `${'a,'.repeat(2001)}a\n${'1,'.repeat(2001)}1\n`, /lacks 2 columns/],
  ])('%s', async (_, content, note) => {
    expect((await csv(content))(ALL).notes).toEqual([expect.stringMatching(note)]);
  });

  test('text among numbers, if it reads that column', async () => {
    const query = await csv('a,b\nw,1\nx,2\ny,6\nz,2024-01-01\n');
    expect(query('SELECT sum(b), avg(b) FROM data')).toMatchObject({
      rows: [[9, 3]],
      notes: [expect.stringContaining('"b" mixes numbers with 1 other value')],
    });
    expect(query(`SELECT max(b) FROM data WHERE typeof(b) = 'real'`).rows).toEqual([[6]]);
    expect(query('SELECT a FROM data')).not.toHaveProperty('notes');
  });
});
