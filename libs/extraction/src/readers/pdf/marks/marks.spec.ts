import { BlendMode, PDFString, rgb, TextRenderingMode, setTextRenderingMode } from 'pdf-lib';
import {
  annotate,
  type Canvas,
  column,
  drawnPdf,
  PAGE,
  paste,
  rawPdf,
} from '../../../../../../test/fixtures/pdf-drawing.ts';
import { linesOf, readingOf } from '../../../../../../test/fixtures/pdf.ts';
import { HIDDEN_TEXT_MARK as MARK } from '../../../marks.ts';

// At 10 points, "60" stands from 81.7 to 92.8 on a baseline at 700.
const SENTENCE = 'BT /F 10 Tf 50 700 Td (Due in 60 days) Tj ET';
const OVER_SIXTY = { x: 81, y: 697, width: 13, height: 12 };
const SIXTY_QUAD = { Rect: [81, 697, 94, 709], QuadPoints: [81, 709, 94, 709, 81, 697, 94, 697] };
const WHOLE_PAGE = { x: 0, y: 0, ...PAGE };

const sentenceWith = (draw: (canvas: Canvas) => unknown) =>
  drawnPdf((canvas) => {
    canvas.write(['Due in 60 days', 50, 100]);
    return draw(canvas);
  });

describe('struck text', () => {
  it.each([
    ['a line', rawPdf(`${SENTENCE} 81.5 703 m 93 703 l S`)],
    ['a thin box', rawPdf(`${SENTENCE} 81.5 702.6 11.5 0.6 re f`)],
    ['a double line', rawPdf(`${SENTENCE} 0.3 w 81.5 702.4 m 93 702.4 l 81.5 703.6 m 93 703.6 l S`)],
    ['a slanted line', rawPdf(`${SENTENCE} 81 702.5 m 94 704 l S`)],
    ['a line on a turned page', rawPdf(`0 1 -1 0 800 0 cm ${SENTENCE} 81.5 703 m 93 703 l S`)],
    ['an annotation', sentenceWith((canvas) => annotate(canvas, 'StrikeOut', SIXTY_QUAD))],
  ])('is marked when %s crosses it', async (_, pdf) => {
    expect(await linesOf(pdf)).toEqual(['Due in ~~60~~ days']);
  });

  it('may be a part of a word, or several words', async () => {
    const part = rawPdf('BT /F 10 Tf 50 700 Td (Due in 6030 days) Tj ET 81.5 703 m 92.8 703 l S');
    expect(await linesOf(part)).toEqual(['Due in ~~60~~30 days']);
    expect(await linesOf(rawPdf(`${SENTENCE} 50 703 m 93 703 l S`))).toEqual(['~~Due in 60~~ days']);
  });

  it.each([
    ['an underline', '81.5 698.8 m 93 698.8 l S'],
    ['an overline', '81.5 708.5 m 93 708.5 l S'],
    ['a rule across the page', '20 703 m 580 703 l S'],
    ['the top of a bar', '81 600 13 103 re S'],
  ])('is not seen in %s', async (_, path) => {
    expect(await linesOf(rawPdf(`${SENTENCE} ${path}`))).toEqual(['Due in 60 days']);
  });
});

