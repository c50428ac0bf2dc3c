import { ExtractionError } from '../../extraction-error.ts';
import { pageSection } from '../../page-section.ts';
import type { Reader, SectionStream } from '../reader.ts';
import { LayoutWriter } from './layout/layout-writer.ts';
import { PageDrafts } from './page-drafts.ts';
import { PdfDocument } from './pdf-document.ts';
import { finishPage } from './read-page.ts';

export const readPdf: Reader = async (source, _limits, hasSpareCore) => {
  const document = await PdfDocument.open(source.path);
  const drafts = new PageDrafts(document);
  if (hasSpareCore) drafts.shareWork(source.path);
  return {
    unit: 'lines',
    pages: document.pageCount,
    sections: sections(document, drafts),
    [Symbol.asyncDispose]: () => {
      drafts[Symbol.dispose]();
      document[Symbol.dispose]();
      return Promise.resolve();
    },
  };
};

async function* sections(document: PdfDocument, drafts: PageDrafts): AsyncGenerator<SectionStream> {
  const writer = new LayoutWriter();
  let firstDamaged: number | null = null;
  let [anyRead, anyText] = [false, false];
  // One line for a whole run, since a damaged file can claim any number of pages.
  const damagedUpTo = (first: number, last: number): SectionStream => ({
    page: first,
    pieces: [first === last ? `[Page ${first} is damaged]\n` : `[Pages ${first} to ${last} are damaged]\n`],
  });

  for (let page = 1; page <= document.pageCount; page++) {
    const draft = await drafts.take(page);
    if (!draft) {
      firstDamaged ??= page;
      continue;
    }
    const content = finishPage(draft, writer);
    if (firstDamaged) yield damagedUpTo(firstDamaged, page - 1);
    firstDamaged = null;
    anyRead ||= !document.isCutShort || content.pixelsOnly || content.text !== '';
    anyText ||= content.text !== '';
    if (content.pixelsOnly) yield { page, pieces: [], pixelsOnly: true };
    else if (content.text) yield { page, pieces: [pageSection(page, content.text, 'text')] };
  }
  if (!anyRead) throw new ExtractionError('unreadable');
  if (firstDamaged) yield damagedUpTo(firstDamaged, document.pageCount);
  if (document.isCutShort && anyText)
    yield { page: document.pageCount, pieces: ['[The file is cut short: text may be missing]\n'] };
}
