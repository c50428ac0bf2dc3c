import { headersIn, SAMPLE_ROWS } from '../../tables/finding/table-splitter.ts';
import { columnNames, tableNamer, type TableName } from '../../tables/names.ts';
import type { Reader, SectionStream } from '../reader.ts';
import { openWorkbook } from './open-workbook.ts';
import { sheetWarnings } from './sheet-warnings.ts';
import { withSample } from './with-sample.ts';
import type { Row, Sheet } from './workbook.ts';
import { oneLine, RowWriter } from './write-rows.ts';

export const readSheets: Reader = async (source, limits) => {
  const workbook = await openWorkbook(source, limits);
  const { sheets } = workbook;
  const nameOf = tableNamer(sheets);
  const writers = new Map<Sheet, RowWriter>();
  const picturesBefore = pictureCounter(sheets);

  function sectionOf(sheet: Sheet, index: number): SectionStream {
    const label = (note = '') => `[Sheet: ${oneLine(sheet.name)}${note}]\n`;
    const page = index + 1;
    if (sheet.hidden) return { page, pieces: [label(' (hidden, not read)')] };

    const section: SectionStream = { page, pieces: pieces() };
    async function* pieces(): AsyncGenerator<string> {
      let writer: RowWriter | undefined;
      for await (const rows of withSample(sheet.rows(), SAMPLE_ROWS)) {
        const start = writer ? '' : label(sheet.isChart ? ' (a chart, not read)' : '');
        writer ??= startSheet(section, rows, (position) => nameOf(index, position));
        writers.set(sheet, writer);
        if (writer.lastPicture === 0 && rows.some(hasPicture))
          writer.lastPicture = await picturesBefore(index);
        yield start + writer.write(rows);
      }
      if (!writer) yield label(sheet.isChart ? ' (a chart, not read)' : ' (empty)');
    }
    return section;
  }

  return {
    unit: 'rows',
    pages: null,
    sections: sheets.map(sectionOf),
    warnings: () => sheetWarnings(workbook, writers),
    structure: () => ({
      figures: [...writers].flatMap(([sheet, { storedPictures }]) =>
        Array.from(storedPictures.keys(), (picture) => ({ picture, page: sheets.indexOf(sheet) + 1 })),
      ),
    }),
    storedPicture: (picture) =>
      writers
        .values()
        .find(({ storedPictures }) => storedPictures.has(picture))
        ?.storedPictures.get(picture),
    [Symbol.asyncDispose]: () => workbook[Symbol.asyncDispose](),
  };
};

/** Tells the section what a query calls the tables that start in its first rows. */
function startSheet(section: SectionStream, rows: Row[], nameOf: (position: number) => TableName): RowWriter {
  const headers = headersIn(rows);
  const [first, ...others] = headers.map((header, position) => ({
    name: nameOf(position).table,
    columns: [...columnNames(header).values()],
  }));
  if (first) section.table = first;
  if (others.length > 0) section.moreTables = others;
  return new RowWriter(headers[0]?.rows ?? []);
}

/** Pictures are numbered through the whole workbook, although its sheets may be read side by side. */
function pictureCounter(sheets: Sheet[]): (index: number) => Promise<number> {
  const before = [0];
  return async (index) => {
    for (let at = before.length - 1; at < index; at++) {
      const sheet = sheets[at];
      before[at + 1] = (before[at] ?? 0) + (sheet?.hidden ? 0 : ((await sheet?.countPictures?.()) ?? 0));
    }
    return before[index] ?? 0;
  };
}

function hasPicture({ overlays }: Row): boolean {
  return overlays?.some(({ kind }) => kind === 'picture') ?? false;
}
