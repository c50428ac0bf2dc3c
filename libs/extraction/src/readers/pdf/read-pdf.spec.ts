import * as fc from 'fast-check';
import { PDFDocument, rgb } from 'pdf-lib';
import {
  type Canvas,
  column,
  drawnPdf,
  PAGE,
  placedPdf,
  rawPdf,
  unicodeFont,
  unmappedFont,
  utf16Hex,
} from '../../../../../test/fixtures/pdf-drawing.ts';
import { lockedPdf } from '../../../../../test/fixtures/pdf-locked.ts';
import { mixedPdf, pictureOf, readingOf, textPdf, withPdfFile } from '../../../../../test/fixtures/pdf.ts';
import { ExtractionError } from '../../extraction-error.ts';
import { renderPdfPage } from './render-pdf-page.ts';

const edited = (pdf: Uint8Array, edit: (text: string) => string) =>
  Buffer.from(edit(Buffer.from(pdf).toString('latin1')), 'latin1');

async function drawScan({ document, page }: Canvas) {
  const picture = await pictureOf(await textPdf(['A scanned letter']));
  page.drawImage(await document.embedJpg(new Uint8Array(await picture.resize(300).jpeg().toBuffer())), PAGE);
}

describe('text or picture', () => {
  it('is decided page by page, and a blank page is neither', async () => {
    const pdf = await mixedPdf([{ text: 'First' }, { scan: 'Second' }, { text: '' }, { text: 'Fourth' }]);
    expect(await readingOf(pdf)).toMatchObject({
      text: '[Page 1]\nFirst\n[Page 4]\nFourth\n',
      pages: 4,
      pixelPages: [2],
    });
  });

  it('takes a drawing for a picture, but not a page that is painted white', async () => {
    const painted = (grey: number) =>
      drawnPdf(({ page }) => page.drawRectangle({ ...PAGE, color: rgb(grey, grey, grey) }));
    expect((await readingOf(await painted(0.5))).pixelPages).toEqual([1]);
    expect((await readingOf(await painted(1))).pixelPages).toEqual([]);
  });

  it('takes a page with only a rule for blank, but not one with a grid or an upright line', async () => {
    const pixelPagesOf = async (...lines: { x: number; y: number; width: number; height: number }[]) => {
      const pdf = await drawnPdf(({ page }) => {
        for (const line of lines) page.drawRectangle({ ...line, color: rgb(0, 0, 0) });
      });
      return (await readingOf(pdf)).pixelPages;
    };
    const rule = (y: number) => ({ x: 20, y, width: 500, height: 1 });
    expect(await pixelPagesOf(rule(770), rule(30))).toEqual([]);
    expect(await pixelPagesOf(rule(770), { x: 20, y: 400, width: 1, height: 370 })).toEqual([1]);
    expect(await pixelPagesOf(...Array.from({ length: 20 }, (_, at) => rule(100 + 9 * at)))).toEqual([1]);
  });

  it("takes a scan for a picture despite the scanner's line in its margin", async () => {
    const pdf = await drawnPdf(async (canvas) => {
      await drawScan(canvas);
      canvas.write(['Scanned on 3 March, page 1', 50, 785]);
    });
    expect(await readingOf(pdf)).toMatchObject({ text: '', pixelPages: [1] });
  });

  it('reads the text that lies over a picture', async () => {
    const pdf = await drawnPdf(async (canvas) => {
      await drawScan(canvas);
      canvas.write(['A scanned letter', 50, 300]);
    });
    expect(await readingOf(pdf)).toMatchObject({
      text: '[Page 1]\n[Picture 1]\nA scanned letter\n',
      pixelPages: [],
    });
  });

  it.each([
    ['numbers its glyphs', '<0102030405060708011112131415>', unmappedFont('Subset')],
    ['gives private codes', utf16Hex('\ue001\ue002\ue003\ue004'), unicodeFont('\ue001\ue002\ue003\ue004')],
    [
      'calls Cyrillic letters Latin',
      utf16Hex('Êîìèòåò ñîáðàëñÿ âåñíîé â ïîðòó'),
      unicodeFont('Êîìèòåò ñîáðàëñÿ âåñíîé â ïîðòó'),
    ],
  ])('takes a page for a picture when its font %s', async (_fault, string, font) => {
    const pdf = await rawPdf(`BT /G 10 Tf 50 400 Td ${string} Tj ET`, font);
    expect(await readingOf(pdf)).toMatchObject({ text: '', pixelPages: [1] });
  });
});

