import { PDFString } from 'pdf-lib';
import { column, pagedPdf } from '../../../../../../test/fixtures/pdf-drawing.ts';
import { readingOf } from '../../../../../../test/fixtures/pdf.ts';

const BODY = column(Array(4).fill('The harbour office opens at nine and closes at five.'), 50, 300);

describe('headings', () => {
  it('are the bookmarks, even if those form a loop', async () => {
    const pdf = pagedPdf(2, ({ document, write }, page) => {
      write(['Large type', 50, 100, 20], ...BODY);
      if (page === 1) return;
      const { context, catalog } = document;
      const entry = (title: string, index: number, more = {}) =>
        context.obj({ Title: PDFString.of(title), Dest: [document.getPage(index).ref, 'Fit'], ...more });
      const first = context.nextRef();
      const child = context.register(entry('Night\rrates', 1));
      const second = context.register(entry('Fees', 1, { First: child, Next: first }));
      context.assign(first, entry('Hours', 0, { Next: second }));
      catalog.set(context.obj('Outlines'), context.register(context.obj({ First: first })));
    });
    expect((await readingOf(await pdf)).structure.headings).toEqual([
      { title: 'Hours', level: 1, page: 1 },
      { title: 'Fees', level: 1, page: 2 },
      { title: 'Night rates', level: 2, page: 2 },
    ]);
  });

  it('are else the larger type, by size', async () => {
    const pdf = pagedPdf(2, ({ write }, page) =>
      write(
        [`Chapter ${page}`, 50, 100, 20],
        ['in two lines', 50, 124, 20],
        [`Part ${page}`, 50, 200, 14],
        ...BODY,
      ),
    );
    expect((await readingOf(await pdf)).structure.headings).toEqual(
      [1, 2].flatMap((page) => [
        { title: `Chapter ${page} in two lines`, level: 1, page },
        { title: `Part ${page}`, level: 2, page },
      ]),
    );
  });
});

describe('printed page numbers', () => {
  const withFeet = async (foot: (page: number) => string) =>
    readingOf(await pagedPdf(5, ({ write }, page) => write(...BODY, [foot(page), 280, 770])));

  it('come from the labels that the file declares', async () => {
    const pdf = pagedPdf(3, ({ document: { context, catalog }, write }) => {
      write(['Text', 50, 100]);
      catalog.set(
        context.obj('PageLabels'),
        context.obj({ Nums: [0, { S: 'r' }, 1, { S: 'D', St: 2 }, 2, { S: 'D', St: 9 }] }),
      );
    });
    const { text, structure } = await readingOf(await pdf);
    expect(structure.pageLabels).toEqual(['i', '2', '9']);
    expect(text).toBe(
      '[Page 1]\n[Printed page number: i]\nText\n[Page 2]\nText\n[Page 3]\n[Printed page number: 9]\nText\n',
    );
  });

  it.each(['#', '- # -', 'Page # of 30', 'Annual report | #'])(
    'else come from feet such as "%s"',
    async (foot) => {
      const { text, structure } = await withFeet((page) =>
        page > 2 ? foot.replace('#', String(page - 2)) : '',
      );
      expect(structure.pageLabels).toEqual(['', '', '1', '2', '3']);
      expect(text).toContain('[Page 3]\n[Printed page number: 1]\n');
    },
  );

  it.each<[string, (page: number) => string]>([
    ['match the positions', String],
    ['do not count up', (page) => String(7 * page)],
    ['number something else', (page) => `Invoice ${100 + page}`],
  ])('are not given if they %s', async (_, foot) => {
    const { text, structure } = await withFeet(foot);
    expect(structure.pageLabels).toEqual([]);
    expect(text).not.toContain('[Printed');
  });
});
