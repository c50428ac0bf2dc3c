import { jest } from '@jest/globals';
import { textPdf } from '../../../../../test/fixtures/pdf.ts';
import { taskContext, withSource } from '../../../../../test/fixtures/reading.ts';
import { eventually } from '../../../../../test/support/eventually.ts';
import { extract } from '../../reading/extract.ts';
import type { Source } from '../../source.ts';
import { PdfDocument } from './pdf-document.ts';

const ALL = 1_000_000;
// Whether "co-" keeps its hyphen depends on a page long before, which another thread may have read.
const pages = Array.from({ length: 60 }, (_, page) =>
  `${page === 20 ? 'They co-operate.' : `Page ${page}.`} We all co-\noperate here.\n`.repeat(10),
);
const pdf = await textPdf(pages);
const drafting = jest.spyOn(PdfDocument.prototype, 'withPage');

/** Also gives the pages that this thread has had to read. */
async function read(source: Source, budget: number, hasSpareCore = false) {
  drafting.mockClear();
  const extraction = await extract({ source, budget }, { ...taskContext(), hasSpareCore });
  return { extraction, ownPages: drafting.mock.calls.map(([page]) => page) };
}

test.each([12_000, ALL])('with a helper thread, %i characters come out the same', (budget) =>
  withSource(pdf, 'a.pdf', async (source) => {
    const alone = await read(source, budget);
    // The helper takes a moment to start, and this thread does not wait for it.
    const shared = await eventually(async () => {
      const { extraction, ownPages } = await read(source, budget, true);
      expect(alone.extraction.excerpt.sections.some(({ page }) => !ownPages.includes(page))).toBe(true);
      return extraction;
    });
    expect(shared).toEqual(alone.extraction);
  }),
);

test.each([false, true])('a second reading goes on from the first (with a helper: %s)', (hasSpareCore) =>
  withSource(pdf, 'a.pdf', async (source) => {
    const fresh = await read(source, ALL);
    const start = await read({ ...source, contentId: 'a' }, 12_000);
    const second = await read({ ...source, contentId: 'a' }, ALL, hasSpareCore);
    expect(second.extraction).toEqual(fresh.extraction);
    expect(start.ownPages).toContain(21);
    expect(second.ownPages.filter((page) => start.ownPages.includes(page))).toEqual([]);
  }),
);

test.each([
  ['a', 'b'],
  [undefined, undefined],
])('no page is reused unless the bytes are known to be the same (%s, then %s)', (first, second) =>
  withSource(pdf, 'a.pdf', async (source) => {
    await read({ ...source, contentId: first }, 12_000);
    expect((await read({ ...source, contentId: second }, ALL)).ownPages).toHaveLength(pages.length);
  }),
);
