import { zip } from '../../../../../../test/fixtures/containers.ts';
import { brt, wideString, xlsbParts } from '../../../../../../test/fixtures/sheets-marked.ts';
import { linesOf, save, textOf } from '../../../../../../test/fixtures/sheets-reading.ts';
import { long, words } from '../../../../../../test/fixtures/sheets-xls.ts';

test('shows numbers in their formats, and counts dates from 1904 where the workbook does', async () => {
  const parts = xlsbParts({ rows: [[43904, { struck: 0.075 }]] });
  parts['xl/workbook.bin'] = Buffer.concat([brt(153, long(1)), parts['xl/workbook.bin']]);
  parts['xl/styles.bin'] = Buffer.concat([
    brt(44, words(164), wideString('0.0%')),
    brt(47, words(0, 0, 0)),
    brt(617),
    brt(47, words(0, 14, 0)),
    brt(47, words(0, 164, 0)),
  ]);
  expect(await linesOf(save('xlsb', zip(parts)))).toEqual(['2024-03-15,7.5%']);
});

test('names a hidden sheet, and does not read it', async () => {
  const parts = xlsbParts({ rows: [['secret']] });
  parts['xl/workbook.bin'] = brt(156, long(2), long(1), wideString('a'), wideString('Pay'));
  expect(await textOf(save('xlsb', zip(parts)))).toBe('[Sheet: Pay (hidden, not read)]\n');
});

test('reads rows whose records span the chunks of the part, and refuses a part that is cut short', async () => {
  const rows = Array.from({ length: 9000 }, (_, index) => [index, 0.5]);
  const parts = xlsbParts({ rows });
  expect(await linesOf(save('xlsb', zip(parts)))).toEqual(rows.map(String));
  parts['xl/worksheets/sheet1.bin'] = parts['xl/worksheets/sheet1.bin'].subarray(0, -40);
  await expect(textOf(save('xlsb', zip(parts)))).rejects.toMatchObject({ code: 'unreadable' });
});
