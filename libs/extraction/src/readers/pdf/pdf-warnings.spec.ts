import { PDFDocument, PDFString } from 'pdf-lib';
import { type Canvas, drawnPdf, pagedPdf, placedPdf } from '../../../../../test/fixtures/pdf-drawing.ts';
import { readingOf } from '../../../../../test/fixtures/pdf.ts';

const threePages = async () =>
  Buffer.from(await pagedPdf(3, ({ write }, page) => write([`Tide table ${page}`, 50, 100])));

async function warningsOf(pdf: Uint8Array): Promise<string[]> {
  return (await readingOf(pdf)).warnings.map(({ code, detail }) => `${code}: ${detail}`);
}

function withText(draw: (canvas: Canvas) => unknown): Promise<Uint8Array> {
  return drawnPdf((canvas) => {
    canvas.write(['Please wait', 50, 100]);
    return draw(canvas);
  });
}

describe("a PDF's warnings", () => {
  it('are none for a sound file, even with a blank page or padding after its end', async () => {
    const pdf = await pagedPdf(2, ({ write }, page) => write([page === 1 ? 'Tides' : '', 50, 100]));
    expect(await warningsOf(pdf)).toEqual([]);
    expect(await warningsOf(Buffer.concat([pdf, Buffer.alloc(9000)]))).toEqual([]);
  });

  it('tell that it is cut short', async () => {
    const pdf = await threePages();
    const cut = 'damaged: The file is cut short, so pages or text may be missing.';
    expect(await warningsOf(pdf.subarray(0, pdf.indexOf('\nxref')))).toEqual([cut]);
    expect(await warningsOf(Buffer.concat([pdf, Buffer.from(`\n90 0 obj\n(${'x'.repeat(9000)}`)]))).toEqual([
      cut,
    ]);
  });

  it('name a page that is lost', async () => {
    const document = await PDFDocument.load(await threePages());
    document.context.delete(document.getPage(1).ref);
    expect(await warningsOf(await document.save())).toEqual([
      'damaged: The file is damaged, and page 2 could not be read.',
    ]);
  });

  it('name a page whose content is overwritten', async () => {
    const pdf = await threePages();
    const start = pdf.indexOf('\nstream\n') + 8;
    pdf.fill(0, start, start + 40);
    expect(await warningsOf(pdf)).toEqual(['damaged: The file is damaged, and page 1 could not be read.']);
  });

  it('tell that a page breaks off', async () => {
    const lines = Array.from({ length: 400 }, (_, line) => `Reading ${Math.sin(line)}`);
    const pdf = Buffer.from(
      await placedPdf(lines.map((line, at) => [line, 20 + 140 * (at % 4), 20 + 7 * (at >> 2), 6])),
    );
    const end = pdf.indexOf('\nendstream');
    pdf.fill(0, end - 1500, end - 1000);
    expect(await warningsOf(pdf)).toContain(
      'damaged: The file is damaged, so some pages may lack a part of their text.',
    );
  });

  it('name its attached files', async () => {
    const pdf = await withText(({ document }) => document.attach(new Uint8Array([1]), 'prices.xlsx'));
    expect(await warningsOf(pdf)).toEqual([
      'not_read: Files attached to this PDF were not read: prices.xlsx.',
    ]);
  });

  it('tell of an XFA form', async () => {
    const pdf = await withText(({ document: { context, catalog } }) => {
      catalog.set(context.obj('AcroForm'), context.obj({ Fields: [], XFA: [PDFString.of('template')] }));
      catalog.set(context.obj('NeedsRendering'), context.obj(true));
    });
    expect(await warningsOf(pdf)).toEqual([expect.stringMatching(/^not_read: This is an XFA form/)]);
  });
});
