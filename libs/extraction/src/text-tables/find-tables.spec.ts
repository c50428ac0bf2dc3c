import * as fc from 'fast-check';
import { pageSection } from '../page-section.ts';
import { findTables, type TextTable } from './find-tables.ts';

const HEADER = 'Date\tDetails\tPaid out\tPaid in';
const RENT = '2024-05-02\tRent\t420.00\t';
const REFUND = '2024-05-05\tRefund\t\t9.50';
const FEE = '2024-05-07\tBank fee\t12.00\t';

function tablesOf(pages: string[][], origin: 'text' | 'ocr' = 'text'): TextTable[] {
  const chunks = pages.map((lines, at) => ({
    page: at + 1,
    text: pageSection(at + 1, lines.join('\n'), origin),
  }));
  return findTables(chunks, 'tabs');
}
const linesOf = ({ rows }: TextTable) => rows.map(({ cells }) => cells.join('\t'));
const inMarkdown = (...lines: string[]) => findTables([{ page: null, text: lines.join('\n') }], 'markdown');

describe('a table that runs over pages', () => {
  it.each([
    ['with its header again', [HEADER]],
    ['without its header', []],
  ])('is one table %s, and each row has its page', (_how, header) => {
    const tables = tablesOf([
      ['Harbour Bank, page 1 of 3', 'Statement for May', HEADER, RENT, REFUND, 'Registered in Leith'],
      ['Harbour Bank, page 2 of 3', ...header, FEE, RENT, 'Registered in Leith'],
      ['Harbour Bank, page 3 of 3', ...header, REFUND, 'Registered in Leith'],
    ]);
    expect(tables.map(linesOf)).toEqual([[HEADER, RENT, REFUND, FEE, RENT, REFUND]]);
    expect(tables[0]).toMatchObject({ headerRows: 1, notes: [] });
    expect(tables[0].rows.map(({ page }) => page)).toEqual([1, 1, 1, 2, 2, 3]);
  });

  it.each(['Carried forward', 'Balance brought forward', 'Balance c/f', 'Übertrag', 'Page total'])(
    'loses the line "%s", and says so',
    (words) => {
      const carried = `\t${words}\t420.00\t9.50`;
      const [table] = tablesOf([
        [HEADER, RENT, REFUND, carried],
        [HEADER, carried, FEE],
      ]);
      expect(linesOf(table)).toEqual([HEADER, RENT, REFUND, FEE]);
      expect(table.notes).toEqual([
        expect.stringContaining(`2 in all, starting with "${words} 420.00 9.50"`),
      ]);
    },
  );

  it('keeps a record that only speaks of carrying forward', () => {
    const loss = '2024-05-09\tTax loss carried forward\t80.00\t';
    expect(tablesOf([[HEADER, RENT, loss]]).map(linesOf)).toEqual([[HEADER, RENT, loss]]);
  });

  it('passes over a letterhead that has cells of its own', () => {
    const head = (page: number) => ['Account\t12345678', `Page\t${page} of 2`, ''];
    const tables = tablesOf([
      [...head(1), HEADER, RENT],
      [...head(2), HEADER, FEE],
    ]);
    expect(tables.map(linesOf)).toEqual([head(1).slice(0, 2), [HEADER, RENT, FEE]]);
  });

  it('mends a row that the page break cuts', () => {
    const [table] = tablesOf([
      [HEADER, FEE, RENT],
      [HEADER, '\tfor the pier\t\t', REFUND],
    ]);
    expect(linesOf(table)).toEqual([HEADER, FEE, RENT.replace('Rent', 'Rent for the pier'), REFUND]);
  });

  it('starts with a header that is alone at the foot of its page', () => {
    expect(tablesOf([[HEADER], [RENT, FEE]]).map(linesOf)).toEqual([[HEADER, RENT, FEE]]);
  });

  it('names a title that stands between its parts', () => {
    const [table] = tablesOf([
      ['Current account', HEADER, RENT],
      ['Savings account', HEADER, FEE],
    ]);
    expect(table.notes).toEqual([expect.stringContaining('"Savings account" on page 2')]);
  });

  it('gives the same rows wherever its pages break and its chunks end', () => {
    const pageOfRows = fc.array(fc.constantFrom(RENT, REFUND, FEE), { minLength: 1, maxLength: 8 });
    fc.assert(
      fc.property(fc.array(pageOfRows, { minLength: 1 }), fc.boolean(), fc.nat(60), (pages, repeats, cut) => {
        const chunks = pages.flatMap((rows, at) => {
          const text = pageSection(
            at + 1,
            [...(repeats || at === 0 ? [HEADER] : []), ...rows].join('\n'),
            'text',
          );
          return [text.slice(0, cut), text.slice(cut)].map((part) => ({ page: at + 1, text: part }));
        });
        expect(findTables(chunks, 'tabs').map(linesOf)).toEqual([[HEADER, ...pages.flat()]]);
      }),
      { seed: 1 },
    );
  });
});

