import { zip } from '../../../../../test/fixtures/containers.ts';
import { rangeOf, save } from '../../../../../test/fixtures/sheets-reading.ts';
import {
  formatted,
  odsCell,
  odsParts,
  odsRow,
  xlsx,
  xlsxParts,
} from '../../../../../test/fixtures/sheets.ts';
import { formulaText, XLS_TOKENS, XLSB_TOKENS } from './formulas/formula-text.ts';

const book = save(
  'xlsx',
  await xlsx(
    {
      Pay: [['secret']],
      'Q1 costs': [
        ['Item', 'Cost'],
        [],
        ['Rent', formatted({ formula: 'C3*12', result: 1234.25 }, '"$"#,##0')],
        ['Power', 5],
      ],
    },
    { hidden: { Pay: 'hidden' } },
  ),
);

test.each([
  ['B3', 'B3: $1,234 (exactly 1234.25) [formula: =C3*12]\n'],
  ["'q1 costs'!$b$4:a4", 'A4: Power\nB4: 5\n'],
  ['A:A', 'A1: Item\nA3: Rent\nA4: Power\n'],
  ['2:2', '[These cells are empty.]\n'],
])('%s gives its cells', async (range, text) => {
  expect(await rangeOf(book, range)).toBe(`[Sheet: Q1 costs]\n${text}`);
});

test('says where it was cut, and gives nothing of a hidden sheet', async () => {
  expect(await rangeOf(book, 'A:B', 40)).toMatch(/B1: Cost\n\[Cut at A3\./);
  expect(await rangeOf(book, 'Pay!A1')).toBe('[Sheet: Pay (hidden, not read)]\n');
});

test.each([
  ['Sales!A1', /1 "Pay", 2 "Q1 costs"/],
  ['the top', /such as D6/],
])('%s is answered with advice', async (range, advice) => {
  await expect(rangeOf(book, range)).rejects.toMatchObject({ advice: expect.stringMatching(advice) });
});

test('a formula that was filled down moves with its cell', async () => {
  const rows =
    '<row><c r="B1"><f t="shared" si="0" ref="B1:C2">LOG10(A1)+$A$1+SUM(A$1:A1)&amp;"A1"</f><v>1</v></c></row>' +
    '<row><c r="C2"><f t="shared" si="0"/><v>2</v></c></row>';
  expect(await rangeOf(save('xlsx', zip(xlsxParts(rows))), 'C2')).toContain(
    '=LOG10(B2)+$A$1+SUM(B$1:B2)&"A1"]',
  );
});

test("an ods's formula is shown as it was typed", async () => {
  const cell = odsCell(
    '7',
    'table:formula="of:=SUM([.B2:.B5];[$Costs.A1])" office:value-type="float" office:value="7"',
  );
  expect(await rangeOf(save('ods', zip(odsParts({ S: [odsRow([cell])] }))), 'A1')).toContain(
    '=SUM(B2:B5;Costs!A1)]',
  );
});

test.each([
  ['A1*$B$2', XLS_TOKENS, '44 0000 00c0  44 0100 0100  05'],
  ['ROUND(SUM(A1:A3),2)', XLS_TOKENS, '25 0000 0200 00c0 00c0  19 10 0000  1e 0200  41 1b00'],
  [
    'IF(Costs!A1>0,"ok",-Rate)',
    XLS_TOKENS,
    '5a 0000 0000 00c0  1e 0000  0d  17 02 00 6f6b  43 01000000  13  42 03 0100',
  ],
  ['(C5+1)', XLSB_TOKENS, '4c ffffffff ffff  1e 0100  03  15'],
  ['', XLS_TOKENS, '1e 0100  41 ff7f'],
  ['', XLS_TOKENS, '1e 0100  03'],
])('the tokens of a binary formula give "%s"', (text, dialect, hex) => {
  const names = { sheet: () => 'Costs', definedName: () => 'Rate' };
  expect(
    formulaText(Buffer.from(hex.replaceAll(' ', ''), 'hex'), dialect, { row: 5, column: 3 }, names),
  ).toBe(text);
});