describe('a locked or damaged file', () => {
  it('fails as password_protected when it needs a password', async () => {
    await expect(readingOf(await lockedPdf('High tide', 'secret'))).rejects.toMatchObject({
      code: 'password_protected',
    });
  });

  it('is read when it is encrypted but opens without a password', async () => {
    expect((await readingOf(await lockedPdf('High tide', ''))).text).toBe('[Page 1]\nHigh tide\n');
  });

  it.each([
    ['a wrong offset of its index', (text: string) => text.replace(/startxref\n\d+/, 'startxref\n7')],

    ['other bytes before it', (text: string) => `HTTP/1.1 200 OK\r\n\r\n${text}`],
    ['other bytes after it', (text: string) => text + '\0'.repeat(5000)],
  ])('is read despite %s', async (_fault, edit) => {
    const { text } = await readingOf(edited(await placedPdf([['High tide', 50, 100]]), edit));
    expect(text).toBe('[Page 1]\nHigh tide\n');
  });

  it('gives what is left of a file that was cut short, and says so', async () => {
    const pdf = await placedPdf([['High tide', 50, 100]]);
    const cutAt = (mark: string) => readingOf(edited(pdf, (text) => text.slice(0, text.indexOf(mark))));
    expect((await cutAt('\nxref')).text).toBe(
      '[Page 1]\nHigh tide\n[The file is cut short: text may be missing]\n',
    );
    await expect(cutAt('\nstream')).rejects.toMatchObject({ code: 'unreadable' });
  });

  it('names the pages that are lost, and gives the rest', async () => {
    const document = await PDFDocument.load(await textPdf(['One', 'Two', 'Three', 'Four']));
    for (const page of document.getPages().slice(1, 3)) document.context.delete(page.ref);
    const { text } = await readingOf(await document.save({ addDefaultPage: false }));
    expect(text).toBe('[Page 1]\nOne\n[Pages 2 to 3 are damaged]\n[Page 4]\nFour\n');
  });

  it('fails as unreadable when nothing is left', async () => {
    await expect(readingOf(Buffer.from('%PDF-1.7\nnothing'))).rejects.toMatchObject({ code: 'unreadable' });
  });

  it('ends in a reading or a coded failure however it is mutated, and spoils no later file', async () => {
    const clean = await drawnPdf(({ document, page, write }) => {
      write(...column(['The northern pier', 'is closed.'], 50, 100));
      const field = document.getForm().createTextField('name');
      field.setText('Filled');
      field.addToPage(page);
    });
    const raw = await rawPdf(
      `BT /G 10 Tf 1 0 0 1 50 700 Tm ${utf16Hex('שלום')} Tj /F 12 Tf 0 -14 Td [(High) -900 (tide)] TJ ET`,
      unicodeFont('שלום'),
    );
    const expected = await readingOf(clean);
    const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 30 });
    const outcomes = new Set<string>();
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(clean, raw),
        changes,
        fc.option(fc.nat(), { freq: 2 }),
        async (pdf, bytes, cut) => {
          const mutated = pdf.slice(0, cut === null ? undefined : cut % pdf.length);
          for (const [at, value] of bytes) mutated[at % mutated.length] = value;
          const outcome = await readingOf(mutated).catch((error) => error);
          if (outcome instanceof ExtractionError) expect(outcome.code).toBe('unreadable');
          else expect(outcome).toHaveProperty('text');
          outcomes.add(outcome.code ?? 'read');
        },
      ),
      { seed: 3, numRuns: 200 },
    );
    expect([...outcomes].sort()).toEqual(['read', 'unreadable']);
    expect(await readingOf(clean)).toEqual(expected);
  });
});

describe('a drawn page', () => {
  it('has the asked long side, whatever size the page claims', async () => {
    const pdf = await drawnPdf(({ page }) => page.setSize(14_000, 7000));
    const picture = await withPdfFile(pdf, (source) => renderPdfPage(source, 1, 400));
    expect(await picture.metadata()).toMatchObject({ width: 400, height: 200 });
  });

  it('fails as unreadable past the last page', async () => {
    const drawing = withPdfFile(await textPdf(['One']), (source) => renderPdfPage(source, 2, 400));
    await expect(drawing).rejects.toMatchObject({ code: 'unreadable' });
  });
});