describe('tables stay apart', () => {
  it.each([
    ['after a total and a new title', [HEADER, RENT, '\tTotal\t420.00\t'], ['Invoice 20417', HEADER, FEE]],
    [
      'under the same years and another title',
      ['\t2024\t2023', 'Sales\t5\t4'],
      ['Cash flow', '\t2024\t2023', 'Paid\t3\t2'],
    ],
    ['under another header', [HEADER, RENT], ['Day\tItem\tCount\tPrice', '2024-05-09\tRope\t2\t19.00']],
  ])('%s', (_when, first, second) => {
    expect(tablesOf([first, second]).map(linesOf)).toEqual([
      first,
      second.filter((line) => line.includes('\t')),
    ]);
  });

  it('and tell of each other if the columns of a page without a header are unclear', () => {
    const [first, second] = tablesOf([
      [HEADER, RENT],
      ['2024-05-05\tRefund\t9.50', '2024-05-06\tRefund\t1.00'],
    ]);
    expect(first.notes).toEqual([expect.stringContaining('may go on in the first table of page 2')]);
    expect(second.notes).toEqual([expect.stringContaining('rest of the last table of page 1')]);
  });
});

it('notes OCR and ragged rows', () => {
  expect(tablesOf([[HEADER, RENT, '2024-05-05\tRefund\t9.50']], 'ocr')[0].notes).toEqual([
    expect.stringContaining('read by OCR on page 1'),
    expect.stringContaining('1 row has more or fewer cells'),
  ]);
});

it.each([
  [2, ['\tSales\tSales', 'Region\t2023\t2024', 'North\t5\t6']],
  [1, ['Name\tRole', 'Cook\tGalley', 'Mate\tBridge']],
  [1, ['Item\tPrice', 'Tools\t', 'Saw\t9.00']],
  [0, ['Saw\t9.00', 'Rope\t4.00']],
  [0, ['Ship:\tMarigold', 'Port:\tLeith']],
])('finds %i rows of header in %j', (count, lines) => {
  expect(tablesOf([lines])[0].headerRows).toBe(count);
});

describe('a Markdown table', () => {
  it('has plain cells, but for the marks of struck and merged amounts', () => {
    const [table] = inMarkdown(
      '| **Item** | Price |',
      '| --- | --- |',
      '| [Tea](https://example.com/a_(b))<br>green \\| black[^1] | ~~4.00~~ 3.50 |',
      '| 2 \\* 3 (Comment by Editor: Why?) | 3.50 [merged]<br>[Tracked change: deleted "4"] |',
    );
    expect(linesOf(table)).toEqual([
      'Item\tPrice',
      'Tea green | black\t~~4.00~~ 3.50',
      '2 * 3\t3.50 [merged]',
    ]);
  });

  it('has its slide as its page, and is not looked for in code or among tabs', () => {
    const table = ['| Item | Price |', '| --- | --- |', '| Tea | 3.50 |'];
    const tables = inMarkdown(
      '[Slide 1]',
      'a\t1',
      'b\t2',
      '```',
      ...table,
      '```',
      '[Slide 2, hidden]',
      ...table,
    );
    expect(tables.map(({ rows }) => rows.map(({ page }) => page))).toEqual([[2, 2]]);
  });
});
