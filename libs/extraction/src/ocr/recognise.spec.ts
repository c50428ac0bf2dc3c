import { jest } from '@jest/globals';
import sharp from 'sharp';
import { column, placedPdf, rawPdf, table } from '../../../../test/fixtures/pdf-drawing.ts';
import { mixedPdf, pictureOf, textPdf, withPdfFile } from '../../../../test/fixtures/pdf.ts';
import { findTesseract } from '../../../../test/fixtures/tesseract.ts';
import type { TaskContext } from '../pool/task-context.ts';
import { missingOcrLanguages } from './languages.ts';
import { ocrPage } from './ocr-page.ts';
import { recognise } from './recognise.ts';
import { stopIdle } from './wasm-engine.ts';

const LETTER = [
  'The harbour committee met in the spring to go',
  'over the plan for the northern pier, which the',
  'winter storms had left in a poor state, and it',
  'agreed that the work should begin before June.',
];

/** As a file, so that what is done to it next starts from its pixels. */
const scanOf = async (pdf: Promise<Uint8Array>, degrees = 0) =>
  sharp(await (await pictureOf(await pdf)).rotate(degrees, { background: 'white' }).png().toBuffer());

jest.setTimeout(180_000);
afterAll(stopIdle);

const path = await findTesseract();
const ENGINES = [
  { name: 'in WebAssembly', settings: { languages: 'eng' } },
  ...(path
    ? [{ name: 'by the program', settings: { languages: 'eng', tesseract: { path, memoryMb: 8000 } } }]
    : []),
];

describe.each(ENGINES)('OCR $name', ({ settings }) => {
  it('reads the asked page of a PDF', async () => {
    const pdf = await mixedPdf([{ text: 'The cover' }, { scan: 'The total is 4,210 euros.' }]);
    const text = await withPdfFile(pdf, (source) =>
      ocrPage({ source, page: 2, ...settings }, {} as TaskContext),
    );
    expect(text).toBe('The total is 4,210 euros.');
  });

  it.each([90, 180, 270, 4])('reads a page that lies turned by %i degrees', async (degrees) => {
    expect(await recognise(await scanOf(textPdf([LETTER.join('\n')]), degrees), settings)).toBe(
      LETTER.join('\n'),
    );
  });

  it('reads columns in turn, and keeps the rows of a table', async () => {
    const other = LETTER.map((line) => line.replace('the ', 'that '));
    const rows = [
      ['Item', 'Count', 'Total'],
      ['Steel bolts', '120', '54.00'],
      ['Lamp posts', '35', '3,600.00'],
    ];
    const pdf = placedPdf([
      ...column(LETTER, 50, 100),
      ...column(other, 310, 100),
      ...table(rows, [50, 240, 400], 200),
    ]);
    const text = await recognise(await scanOf(pdf), settings);
    expect(text?.split('\n').filter(Boolean)).toEqual([
      ...LETTER,
      ...other,
      ...rows.map((row) => row.join('\t')),
    ]);
  });

  it('gives nothing for a script that it has no data for', async () => {
    // The built-in Symbol font draws Greek letters for these.
    const greek = LETTER.map((line, index) => `BT /G 11 Tf 72 ${700 - 14 * index} Td (${line}) Tj ET`);
    const pdf = rawPdf(greek.join('\n'), () => ({ Type: 'Font', Subtype: 'Type1', BaseFont: 'Symbol' }));
    expect(await recognise(await scanOf(pdf), settings)).toBeNull();
  });

  it('gives nothing for a picture without text', async () => {
    const shapes = rawPdf('0.4 g 100 300 200 300 re f 0 G 3 w 50 50 m 300 700 400 100 550 600 c S');
    expect(await recognise(await scanOf(shapes), settings)).toBeNull();
  });
});

it('reads in WebAssembly when the program cannot be run', async () => {
  const settings = { languages: 'eng', tesseract: { path: '/no/tesseract', memoryMb: 8000 } };
  expect(await recognise(await scanOf(textPdf([LETTER[0]])), settings)).toBe(LETTER[0]);
});

describe('languages', () => {
  it('that are not installed are named', () => {
    expect(missingOcrLanguages('eng')).toEqual([]);
    expect(missingOcrLanguages('eng+nowhere, ../eng')).toEqual(['nowhere', '../eng']);
  });

  it.each(['fra', 'eng+fra'])('are read with their own letters: %s', async (languages) => {
    const french = 'Les élèves étaient déjà là, à côté du théâtre.';
    expect(await recognise(await scanOf(textPdf([french])), { languages })).toBe(french);
  });
});
