import ExcelJS from 'exceljs';
import * as fc from 'fast-check';
import { zip, type Parts } from '../../../../../../test/fixtures/containers.ts';
import {
  excerptOf,
  limits,
  linesOf,
  save,
  tablesOf,
  textOf,
  warningsOf,
} from '../../../../../../test/fixtures/sheets-reading.ts';
import { xlsx, xlsxParts } from '../../../../../../test/fixtures/sheets.ts';
import { openXlsx } from './open-xlsx.ts';

const saved = (parts: Parts) => save('xlsx', zip(parts));
const row = (cells: string) => `<row>${cells}</row>`;

describe('beside exceljs', () => {
  const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.string(), fc.constant('a\n<b> & "c"\t'));
  const number = fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }));
  const seconds = fc.integer({ min: -2e9, max: 2e9 }).map((second) => new Date(second * 1000));
  const cell = fc.oneof(
    fc.constant(null),
    text,
    number,
    fc.boolean(),
    seconds,
    fc.array(text, { minLength: 1, maxLength: 3 }).map((runs) => ({
      richText: runs.map((run) => ({ text: `-${run}`, font: { bold: true } })),
    })),
    fc.oneof(fc.integer({ min: 1 }), fc.constant('a<b')).map((result) => ({ formula: 'A1&"<"', result })),
    fc.constantFrom('#N/A', '#DIV/0!').map((error) => ({ error })),
  );
  const rows = fc.array(fc.array(cell, { maxLength: 30 }), { maxLength: 60, size: 'max' });

  function plain(value: any) {
    // The format that exceljs gives a date shows no time.
    if (value instanceof Date) return new Date(Math.round(+value / 1000) * 1000).toISOString().slice(0, 10);
    const content = value.richText?.map((run) => run.text).join('') ?? value.result ?? value.error ?? value;
    return content === 0 ? 0 : content;
  }

  test('every cell of a random workbook is the same', async () => {
    let compared = 0;
    const property = fc.asyncProperty(
      rows,
      rows,
      fc.boolean(),
      fc.boolean(),
      async (A, B, date1904, shared) => {
        const source = save('xlsx', await xlsx({ A, B }, { date1904, useSharedStrings: shared }));
        const reference = await new ExcelJS.Workbook().xlsx.readFile(source.path);
        await using workbook = await openXlsx(source, limits);
        expect(workbook.sheets.map(({ name }) => name)).toEqual(['A', 'B']);
        for (const sheet of workbook.sheets) {
          const theirs = [];
          reference.getWorksheet(sheet.name).eachRow((cells) => {
            const values = [];
            cells.eachCell(({ value }, column) => values.push([column - 1, plain(value)]));
            theirs.push(values.filter(([, value]) => String(value).trim()));
          });
          const ours = (await Array.fromAsync(sheet.rows())).flat().map(({ cells }) => cells);
          expect(ours.map((cells) => cells.map(({ column, value }) => [column, value]))).toEqual(
            theirs.filter((cells) => cells.length > 0),
          );
          compared += ours.flat().length;
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 25 });
    expect(compared).toBeGreaterThan(3000);
  });
});

test('reads cells without addresses, and attributes in any order or quotes', async () => {
  const cells = `<c><v>1</v></c><c/><c t='b'><v>1</v></c><c s="1" r="E1"><v>0.5</v></c><c><v>2</v></c>`;
  expect(await linesOf(saved(xlsxParts(row(cells), { patterns: ['0%'] })))).toEqual(['1,,TRUE,,50%,2']);
});

test('reads inline strings, runs and escapes, but not phonetic guides', async () => {
  const strings =
    '<si/><si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si><si><t>a_x0009_b</t></si>';
  const cells =
    '<c t="s"><v>1</v></c><c t="s"><v>0</v></c><c t="s"><v>2</v></c>' +
    '<c t="inlineStr"><is><t>R&amp;D <![CDATA[<x>]]></t></is></c>';
  expect(await linesOf(saved(xlsxParts(row(cells), { strings })))).toEqual(['東京,,a\tb,R&D <x>']);
});

test.each([
  ['namespace prefixes', (xml: string) => xml.replace(/<(\/?)/g, '<$1x:')],
  ['UTF-16', (xml: string) => Buffer.from(`\ufeff${xml}`, 'utf16le')],
  ['indented lines', (xml: string) => xml.replaceAll('><', '>\r\n  <')],
  [
    'strict namespaces',
    (xml: string) => xml.replace(/schemas\.openxmlformats\.org(\/\w+)\/2006/g, 'purl.oclc.org/ooxml$1'),
  ],
])('reads parts with %s', async (_, rewrite) => {
  const parts = xlsxParts(row('<c r="A1" t="s"><v>0</v></c><c r="C1" s="1"><v>0.5</v></c>'), {
    strings: '<si><t>Größe</t></si>',
    patterns: ['0%'],
  });
  const rewritten = Object.entries(parts).map(([name, xml]) => [name, rewrite(xml)]);
  expect(await linesOf(saved(Object.fromEntries(rewritten)))).toEqual(['Größe,,50%']);
});

