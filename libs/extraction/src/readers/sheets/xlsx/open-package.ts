import { ExtractionError } from '../../../extraction-error.ts';
import type { Limits, Source } from '../../../source.ts';
import { ZipArchive } from '../../../zip-archive.ts';
import { SheetLayout } from '../sheet-layout.ts';
import { countPictures, type Overlay, type Row, type Sheet, type Workbook } from '../workbook.ts';
import { readThreadedComments } from './comments.ts';
import { readDrawing } from './drawings.ts';
import { partOfType, relationshipsOf } from './package-parts.ts';

export interface ListedSheet {
  name: string;
  hidden: boolean;
  /** The id of the relationship that leads to its part. */
  id: string | undefined;
}

export interface BookParts {
  workbook: string;
  styles: string | undefined;
  strings: string | undefined;
}

/** What xlsx and xlsb each read in their own way. They share the package, the drawings and threaded comments. */
export interface Book {
  listed: ListedSheet[];
  strikesByRule?: boolean;
  rows(part: string, layout: SheetLayout, thorough: boolean): AsyncIterable<Row[]>;
  comments(part: string): Promise<Overlay[]>;
}

export async function openPackage(
  source: Source,
  limits: Limits,
  extension: 'xml' | 'bin',
  readBook: (zip: ZipArchive, parts: BookParts) => Promise<Book>,
): Promise<Workbook> {
  await using onFailure = new AsyncDisposableStack();
  const zip = onFailure.use(await ZipArchive.open(source.path, limits));
  const workbook =
    partOfType(zip, await relationshipsOf(zip, ''), 'officeDocument') ?? `xl/workbook.${extension}`;
  const related = await relationshipsOf(zip, workbook);
  const partOf = (type: string) =>
    partOfType(zip, related, type) ?? [`xl/${type}.${extension}`].find((part) => zip.has(part));
  const book = await readBook(zip, { workbook, styles: partOf('styles'), strings: partOf('sharedStrings') });

  async function readOverlays(sheetPart: string): Promise<Overlay[]> {
    const own = await relationshipsOf(zip, sheetPart);
    const [drawing, notes, threads] = ['drawing', 'comments', 'threadedComment'].map((type) =>
      partOfType(zip, own, type),
    );
    const threaded = threads ? await readThreadedComments(zip, threads, partOf('person')) : [];
    // Excel saves each thread once more as a plain comment, for its older versions.
    const inThread = new Set(threaded.map(({ row, column }) => `${row},${column}`));
    const plain = notes ? await book.comments(notes) : [];
    const objects = own.filter(({ type }) => type === 'oleObject' || type === 'package');
    return [
      ...threaded,
      ...plain.filter(({ row, column }) => !inThread.has(`${row},${column}`)),
      ...(drawing ? await readDrawing(zip, drawing) : []),
      ...objects.map((): Overlay => ({ kind: 'object', row: 0, column: 0, text: '' })),
    ];
  }

  const parts = new Map(related.map((relationship) => [relationship.id, relationship]));
  const sheets = book.listed.map(({ name, hidden, id }): Sheet => {
    const { part, type } = parts.get(id) ?? {};
    // A macro module is listed as a sheet, but has no part.
    if (!part) return { name, hidden, rows: () => [] };
    const isChart = type === 'chartsheet';
    let reading: Promise<Overlay[]> | undefined;
    const overlays = () => (reading ??= readOverlays(part));
    return {
      name,
      hidden,
      isChart,
      countPictures: async () => countPictures(await overlays()),
      async *rows(options) {
        const layout = new SheetLayout();
        layout.addOverlays(await overlays());
        if (!isChart) yield* book.rows(part, layout, options?.thorough ?? false);
        yield layout.finish();
      },
    };
  });
  if (!book.listed.some(({ id }) => parts.has(id))) throw new ExtractionError('unreadable');
  const held = onFailure.move();
  const strikesByRule = book.strikesByRule ?? false;
  return { sheets, strikesByRule, [Symbol.asyncDispose]: () => held.disposeAsync() };
}
