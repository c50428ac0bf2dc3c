import { linesOf, save, textOf } from '../../../../../../test/fixtures/sheets-reading.ts';
import { xls } from '../../../../../../test/fixtures/sheets-xls.ts';
import { formatted } from '../../../../../../test/fixtures/sheets.ts';

test('reads an Excel 95 file in its code page', async () => {
  const file = xls({ Лист: [['Привет', formatted(5, '0" шт"'), { result: 'да' }]] }, { codePage: 1251 });
  expect(await textOf(save('xls', file))).toBe('[Sheet: Лист]\nПривет,5 шт,да\n');
});

test('reads strings that run on from one record into the next', async () => {
  const texts = Array.from({ length: 40 }, (_, index) => `${index}語`.repeat(index * 60 + 1));
  expect(await linesOf(save('xls', xls({ S: texts.map((text) => [text]) })))).toEqual(texts);
});

test('gives the results of formulas', async () => {
  const file = xls({ S: [[{ result: 'text' }, formatted({ result: 0.25 }, '0%')]] });
  expect(await linesOf(save('xls', file))).toEqual(['text,25%']);
});

test('an encrypted workbook is password_protected', async () => {
  const file = xls({ S: [['a']] }, { encrypted: true });
  await expect(textOf(save('xls', file))).rejects.toMatchObject({ code: 'password_protected' });
});
