import { zip } from '../../../../../../test/fixtures/containers.ts';
import { linesOf, rangeOf, save, tablesOf, textOf } from '../../../../../../test/fixtures/sheets-reading.ts';
import { odsCell, odsNumber, odsParts, odsRow } from '../../../../../../test/fixtures/sheets.ts';

const ods = (...rows: string[]) => save('ods', zip(odsParts({ S: rows })));
const date = (shown: string, iso: string) =>
  odsCell(shown, `office:value-type="date" office:date-value="${iso}"`);
const time = (shown: string, iso: string) =>
  odsCell(shown, `office:value-type="time" office:time-value="${iso}"`);
const repeated = (shown: string | null, count: number) =>
  odsCell(shown, `table:number-columns-repeated="${count}"`);

test.each([
  [odsNumber('7.5%', 0.075, 'percentage'), '7.5%', 0.075],
  [odsNumber('1.234 €', 1234.25, 'currency'), '1.234 €', 1234.25],
  [odsNumber('00501', 501), '00501', '00501'],
  [odsNumber('4.00638E+12', 4006381333931), '4006381333931', 4006381333931],
  [odsNumber('###', 12.5), '12.5', 12.5],
  [odsNumber(null, 12.5), '12.5', 12.5],
  [date('15.03.24', '2024-03-15'), '2024-03-15', '2024-03-15'],
  [date('3/15/24 8:30', '2024-03-15T08:30:00'), '2024-03-15 08:30', '2024-03-15 08:30:00'],
  [date('2024', '2024-03-15'), '2024', '2024-03-15'],
  [time('6:00 PM', 'PT18H00M00S'), '6:00 PM', '18:00:00'],
  [time('36:00', 'PT36H00M00S'), '36:00', 1.5],
  [odsCell(null, 'table:formula="of:=1+1"'), '=1+1', null],
  [odsCell('a<text:s text:c="2"/><text:span>b</text:span>'), 'a  b', 'a  b'],
])('%s shows as %s', async (cell, text, value) => {
  const source = ods(odsRow([odsCell('Value')]), odsRow([cell]));
  expect(await linesOf(source)).toEqual(['Value', text]);
  expect((await tablesOf(source))('SELECT * FROM S').rows).toEqual([[value]]);
});

test('keeps a comment apart from its cell, and leaves out zeros that their format hides', async () => {
  const comment = '<office:annotation><text:p>remark</text:p></office:annotation>';
  const cell = `<table:table-cell>${comment}<text:p>text</text:p></table:table-cell>`;
  expect(await linesOf(ods(odsRow([cell, odsNumber('', 0)])))).toEqual(['text', '[Comment on A1: remark]']);
});

test('writes out repeated cells and rows, but not the empty ones that fill a sheet', async () => {
  const source = ods(
    odsRow([repeated('x', 2), repeated(null, 1), odsCell('y'), repeated(null, 16_000)], 2),
    odsRow([repeated(null, 16_384)], 1_048_000),
  );
  expect(await linesOf(source)).toEqual(['x,x,,y', 'x,x,,y']);
});

test('counts repeats against the limit on unzipped size', async () => {
  const source = ods(odsRow([repeated('x', 16_000)], 1_000_000));
  await expect(textOf(source)).rejects.toMatchObject({ code: 'too_large' });
});

test('finds a sheet whose tag is broken over lines', async () => {
  const parts = odsParts({ S: [odsRow([odsCell('x')])] });
  parts['content.xml'] = parts['content.xml'].replace('<table:table ', '<table:table\n');
  expect(await textOf(save('ods', zip(parts)))).toBe('[Sheet: S]\nx\n');
});

test('reads sheets that are too large to be kept in memory, in any order', async () => {
  const padded = (text: string) => odsRow([odsCell(text, `x:padding="${' '.repeat(100_000)}"`)]);
  const names = (sheet: string) => Array.from({ length: 100 }, (_, index) => `${sheet}${index}`);
  const source = save('ods', zip(odsParts({ A: names('a').map(padded), B: names('b').map(padded) })));
  expect((await textOf(source)).split('\n')).toEqual([
    '[Sheet: A]',
    ...names('a'),
    '[Sheet: B]',
    ...names('b'),
    '',
  ]);
  expect(await rangeOf(source, 'B!A100')).toContain('A100: b99');
});
