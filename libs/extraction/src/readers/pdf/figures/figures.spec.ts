import { PDFString, rgb } from 'pdf-lib';
import {
  type Canvas,
  column,
  drawnPdf,
  PAGE,
  pagedPdf,
  paste,
  rawPdf,
} from '../../../../../../test/fixtures/pdf-drawing.ts';
import { linesOf, readingOf, withPdfFile } from '../../../../../../test/fixtures/pdf.ts';
import { renderPdfFigure } from '../render-pdf-page.ts';

const PLACE = { x: 60, y: 400, width: 300, height: 200 };
const AROUND = 'BT /F 10 Tf 50 620 Td (Before) Tj 0 -250 Td (After) Tj ET 0.5 g';
const PROSE = column(
  Array(30).fill('The harbour office opens at nine and closes at five on every working day.'),
  50,
  200,
);

const between = (draw: (canvas: Canvas) => unknown) =>
  drawnPdf((canvas) => {
    canvas.write(['Before', 50, 180], ['After', 50, 430]);
    return draw(canvas);
  });

describe('a figure', () => {
  it.each([
    ['a picture', between((canvas) => paste(canvas, PLACE))],
    [
      'a picture in strips',
      between((canvas) =>
        Promise.all([400, 410, 420, 430, 440].map((y) => paste(canvas, { ...PLACE, y, height: 10 }))),
      ),
    ],
    ['a column chart', rawPdf(`${AROUND} 60 400 40 80 re 120 400 40 190 re 180 400 40 120 re f`)],
    ['a bar chart', rawPdf(`${AROUND} 60 400 80 30 re f 60 450 190 30 re f 60 500 120 30 re f`)],
    ['a line chart', rawPdf(`${AROUND} 60 400 m 120 520 l 180 470 l 300 590 l S`)],
    [
      'a flow chart',
      rawPdf(
        `${AROUND} ${[60, 190, 320].map((x) => `${x} 450 80 60 re S ${x + 80} 480 m ${x + 122} 480 l S ${x + 122} 484 m ${x + 130} 480 l ${x + 122} 476 l f`).join(' ')}`,
      ),
    ],
  ])('is marked in its place when it is %s', async (_, pdf) => {
    expect(await linesOf(pdf)).toEqual(['Before', '[Picture 1]', 'After']);
  });

  it('may be plain boxes, if it has a caption', async () => {
    const boxes = (caption: string) =>
      linesOf(rawPdf(`60 400 200 60 re 60 470 200 60 re S BT /F 10 Tf 60 380 Td (${caption}) Tj ET`));
    expect(await boxes('Figure 2: The layers')).toEqual(['[Picture 1]', 'Figure 2: The layers']);
    expect(await boxes('Figure 2 shows more')).toEqual(['Figure 2 shows more']);
  });

  it('has the description that its tag gives', async () => {
    const pdf = drawnPdf(({ document: { context, catalog }, page, font }) => {
      const root = context.nextRef();
      const tag = context.register(
        context.obj({ S: 'Figure', P: root, Pg: page.ref, K: 0, Alt: PDFString.of('Sales by year') }),
      );
      context.assign(
        root,
        context.obj({ Type: 'StructTreeRoot', K: [tag], ParentTree: { Nums: [0, [tag]] } }),
      );
      catalog.set(context.obj('StructTreeRoot'), root);
      catalog.set(context.obj('MarkInfo'), context.obj({ Marked: true }));
      const content = `${AROUND} /Figure <</MCID 0>> BDC 60 400 m 120 520 l 180 470 l 300 590 l S EMC`;
      page.node.set(context.obj('StructParents'), context.obj(0));
      page.node.set(context.obj('Resources'), context.obj({ Font: { F: font.ref } }));
      page.node.set(context.obj('Contents'), context.register(context.stream(content)));
    });
    expect(await linesOf(pdf)).toEqual(['Before', '[Picture 1] (Sales by year)', 'After']);
  });

  it('is counted through the file, but not when a later page repeats it', async () => {
    const pdf = pagedPdf(3, (canvas, page) => {
      canvas.write(['Text', 50, 180]);
      return paste(canvas, page === 3 ? { ...PLACE, width: 150 } : PLACE);
    });
    expect((await readingOf(await pdf)).structure.figures).toEqual([
      { picture: 1, page: 1, pageShare: 0.125, box: { x: 0.1, y: 0.25, width: 0.5, height: 0.25 } },
      { picture: 2, page: 3, pageShare: 0.0625, box: { x: 0.1, y: 0.25, width: 0.25, height: 0.25 } },
    ]);
  });

  it('may be a scanned form with answers typed onto it', async () => {
    const pdf = drawnPdf(async (canvas) => {
      await paste(canvas, { x: 0, y: 0, ...PAGE }, { pixels: 1000 });
      canvas.write(...PROSE.slice(0, 3));
    });
    expect((await linesOf(pdf))[0]).toBe('[Picture 1]');
  });

  it('is drawn with a margin around it', async () => {
    const pdf = await between((canvas) => paste(canvas, PLACE, { background: 'red' }));
    const box = { x: 0.1, y: 0.25, width: 0.5, height: 0.25 };
    const picture = await withPdfFile(pdf, (source) => renderPdfFigure(source, 1, box, 420));
    const { data, info } = await picture.raw().toBuffer({ resolveWithObject: true });
    const greenAt = (x: number, y: number) => data[(y * info.width + x) * 3 + 1];
    expect(info).toMatchObject({ width: 420, height: 360 });
    expect([greenAt(55, 180), greenAt(65, 85), greenAt(355, 275), greenAt(365, 180)]).toEqual([
      255, 0, 0, 255,
    ]);
  });
});

describe('decoration', () => {
  it.each<[string, (canvas: Canvas) => unknown]>([
    ['a logo', (canvas) => paste(canvas, { x: 400, y: 690, width: 150, height: 70 })],
    ['an icon', (canvas) => paste(canvas, { x: 500, y: 400, width: 24, height: 24 })],
    ['a rule', (canvas) => paste(canvas, { x: 50, y: 200, width: 500, height: 4 })],
    ['a background', (canvas) => paste(canvas, { x: 0, y: 0, ...PAGE })],
    [
      'the shading of a table',
      ({ page }) => {
        for (const [row, width] of [120, 160, 200].entries()) {
          const cell = { y: 120 + 40 * row, height: 20, color: rgb(0.8, 0.9, 1) };
          page.drawRectangle({ ...cell, x: 50, width });
          page.drawRectangle({ ...cell, x: 50 + width, width: 400 - width });
        }
      },
    ],
    [
      'a frame with round corners',
      ({ page }) =>
        page.drawSvgPath('M10 0H390Q400 0 400 10V90Q400 100 390 100H10Q0 100 0 90V10Q0 0 10 0', {
          x: 50,
          y: 230,
        }),
    ],
  ])('is not marked when it is %s', async (_, draw) => {
    const pdf = drawnPdf(async (canvas) => {
      await draw(canvas);
      canvas.write(...PROSE);
    });
    expect((await readingOf(await pdf)).text).not.toContain('[Picture');
  });
});
