import { SAVERS, type MarkedSheet } from '../../../../../test/fixtures/sheets-marked.ts';
import {
  linesOf,
  rangeOf,
  save,
  tablesOf,
  textOf,
  upload,
  warningsOf,
} from '../../../../../test/fixtures/sheets-reading.ts';

describe.each(SAVERS)('in %s', (_, extension, write) => {
  const saved = async (sheet: MarkedSheet) => {
    const content = await write(sheet);
    return extension === 'ods' ? save('ods', content) : upload(`book.${extension}`, content);
  };

  test('struck text is marked, and a query takes only the rest', async () => {
    const rows = [
      ['Item', 'Price'],
      ['Monitor', 240],
      ['~~Dock~~', { struck: 180 }],
      ['Keys', '~~55~~ 45'],
      ['Mouse', { struck: 20 }],
    ];
    const source = await saved({ rows });
    expect(await linesOf(source)).toEqual([
      'Item,Price',
      'Monitor,240',
      '~~Dock~~,~~180~~',
      'Keys,~~55~~ 45',
      'Mouse,~~20~~',
    ]);
    expect((await tablesOf(source))('SELECT count(*), sum(Price) FROM S')).toMatchObject({
      rows: [[3, 285]],
      notes: [expect.stringContaining('1 struck-out row'), expect.stringContaining('struck out in 2 cells')],
    });
    expect(await warningsOf(source)).toEqual([]);
  });

  test('a hidden column is named and not read, and a hidden row is marked and counted', async () => {
    const rows = [
      ['Item', 'Cost', 'Price'],
      ['Bolt', 771, 5],
      ['Nut', 772, 6],
    ];
    const source = await saved({ rows, hiddenColumns: [1], hiddenRows: [2], comments: { B2: 'secret' } });
    expect(await linesOf(source)).toEqual([
      '[Column B: Cost (hidden, not read)]',
      'Item,,Price',
      'Bolt,,5',
      '[hidden row] Nut,,6',
    ]);
    expect((await tablesOf(source))('SELECT * FROM S')).toMatchObject({
      rows: [
        ['Bolt', 5],
        ['Nut', 6],
      ],
      notes: [
        expect.stringContaining('hidden columns: B'),
        expect.stringContaining('1 hidden or filtered row'),
      ],
    });
    expect((await warningsOf(source)).map(({ code }) => code)).toEqual(['hidden_content', 'hidden_content']);
    expect(await rangeOf(source, 'B2:C3')).not.toMatch(/77|secret/);
  });

  test('a merged label is in each row, and a merged amount is summed once', async () => {
    const rows = [
      ['Year', 'Region', 'Shop', 'Sales', 'Rent'],
      [2024, 'North', 'Harbour', 1200, 30],
      [null, null, 'Market', 800, null],
      [null, 'South', 'Abbey', 900, 10],
    ];
    const source = await saved({ rows, merges: ['A2:A4', 'B2:B3', 'E2:E3'] });
    expect((await linesOf(source))[2]).toBe('2024,North,Market,800,30 [merged]');
    expect(
      (await tablesOf(source))('SELECT Year, Region, sum(Sales), sum(Rent) FROM S GROUP BY 1, 2').rows,
    ).toEqual([
      [2024, 'North', 2000, 30],
      [2024, 'South', 900, 10],
    ]);
  });

  test('a header of two rows names each column by both', async () => {
    const rows = [
      ['Region', 'Revenue', null, 'Costs', null],
      [null, 2023, 2024, 2023, 2024],
      ['North', 5, 6, 3, 4],
      ['South', 1, 2, 3, 4],
    ];
    const query = await tablesOf(await saved({ rows, merges: ['A1:A2', 'B1:C1', 'D1:E1'] }));
    expect(query('SELECT * FROM S')).toMatchObject({
      columns: ['Region', 'Revenue 2023', 'Revenue 2024', 'Costs 2023', 'Costs 2024'],
      rows: { length: 2 },
    });
  });

  test('a comment follows its row, also on an empty cell', async () => {
    const source = await saved({
      rows: [['a', 1], ['b', 2], [null]],
      comments: { B1: 'Too high?', A3: 'More to come' },
    });
    expect(await textOf(source)).toMatch(
      /^\[Sheet: S\]\na,1\n\[Comment on B1( by \w+)?: Too high\?\]\nb,2\n\[Comment on A3( by \w+)?: More to come\]\n$/,
    );
  });
});
