import { ExtractionError } from '../../extraction-error.ts';
import { pageSection } from '../../page-section.ts';
import type { Reader, SectionStream } from '../reader.ts';
import { HyphenMender } from './layout/hyphens.ts';
import { PdfDocument } from './pdf-document.ts';
import { readPage } from './read-page.ts';

export const readPdf: Reader = async (source) => {
  const document = await PdfDocument.open(source.path);
  return {
    unit: 'lines',
    pages: document.pageCount,
    sections: sections(document),
    [Symbol.asyncDispose]: () => {
      document[Symbol.dispose]();
      return Promise.resolve();
    },
  };
};

function* sections(document: PdfDocument): Generator<SectionStream> {
  const mender = new HyphenMender();
  let firstDamaged: number | null = null;
  let [anyRead, anyText] = [false, false];
  // One line for a whole run, since a damaged file can claim any number of pages.
  const damagedUpTo = (first: number, last: number): SectionStream => ({
    page: first,
    pieces: [first === last ? `[Page ${first} is damaged]\n` : `[Pages ${first} to ${last} are damaged]\n`],
  });

  for (let page = 1; page <= document.pageCount; page++) {
    const content = document.withPage(page, (loaded) => readPage(loaded, mender));
    if (!content) {
      firstDamaged ??= page;
      continue;
    }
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
