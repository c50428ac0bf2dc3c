import * as fc from 'fast-check';
import { excerptText, isTruncated } from '#excerpt';
import { zip } from '../../../../test/fixtures/containers.ts';
import {
  docx,
  epub,
  odp,
  odpBox,
  odt,
  paragraph,
  pptx,
  rtf,
  shape,
  wordTable,
} from '../../../../test/fixtures/documents.ts';
import { doc, ppt } from '../../../../test/fixtures/documents-binary.ts';
import { eml, msg } from '../../../../test/fixtures/mail.ts';
import { textPdf } from '../../../../test/fixtures/pdf.ts';
import { chunksOf, extractionOf, textOf } from '../../../../test/fixtures/reading.ts';
import { xlsbParts } from '../../../../test/fixtures/sheets-marked.ts';
import { xls } from '../../../../test/fixtures/sheets-xls.ts';
import { odsCell, odsParts, odsRow, xlsx } from '../../../../test/fixtures/sheets.ts';
import { ACCEPTED_TYPES } from '../formats.ts';
import { cleanPieces, cleanText } from './clean-text.ts';

/** Pages, slides or sheets, each a list of rows of cells. */
type Content = string[][][];

const lines = (rows: string[][], between = ' ') => rows.map((row) => row.join(between)).join('\n');
const tagged = (name: string, rows: string[][]) =>
  rows.map((row) => `<${name}>${row.join(' ')}</${name}>`).join('');
const named = <T>(sheets: T[]) => Object.fromEntries(sheets.map((sheet, index) => [`Sheet ${index}`, sheet]));

const MAKERS: Record<string, (content: Content) => string | Uint8Array | Promise<Uint8Array>> = {
  eml: (content) => eml({ text: lines(content.flat()) }),
  msg: (content) => msg({ body: lines(content.flat()) }),
  zip: (content) =>
    zip(Object.fromEntries(content.flat().map((row, index) => [`${index} ${row.join(' ')}`, '']))),
  text: (content) => lines(content.flat()).replaceAll('\n', '\r\n'),
  markdown: (content) => lines(content.flat()),
  html: (content) => tagged('p', content.flat()),
  csv: (content) => lines(content.flat(), ','),
  tsv: (content) => lines(content.flat(), '\t'),
  docx: (content) => docx(content.map((rows) => paragraph(...rows[0]) + wordTable(rows)).join('')),
  odt: (content) => odt(tagged('text:p', content.flat())),
  doc: (content) => doc([`${lines(content.flat()).replaceAll('\n', '\r')}\r`]),
  ppt: (content) => ppt(content.map((rows) => ({ shapes: [{ text: lines(rows).replaceAll('\n', '\r') }] }))),
  odp: (content) => odp(content.map((rows) => odpBox(tagged('text:p', rows)))),
  rtf: (content) => rtf(lines(content.flat()).replaceAll('\n', '\\par ')),
  epub: (content) => epub(content.map((rows) => tagged('p', rows))),
  pptx: (content) =>
    pptx(content.map((rows) => ({ shapes: rows.map((row) => shape(row.join(' '))).join('') }))),
  pdf: (content) => textPdf(content.map((rows) => lines(rows).replaceAll('😀', ''))),
  xlsx: (content) => xlsx(named(content)),
  xlsb: (content) => zip(xlsbParts({ rows: content.flat() })),
  xls: (content) => xls(named(content)),
  ods: (content) =>
    zip(odsParts(named(content.map((rows) => rows.map((row) => odsRow(row.map((it) => odsCell(it)))))))),
};

const some = <T>(of: fc.Arbitrary<T>, maxLength: number) =>
  fc.array(of, { minLength: 1, maxLength, size: 'max' });
const cell = fc.constantFrom('tea', 'crème brûlée', 'a 😀😀', '1250', 'one, two', 'a rather longer phrase');
const contents = some(some(some(cell, 3), 25), 4);

it.each(ACCEPTED_TYPES.filter(({ kind }) => kind !== 'image'))(
  'the text of a $format that stops at the budget is made of ranges of its whole text',
  async ({ format, extensions }) => {
    const name = `file.${extensions[0]}`;
    const wereCut = new Set<boolean>();
    const property = fc.asyncProperty(
      contents,
      fc.integer({ min: 1, max: 2500 }),
      async (content, budget) => {
        const file = await MAKERS[format](content);
        const { excerpt } = await extractionOf(file, { name, budget });
        const chunks = await chunksOf(file, name);
        const join = (some: typeof chunks) => some.map(({ text }) => text).join('');
        for (const { page, text, complete } of excerpt.sections) {
          const whole = join(chunks.filter((chunk) => chunk.page === page));
          expect(text).toBe(complete ? whole : whole.slice(0, text.length));
          expect(text.isWellFormed()).toBe(true);
        }
        expect(excerptText(excerpt).length).toBeLessThanOrEqual(budget);
        expect(isTruncated(excerpt)).toBe(join(chunks).length > budget);
        if (!isTruncated(excerpt)) expect(excerptText(excerpt)).toBe(join(chunks));
        wereCut.add(isTruncated(excerpt));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 25 });
    expect(wereCut.size).toBe(2);
  },
);

it.each(['text', 'html', 'docx'])(
  'a %s that is read in several steps has one text at every budget',
  async (format) => {
    const file = await MAKERS[format](
      Array.from({ length: 4000 }, (_, index) => [[`Line ${index}`, 'déjà 😀 vu, once more']]),
    );
    const whole = await textOf(file, `file.${format}`);
    for (const budget of [1000, 60_000, 120_000]) {
      const text = excerptText((await extractionOf(file, { name: `file.${format}`, budget })).excerpt);
      expect(whole.startsWith(text)).toBe(true);
      expect(budget - text.length).toBeLessThan(100);
    }
  },
);

it('text is cleaned the same wherever it is split', async () => {
  const piece = fc.constantFrom('a', '\r', '\n', '\0', '\x1b', '[', '31', 'm', '\ud83d', '\ude00', '');
  const property = fc.asyncProperty(fc.array(piece, { size: 'medium' }), async (pieces) => {
    expect((await Array.fromAsync(cleanPieces(pieces))).join('')).toBe(cleanText(pieces.join('')));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
