import { textPdf } from '../../../../../test/fixtures/pdf.ts';
import { taskContext, withSource } from '../../../../../test/fixtures/reading.ts';
import { extract } from '../../../../../dist/libs/extraction/src/reading/extract.js';
import { PdfDocument } from '../../../../../dist/libs/extraction/src/readers/pdf/pdf-document.js';
import { eventually } from '../../../../../test/support/eventually.ts';
import { jest } from '@jest/globals';

// Whether "co-" keeps its hyphen depends on a page long before, which another thread may have read.
const pages = Array.from({ length: 60 }, (_, page) =>
  `${page === 20 ? 'They co-operate.' : `Page ${page}.`} We all co-\noperate here.\n`.repeat(10),
);

test.each([12_000, 1_000_000])('with a helper thread, %i characters come out the same', async (budget) => {
  const drafting = jest.spyOn(PdfDocument.prototype, 'withPage');
  await withSource(await textPdf(pages), 'a.pdf', async (source) => {
    const read = async (hasSpareCore: boolean) => {
      drafting.mockClear();
      return extract({ source, budget }, { ...taskContext(), hasSpareCore });
    };
    const alone = await read(false);
    // The helper takes a moment to start, and this thread does not wait for it.
    const shared = await eventually(async () => {
      const extraction = await read(true);
      const ownPages = drafting.mock.calls.map(([page]) => page);
      expect(alone.excerpt.sections.some(({ page }) => !ownPages.includes(page))).toBe(true);
      return extraction;
    });
    expect(shared).toEqual(alone);
  });
});
