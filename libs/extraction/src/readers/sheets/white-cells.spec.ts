import ExcelJS from 'exceljs';
import { linesOf, save, warningsOf } from '../../../../../test/fixtures/sheets-reading.ts';

it('names the cells with white text and no fill, and still reads them', async () => {
  const workbook = new ExcelJS.Workbook();
  const sheet = workbook.addWorksheet('Fees');
  sheet.addRows([
    ['Item', 'Fee'],
    ['Tea', 4],
    ['Floor', 9],
  ]);
  for (const address of ['A1', 'B2']) sheet.getCell(address).font = { color: { argb: 'FFFFFFFF' } };
  sheet.getCell('A3').font = { color: { theme: 0 } };
  sheet.getCell('A1').fill = { type: 'pattern', pattern: 'solid', fgColor: { argb: 'FF003366' } };
  const source = save('xlsx', Buffer.from(await workbook.xlsx.writeBuffer()));

  expect(await linesOf(source)).toEqual(['Item,Fee', 'Tea,4', 'Floor,9']);
  expect(await warningsOf(source)).toEqual([
    { code: 'hidden_content', detail: expect.stringContaining('such as "Fees"!B2, "Fees"!A3.') },
  ]);
});