test('reads the ISO dates of strict files', async () => {
  const cells = '<c t="d" s="1"><v>1990-01-01T00:00:00Z</v></c><c t="d"><v>2024-03-15T08:30:00</v></c>';
  expect(await linesOf(saved(xlsxParts(row(cells), { patterns: ['m/d/yy'] })))).toEqual([
    '1990-01-01,2024-03-15 08:30:00',
  ]);
});

test('counts a style that is saved with a fallback once', async () => {
  const parts = xlsxParts(row('<c s="1"><v>0.5</v></c>'), { patterns: ['0%'] });
  parts['xl/styles.xml'] = parts['xl/styles.xml'].replace(
    '<xf numFmtId="0"/>',
    '<mc:AlternateContent><mc:Choice>$&</mc:Choice><mc:Fallback>$&</mc:Fallback></mc:AlternateContent>',
  );
  expect(await linesOf(saved(parts))).toEqual(['50%']);
});

test('shows a formula that was saved without its result', async () => {
  const cells = '<c><f>1+1</f><v>2</v></c><c><f>A1*2</f><v/></c><c t="str"><f>""</f><v></v></c>';
  expect(await linesOf(saved(xlsxParts(row(cells))))).toEqual(['2,=A1*2']);
});

test('names a chart sheet', async () => {
  const parts = xlsxParts('');
  parts['xl/_rels/workbook.xml.rels'] = parts['xl/_rels/workbook.xml.rels'].replace(
    '/worksheet"',
    '/chartsheet"',
  );
  expect(await textOf(saved(parts))).toBe('[Sheet: S (a chart, not read)]\n');
});

test('a sheet that is cut short is unreadable, but only to whoever reads that far', async () => {
  const parts = xlsxParts(row('<c r="A1"><v>1</v></c>').repeat(20_000));
  parts['xl/worksheets/sheet1.xml'] = parts['xl/worksheets/sheet1.xml'].slice(0, -100);
  expect((await excerptOf(saved(parts), 200)).sections[0].complete).toBe(false);
  await expect(textOf(saved(parts))).rejects.toMatchObject({ code: 'unreadable' });
});

test('reads shared strings only as far as cells point', async () => {
  const strings = `<si><t>near</t></si><si><t>${'x'.repeat(9 * 2 ** 20)}</t></si>`;
  const pointingAt = (index: number) => saved(xlsxParts(row(`<c t="s"><v>${index}</v></c>`), { strings }));
  expect(await linesOf(pointingAt(0))).toEqual(['near']);
  await expect(linesOf(pointingAt(1))).rejects.toMatchObject({ code: 'too_large' });
});

test('refuses a file that unzips past the limit', async () => {
  const source = saved(xlsxParts(row('<c><v>1</v></c>').repeat(10_000)));
  await expect(textOf(source, { unzippedBytes: 100_000 })).rejects.toMatchObject({ code: 'too_large' });
});

test('shows the built-in date formats of Thai Excel as dates', async () => {
  const parts = xlsxParts(row([1, 2, 3].map((style) => `<c s="${style}"><v>45366.5</v></c>`).join('')));
  parts['xl/styles.xml'] =
    `<cellXfs>${[0, 71, 77, 81].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs>`;
  expect(await linesOf(saved(parts))).toEqual(['2024-03-15,2024-03-15 12:00,2024-03-15']);
});

test('marks a value that its format hides', async () => {
  const parts = xlsxParts(row('<c s="1"><v>7</v></c><c s="1"><v>0</v></c>'), { patterns: [';;;'] });
  expect(await linesOf(saved(parts))).toEqual(['[Hidden text left out]']);
});

test('finds the merged cells of a large sheet, which come after its last row', async () => {
  const label = row('<c t="str"><v>North</v></c><c><v>1</v></c>');
  const parts = xlsxParts(label + row('<c/><c><v>2</v></c>') + label.repeat(30_000));
  parts['xl/worksheets/sheet1.xml'] = parts['xl/worksheets/sheet1.xml'].replace(
    '</sheetData>',
    '$&<mergeCell ref="A1:A2"/>',
  );
  expect((await excerptOf(saved(parts), 200)).sections[0].text).toContain('North,1\nNorth,2\n');
});

test('warns of a conditional format that strikes out cells, in the text and in a query', async () => {
  const parts = xlsxParts(row('<c><v>1</v></c>'));
  parts['xl/styles.xml'] = '<dxfs><dxf><font><strike/></font></dxf></dxfs>';
  const [warning] = await warningsOf(saved(parts));
  expect(warning.code).toBe('not_read');
  expect((await tablesOf(saved(parts)))('SELECT * FROM S').notes).toEqual([warning.detail]);
});
