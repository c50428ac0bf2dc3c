import * as fc from 'fast-check';
import { zip } from '../../../../../test/fixtures/containers.ts';
import { excerptOf, linesOf, save, tablesOf, textOf } from '../../../../../test/fixtures/sheets-reading.ts';
import { xls } from '../../../../../test/fixtures/sheets-xls.ts';
import { formatted, odsCell, odsParts, odsRow, xlsx } from '../../../../../test/fixtures/sheets.ts';

type Sheets = Record<string, string[][]>;

const makers = {
  xlsx: (sheets: Sheets, hidden: string[] = []) =>
    xlsx(sheets, { hidden: Object.fromEntries(hidden.map((name) => [name, 'hidden' as const])) }),
  xls: async (sheets: Sheets, hidden: string[] = []) => xls(sheets, { hidden }),
  ods: async (sheets: Sheets, hidden: string[] = []) => {
    const rowsOf = (rows: string[][]) => rows.map((row) => odsRow(row.map((text) => odsCell(text))));
    const tables = Object.entries(sheets).map(([name, rows]) => [name, rowsOf(rows)]);
    return zip(odsParts(Object.fromEntries(tables), hidden));
  },
};

const numbered = (count: number) =>
  Array.from({ length: count }, (_, index) => [`item ${index}`, 'in stock']);

describe.each(['xlsx', 'xls', 'ods'] as const)('%s', (format) => {
  const make = async (sheets: Sheets, hidden?: string[]) =>
    save(format, await makers[format](sheets, hidden));

  test('gives each sheet under its name, as CSV without empty rows or trailing cells', async () => {
    const source = await make({
      Übersicht: [['Title', '', ''], [], ['', ' ', ''], ['a,b', '', 'say "hi"', '']],
      Blank: [],
    });
    expect(await textOf(source)).toBe(
      '[Sheet: Übersicht]\nTitle\n"a,b",,"say ""hi"""\n[Sheet: Blank (empty)]\n',
    );
  });

  test('names a hidden sheet, and gives nothing of it as text, excerpt or table', async () => {
    const source = await make({ Pay: [['salary'], ['secret']], Staff: [['name'], ['Ada']] }, ['Pay']);
    expect(await textOf(source)).toBe('[Sheet: Pay (hidden, not read)]\n[Sheet: Staff]\nname\nAda\n');
    expect(JSON.stringify(await excerptOf(source, 1000))).not.toMatch(/salary|secret/);
    expect((await tablesOf(source))('SELECT name FROM sqlite_schema').rows).toEqual([['Staff']]);
  });

  test('shares the budget between sheets, and gives only starts of their whole text', async () => {
    const source = await make({ Long: numbered(1500), Short: numbered(3), Last: numbered(1500) });
    const wholes = (await textOf(source)).split(/(?=\[Sheet: )/);
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1000, max: 40_000 }), async (budget) => {
        const { sections } = await excerptOf(source, budget);
        const texts = sections.map(({ text }) => text);
        expect(sections.map(({ complete }) => complete)).toEqual([false, true, false]);
        expect(texts).toEqual(wholes.map((whole, index) => whole.slice(0, texts[index].length)));
        expect(texts.join('').length).toBeLessThanOrEqual(budget);
        expect(Math.min(texts[0].length, texts[2].length)).toBeGreaterThan(budget * 0.4);
      }),
      { seed: 1, numRuns: 6 },
    );
  });
});

describe.each([
  ['xlsx', xlsx],
  ['xls', xls],
] as const)('values in %s', (format, make) => {
  test('are as the spreadsheet shows them', async () => {
    const row = [formatted(45366, 'm/d/yy'), formatted(0.075, '0.0%'), formatted(501, '00000'), '007'];
    const source = save(format, await make({ S: [row, [4006381333931, -12, true, formatted('x', '"#"@')]] }));
    expect(await linesOf(source)).toEqual(['2024-03-15,7.5%,00501,007', '4006381333931,-12,TRUE,#x']);
  });

  test('count dates from 1904 where the workbook does', async () => {
    const source = save(format, await make({ S: [[formatted(43904, 'm/d/yy')]] }, { date1904: true }));
    expect(await linesOf(source)).toEqual(['2024-03-15']);
  });
});

test('a far cell is named by its column instead of thousands of commas', async () => {
  const row = Object.assign(['near'], { 16_383: 'far' });
  expect(await linesOf(save('xlsx', await xlsx({ S: [row] })))).toEqual(['near,[column XFD],far']);
});

test('an excerpt names the table and the columns that a query finds', async () => {
  const rows = [
    ['Report'],
    [],
    ['Name', 'name', null, 'Unit\nprice'],
    ['a', 'b', 'c', 1],
    ['d', 'e', 'f', 2],
  ];
  const source = save('xlsx', await xlsx({ 'Q1 sales': rows }));
  const columns = ['Name', 'name_2', 'column_C', 'Unit price'];
  expect((await excerptOf(source, 1000)).sections[0].table).toEqual({ name: 'Q1 sales', columns });
  expect((await tablesOf(source))('SELECT * FROM "Q1 sales"').columns).toEqual(columns);
});
