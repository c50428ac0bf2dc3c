import { degrees } from 'pdf-lib';
import { column, drawnPdf, placedPdf } from '../../../../../test/fixtures/pdf-drawing.ts';
import { withPdfFile } from '../../../../../test/fixtures/pdf.ts';
import { quoteBoxes } from './quote-boxes.ts';
import { renderPdfPage } from './render-pdf-page.ts';

const boxesOf = async (pdf: Promise<Uint8Array>, text: string) =>
  withPdfFile(await pdf, (source) => quoteBoxes({ source, page: 1, text }));

describe('quoteBoxes', () => {
  const lease = placedPdf(column(['A fee of 150,000 is due on termi-', 'nation of the lease.'], 60, 100));

  it('gives a box for each line of a quote', async () => {
    const [first, second, ...more] = await boxesOf(lease, 'DUE on termination');
    expect(more).toEqual([]);
    expect(first.x).toBeCloseTo(0.245, 2);
    expect([second.x, second.y]).toEqual([0.1, expect.closeTo(103 / 800, 3)]);
    expect(second.width).toBeCloseTo(27.2 / 600, 2);
  });

  it.each(['50,000 is due', 'due on renewal'])('gives none for "%s"', async (quote) => {
    expect(await boxesOf(lease, quote)).toEqual([]);
  });

  it('finds a row of a table that is drawn column by column', async () => {
    const pdf = placedPdf([
      ...column(['Bolts', 'Nuts', 'Pins'], 60, 100),
      ...column(['12', '34', '56'], 300, 100),
    ]);
    expect((await boxesOf(pdf, 'Nuts 34')).map(({ x }) => x)).toEqual([0.1, 0.5]);
  });

  it.each([0, 90, 180, 270])('fits the ink on a cropped page that is turned by %i degrees', async (angle) => {
    const pdf = drawnPdf(({ page, write }) => {
      write(['Typhoon', 150, 200, 30]);
      page.setCropBox(100, 300, 300, 400);
      page.setRotation(degrees(angle));
    });
    const [box] = await boxesOf(pdf, 'typhoon');
    const picture = await withPdfFile(await pdf, (source) => renderPdfPage(source, 1, 400));
    const { width, height } = await picture.metadata();
    const { info } = await picture.trim().toBuffer({ resolveWithObject: true });
    const ink = [-(info.trimOffsetLeft ?? 0), -(info.trimOffsetTop ?? 0), info.width, info.height];
    const found = [box.x * width, box.y * height, box.width * width, box.height * height];
    for (const [index, pixels] of found.entries()) expect(Math.abs(pixels - ink[index])).toBeLessThan(9);
  });
});
