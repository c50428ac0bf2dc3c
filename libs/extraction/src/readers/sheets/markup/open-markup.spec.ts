import { linesOf, tablesOf, textOf, upload } from '../../../../../../test/fixtures/sheets-reading.ts';

test.each([
  ['tabs in UTF-16', Buffer.from('\ufeffItem\tUnits\r\nHinge\t120\r\n', 'utf16le')],
  ['semicolons', 'Item;Units\nHinge;120\n'],
  ['a bare table', '<table><tr><th>Item<th>Units<tr><td>Hinge<td>120</table>'],
  [
    'a table within a layout',
    '<html><body><h1>Stock</h1><table><tr><td><table><tr><td>Item</td><td>Units</td></tr><tr><td> Hinge </td><td>120</td></tr></table></td></tr></table>',
  ],
])('an .xls that holds %s can be queried', async (_, content) => {
  const query = await tablesOf(await upload('export.xls', content));
  expect(query('SELECT Item, Units FROM data').rows).toEqual([['Hinge', 120]]);
});

test("HTML gives a number's exact value to a query, and its rounded one to the text", async () => {
  const source = await upload(
    'a.xls',
    '<table><tr><td>Cost<td>Day<tr><td x:num="1.25">1.3<td x:num="45366">2024-03-15</table>',
  );
  expect(await linesOf(source)).toEqual(['Cost,Day', '1.3,2024-03-15']);
  expect((await tablesOf(source))('SELECT * FROM data').rows).toEqual([[1.25, '2024-03-15']]);
});

test('a web archive has a sheet for each page, but none for its tabs', async () => {
  const part = (type: string, body: string) => `--p\nContent-Type: text/${type}\n\n${body}\n`;
  const listed = ['R&amp;D', 'Costs'].map((name) => `<x:ExcelWorksheet><x:Name>${name}</x:Name>`).join('');
  const archive = [
    'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="p"\n\n',
    part(
      'html',
      `<html><!--${listed}--><frameset><noframes><body>No frames</body></noframes></frameset></html>`,
    ),
    part('css', '.xl65 {text-decoration:line-through;}'),
    part('html', '<html><body><table><tr><td><a target="frSheet">Costs</a></table></body></html>'),
    part('html', '<html><body><table><tr><td class=xl65>old<td>1</table></body></html>'),
    part('html', '<html><body><table><tr><td>rent<td>2</table></body></html>'),
    '--p--\n',
  ];
  expect(await textOf(await upload('a.xls', archive.join('')))).toBe(
    '[Sheet: R&D]\n~~old~~,1\n[Sheet: Costs]\nrent,2\n',
  );
});

describe('XML Spreadsheet 2003', () => {
  const xml =
    '<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Styles>' +
    '<Style ss:ID="d"><NumberFormat ss:Format="Short Date"/></Style><Style ss:ID="p"><NumberFormat ss:Format="Percent"/></Style></Styles>' +
    '<Worksheet ss:Name="S"><Table><Row ss:Index="3"><Cell ss:StyleID="d"><Data ss:Type="DateTime">2024-03-15T00:00:00.000</Data></Cell>' +
    '<Cell ss:StyleID="p"><Data ss:Type="Number">0.075</Data></Cell><Cell ss:Formula="=SUM(R[-2]C:R1C2)"/></Row></Table></Worksheet>' +
    '<Worksheet ss:Name="Pay"><Table><Row><Cell><Data ss:Type="Number">9</Data></Cell></Row></Table>' +
    '<WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet></Workbook>';

  test('has formats, formulas and hidden sheets, under any name', async () => {
    expect(await textOf(await upload('report.xml', xml))).toBe(
      '[Sheet: S]\n2024-03-15,7.50%,=SUM(C1:$B$1)\n[Sheet: Pay (hidden, not read)]\n',
    );
  });

  test('that is cut short is unreadable', async () => {
    await expect(textOf(await upload('a.xls', xml.slice(0, -200)))).rejects.toMatchObject({
      code: 'unreadable',
    });
  });
});
