import type { Heading } from '../../../results.ts';
import { oneLine } from '../one-line.ts';
import { readString, type Pdfium } from '../pdfium.ts';

const MAX_BOOKMARKS = 5000;
const MAX_LEVEL = 8;

/** The bookmarks that lead to a page of the document, in their own order. */
export function readBookmarks(pdfium: Pdfium, document: number): Heading[] {
  const { c } = pdfium;
  const headings: Heading[] = [];
  // The bookmarks of a damaged file can form a loop.
  const seen = new Set<number>();

  function visitChildren(parent: number, level: number): void {
    let bookmark = c.FPDFBookmark_GetFirstChild(document, parent);
    for (
      ;
      bookmark && !seen.has(bookmark) && seen.size < MAX_BOOKMARKS;
      bookmark = c.FPDFBookmark_GetNextSibling(document, bookmark)
    ) {
      seen.add(bookmark);
      const title = readString(pdfium, c.FPDFBookmark_GetTitle.bind(null, bookmark));
      const destination = c.FPDFBookmark_GetDest(document, bookmark);
      const page = destination ? c.FPDFDest_GetDestPageIndex(document, destination) + 1 : 0;
      if (page > 0 && page <= c.FPDF_GetPageCount(document) && oneLine(title))
        headings.push({ title: oneLine(title), level, page });
      if (level < MAX_LEVEL) visitChildren(bookmark, level + 1);
    }
  }

  visitChildren(0, 1);
  return headings;
}
