import { ExtractionError } from '../../extraction-error.ts';
import { pageSection } from '../../page-section.ts';
import type { Reader, SectionStream } from '../reader.ts';
import { FigureMarks } from './figures/figure-marks.ts';
import { LayoutWriter } from './layout/layout-writer.ts';
import { PageDrafts } from './page-drafts.ts';
import { PdfDocument } from './pdf-document.ts';
import { PdfWarnings } from './pdf-warnings.ts';
import { finishPage, type PageDraft } from './read-page.ts';
import { DocumentStructure } from './structure/document-structure.ts';
import { MIN_AGREEING } from './structure/page-numbers.ts';

export const readPdf: Reader = async (source, _limits, hasSpareCore) => {
  const document = await PdfDocument.open(source.path);
  const drafts = new PageDrafts(document, source);
  if (hasSpareCore) drafts.shareWork();
  const findings = {
    warnings: new PdfWarnings(document),
    structure: new DocumentStructure(document),
    marks: new FigureMarks(),
  };
  return {
    unit: 'lines',
    pages: document.pageCount,
    sections: sections(document, draftsInOrder(document, drafts, findings.structure), findings),
    warnings: () => findings.warnings.list(),
    structure: () => ({ ...findings.structure.result(), figures: findings.marks.figures }),
    [Symbol.asyncDispose]: () => {
      drafts[Symbol.dispose]();
      document[Symbol.dispose]();
      return Promise.resolve();
    },
  };
};

type NumberedDraft = [page: number, draft: PageDraft | null];

/** Reads a little ahead where the following pages must confirm a page's printed number. */
async function* draftsInOrder(
  { pageCount }: PdfDocument,
  drafts: PageDrafts,
  structure: DocumentStructure,
): AsyncGenerator<NumberedDraft> {
  const waiting: NumberedDraft[] = [];
  for (let page = 1; page <= pageCount; page++) {
    const draft = await drafts.take(page);
    if (draft) structure.add(page, draft);
    waiting.push([page, draft]);
    while (waiting[0] && (waiting.length > MIN_AGREEING || !structure.isNumberInDoubt(waiting[0][0])))
      yield* waiting.splice(0, 1);
  }
  yield* waiting;
}

async function* sections(
  document: PdfDocument,
  drafts: AsyncIterable<NumberedDraft>,
  { warnings, structure, marks }: { warnings: PdfWarnings; structure: DocumentStructure; marks: FigureMarks },
): AsyncGenerator<SectionStream> {
  const writer = new LayoutWriter();
  const isCutShort = document.damage === 'cut_short';
  let firstDamaged: number | null = null;
  let [anyRead, anyText] = [false, false];

  for await (const [page, draft] of drafts) {
    if (!draft || (draft.isEmpty && document.hasLostContent(page))) {
      warnings.addLostPage(page);
      firstDamaged ??= page;
      continue;
    }
    warnings.add(page, draft);
    const text = finishPage(draft, writer);
    if (firstDamaged) yield damagedPages(firstDamaged, page - 1);
    firstDamaged = null;
    anyRead ||= !isCutShort || text !== '';
    if (text === null) yield { page, pieces: [], pixelsOnly: true };
    if (!text) continue;
    anyText = true;
    const label = structure.differingLabel(page);
    const marked = marks.mark(page, text, draft.content?.figures ?? []);
    yield {
      page,
      pieces: [pageSection(page, label ? `[Printed page number: ${label}]\n${marked}` : marked, 'text')],
    };
  }
  if (!anyRead) throw new ExtractionError('unreadable');
  if (firstDamaged) yield damagedPages(firstDamaged, document.pageCount);
  if (isCutShort && anyText)
    yield { page: document.pageCount, pieces: ['[The file is cut short: text may be missing]\n'] };
}

/** One line stands for a whole run, since a damaged file can claim any number of pages. */
function damagedPages(first: number, last: number): SectionStream {
  const line = first === last ? `[Page ${first} is damaged]\n` : `[Pages ${first} to ${last} are damaged]\n`;
  return { page: first, pieces: [line] };
}