describe('hidden text', () => {
  const sixtyIn = (style: string) =>
    `BT /F 10 Tf 50 700 Td (Due in ) Tj ET q ${style} BT /F 10 Tf 81.7 700 Td (60) Tj ET Q BT /F 10 Tf 95.6 700 Td (days) Tj ET`;

  it.each([
    ['under a black box', rawPdf(`${SENTENCE} 81 697 13 12 re f`)],
    ['under a white box', rawPdf(`${SENTENCE} 1 g 81 697 13 12 re f`)],
    ['under a thick stroke', rawPdf(`${SENTENCE} 12 w 81 703 m 94 703 l S`)],
    ['under a picture', sentenceWith((canvas) => paste(canvas, OVER_SIXTY))],
    [
      'under a filled annotation',
      sentenceWith((canvas) =>
        annotate(canvas, 'Square', { Rect: [80, 696, 95, 710], IC: [0, 0, 0], C: [0, 0, 0] }),
      ),
    ],
    [
      'under a black highlight',
      sentenceWith((canvas) => annotate(canvas, 'Highlight', { ...SIXTY_QUAD, C: [0, 0, 0] })),
    ],
    ['marked for redaction', sentenceWith((canvas) => annotate(canvas, 'Redact', SIXTY_QUAD))],
    [
      'under a box, on a page with a watermark',
      sentenceWith((canvas) => {
        canvas.page.drawRectangle({ ...OVER_SIXTY, color: rgb(0, 0, 0) });
        return paste(canvas, WHOLE_PAGE, { background: '#ff000030' });
      }),
    ],
    ['in white', rawPdf(sixtyIn('1 g'))],
    ['in black on black', rawPdf(`81 697 13 12 re f ${SENTENCE}`)],
    ['in the invisible mode', rawPdf(sixtyIn('3 Tr'))],
    ['clipped away', rawPdf(sixtyIn('0 0 10 10 re W n'))],
  ])('is left out and told when it is %s', async (_, pdf) => {
    const { text, warnings } = await readingOf(await pdf);
    expect(text).toBe(`[Page 1]\nDue in ${MARK} days\n`);
    expect(warnings).toEqual([{ code: 'hidden_content', detail: expect.stringContaining('page 1.') }]);
  });

  it.each([
    ['white on a dark box', rawPdf(`0.2 g 40 690 200 25 re f 1 g ${SENTENCE}`)],
    ['white with a black outline', rawPdf(`1 g 2 Tr ${SENTENCE}`)],
    ['drawn again over a box', rawPdf(`${SENTENCE} 1 g 40 690 200 25 re f 0 g ${SENTENCE}`)],
    [
      'under a translucent box',
      sentenceWith(({ page }) => page.drawRectangle({ ...OVER_SIXTY, color: rgb(1, 1, 0), opacity: 0.4 })),
    ],
    [
      'under a blended box',
      sentenceWith(({ page }) =>
        page.drawRectangle({ ...OVER_SIXTY, color: rgb(1, 1, 0), blendMode: BlendMode.Multiply }),
      ),
    ],
    [
      'under a transparent picture',
      sentenceWith((canvas) => paste(canvas, OVER_SIXTY, { background: '#ff000030' })),
    ],
    ['highlighted', sentenceWith((canvas) => annotate(canvas, 'Highlight', { ...SIXTY_QUAD, C: [1, 1, 0] }))],
  ])('is not seen in text that is %s', async (_, pdf) => {
    expect(await readingOf(await pdf)).toMatchObject({ text: '[Page 1]\nDue in 60 days\n', warnings: [] });
  });

  it('takes no digit from the figure that replaces it', async () => {
    const pdf = rawPdf(`${SENTENCE} 1 g 81 697 13 12 re f 0 g BT /F 10 Tf 81.69 700 Td (30) Tj ET`);
    expect(await linesOf(pdf)).toEqual(['Due in 30 days', MARK]);
  });

  it.each([
    ['OFF', ['Shown', MARK]],
    ['ON', ['Shown', 'Answer']],
  ])('depends on whether its layer is %s', async (state, expected) => {
    const pdf = drawnPdf(({ document: { context, catalog }, page, font }) => {
      const layer = context.register(context.obj({ Type: 'OCG', Name: PDFString.of('Key') }));
      const content =
        'BT /F 10 Tf 50 700 Td (Shown) Tj ET /OC /L BDC BT /F 10 Tf 50 688 Td (Answer) Tj ET EMC';
      catalog.set(context.obj('OCProperties'), context.obj({ OCGs: [layer], D: { [state]: [layer] } }));
      page.node.set(
        context.obj('Resources'),
        context.obj({ Font: { F: font.ref }, Properties: { L: layer } }),
      );
      page.node.set(context.obj('Contents'), context.register(context.stream(content)));
    });
    expect(await linesOf(pdf)).toEqual(expected);
  });
});

describe("a scan's text layer", () => {
  const LINES = ['Due in 60 days', 'or sooner by agreement', 'between the parties'];
  const invisibleLayer = async (canvas: Canvas) => {
    await paste(canvas, WHOLE_PAGE);
    canvas.page.pushOperators(setTextRenderingMode(TextRenderingMode.Invisible));
    canvas.write(...column(LINES, 50, 100));
  };
  const layerBehind = (canvas: Canvas) => {
    canvas.write(...column(LINES, 50, 100));
    return paste(canvas, WHOLE_PAGE);
  };

  it.each([
    ['invisible', invisibleLayer],
    ['behind the scan', layerBehind],
  ])('is read when it is %s, but not where it is blacked out', async (_, scan) => {
    expect(await readingOf(await drawnPdf(scan))).toMatchObject({
      text: `[Page 1]\n${LINES.join('\n')}\n`,
      warnings: [],
    });
    const redacted = drawnPdf(async (canvas) => {
      await scan(canvas);
      canvas.page.drawRectangle({ ...OVER_SIXTY, color: rgb(0, 0, 0) });
    });
    expect((await linesOf(redacted))[0]).toBe(`Due in ${MARK} days`);
  });
});
