import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { linesOf, save, textOf } from '../../../../../../test/fixtures/sheets-reading.ts';

test.each([
  ['values as typed', 'id,n\n007,1e5\n', ['id,n', '007,1e5']],
  ['semicolons and decimal commas', 'a;b\n1,5;2,5\n', ['a,b', '"1,5","2,5"']],
  ['one column of decimal commas', 'Preis\n1,5\n22,75\n', ['Preis', '"1,5"', '"22,75"']],
  ['semicolons as text', 'note\na; b\nc\nd\ne\n', ['note', 'a; b', 'c', 'd', 'e']],
  ['a title with commas', 'Sales, by month, 2024\n\na;b\n1;2\n', ['"Sales, by month, 2024"', 'a,b', '1,2']],
  ['tabs', 'a\tb\n1\t2', ['a,b', '1,2']],
  ['bars', 'a|b\n1|2', ['a,b', '1,2']],
  ['a sep= line', 'sep=:\r\na:b,c\r\n', ['a,"b,c"']],
  ['CR line ends', 'a,b\r1,2\r', ['a,b', '1,2']],
  ['empty rows and cells', 'a,b,,\n\n,,,\n,2,,\n', ['a,b', ',2']],
  ['a quoted line break', 'a,b\r\n"x\r\ny",2\r\n', ['a,b', '"x', 'y",2']],
  ['a quote that is never closed', 'a,b\n"x,1\ny,2\n', ['a,b', '"""x",1', 'y,2']],
  ['a quote within a value', 'a,b\n5" nail,1\n"Big" Al,2\n', ['a,b', '"5"" nail",1', '"""Big"" Al",2']],
])('reads %s', async (_, content, lines) => {
  expect(await linesOf(save('csv', content))).toEqual(lines);
});

test.each(['windows-1252', 'utf-16le'])('reads %s', async (encoding) => {
  const source = save('csv', iconv.encode('Größe;€\n1;2\n', encoding, { addBOM: true }), encoding);
  expect(await linesOf(source)).toEqual(['Größe,€', '1,2']);
});

test('any table comes back whole, wherever the pieces of its file end', async () => {
  const field = fc.string({ unit: fc.constantFrom(...'aé語 ,;\t"\n') }).map((text) => `${text}x`);
  const rows = fc.array(fc.tuple(field, field, field), { minLength: 5, maxLength: 20 });
  const delimiters = fc.constantFrom(',', ';', '\t');
  const lineEnds = fc.constantFrom('\n', '\r\n', '\r');
  await fc.assert(
    fc.asyncProperty(rows, delimiters, lineEnds, async (some, delimiter, newline) => {
      const table = Array.from({ length: 600 }, () => some).flat();
      const text = await textOf(save('csv', Papa.unparse(table, { delimiter, newline })));
      const { data } = Papa.parse(text.slice('[Sheet: data]\n'.length, -1), {
        delimiter: ',',
        newline: '\n',
      });
      expect(JSON.stringify(data)).toBe(JSON.stringify(table));
    }),
    { seed: 1, numRuns: 20 },
  );
});
