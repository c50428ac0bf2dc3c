import { fitExcerpt, type Section } from '#excerpt';
import { FORMATS, isOnlyPixels } from '../formats.ts';
import type { TaskContext } from '../pool/task-context.ts';
import type { OpenFile } from '../readers/reader.ts';
import type { Extraction } from '../results.ts';
import type { Source } from '../source.ts';
import { withTableNames } from '../tables/excerpt-tables.ts';
import { openFile } from './open-file.ts';
import { SectionCursor } from './section-cursor.ts';
import { undecodableWarnings } from './text-warnings.ts';

/** How many sheets are opened between two checks that the budget can still show them all. */
const SHEETS_PER_CHECK = 32;

const NO_TEXT: Extraction = {
  excerpt: { unit: 'lines', sections: [], hasMoreSections: false },
  pages: null,
  pixelPages: [],
  image: null,
  warnings: [],
};

/** Reads a file only as far as it takes to fill `budget` characters. */
export async function extract(
  { source, budget }: { source: Source; budget: number },
  context: TaskContext,
): Promise<Extraction> {
  const text = isOnlyPixels(source.format) ? NO_TEXT : await extractText(source, budget, context);
  if (FORMATS[source.format].kind !== 'image') return text;
  // sharp is slow to load, and a process that reads one document has no use for it.
  const { readPicture } = await import('../pictures/read-picture.ts');
  const picture = await readPicture(source, context);
  return { ...text, ...picture, warnings: [...text.warnings, ...picture.warnings] };
}

async function extractText(source: Source, budget: number, context: TaskContext): Promise<Extraction> {
  await using file = await openFile(source, context);
  const read = file.unit === 'rows' ? readSideBySide : readInOrder;
  const start = await read(file, budget, context);
  const warnings = [...(file.warnings?.() ?? []), ...undecodableWarnings(source, start.excerpt.sections)];
  const excerpt = withTableNames(start.excerpt, source.format, start.pixelPages);
  return { ...start, excerpt, pages: file.pages, image: null, warnings };
}

async function readInOrder(file: OpenFile, budget: number, context: TaskContext) {
  const sections: Section[] = [];
  const pixelPages: number[] = [];
  let charsLeft = budget;
  for await (const stream of file.sections) {
    await using cursor = new SectionCursor(stream);
    await cursor.readPast(charsLeft);
    const { section } = cursor;
    if (section.text) sections.push(section);
    if (stream.page !== null) {
      if (stream.pixelsOnly) pixelPages.push(stream.page);
      if (file.pages !== null) context.reportProgress(stream.page, file.pages);
    }
    charsLeft -= section.text.length;
    if (charsLeft < 0) break;
  }
  return { excerpt: fitExcerpt({ unit: 'lines', sections, hasMoreSections: false }, budget), pixelPages };
}

/** Reads on in every sheet that still fits its share whole, until each has either ended or been cut. */
async function readSideBySide(file: OpenFile, budget: number) {
  await using opened = new AsyncDisposableStack();
  const sheets: SectionCursor[] = [];
  const fit = () =>
    fitExcerpt(
      { unit: 'rows', sections: sheets.map(({ section }) => section), hasMoreSections: false },
      budget,
    );

  for await (const stream of file.sections) {
    const sheet = opened.use(new SectionCursor(stream));
    await sheet.readPast(0);
    sheets.push(sheet);
    if (sheets.length % SHEETS_PER_CHECK === 0 && fit().hasMoreSections) break;
  }

  for (;;) {
    const excerpt = fit();
    const uncut = sheets.filter(
      ({ section }, index) =>
        !section.complete && excerpt.sections[index]?.text.length === section.text.length,
    );
    if (uncut.length === 0) return { excerpt, pixelPages: [] };
    for (const sheet of uncut) {
      await sheet.readPast(Math.max(budget / sheets.length, sheet.section.text.length * 1.5));
    }
  }
}
