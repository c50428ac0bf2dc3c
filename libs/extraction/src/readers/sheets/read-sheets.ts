import { findHeader, HEADER_SAMPLE_ROWS } from '../../tables/find-header.ts';
import { columnNames, tableNames } from '../../tables/names.ts';
import type { Reader, SectionStream } from '../reader.ts';
import { openWorkbook } from './open-workbook.ts';
import { withSample } from './with-sample.ts';
import type { Sheet } from './workbook.ts';
import { rowWriter } from './write-rows.ts';

export const readSheets: Reader = async (source, limits) => {
  const workbook = await openWorkbook(source, limits);
  return {
    unit: 'rows',
    pages: null,
    sections: tableNames(workbook.sheets).map(({ sheet, table }, index) =>
      sectionOf(sheet, table, index + 1),
    ),
    [Symbol.asyncDispose]: () => workbook[Symbol.asyncDispose](),
  };
};

function sectionOf(sheet: Sheet, tableName: string, page: number): SectionStream {
  const label = (note = '') => `[Sheet: ${sheet.name.replace(/[\s\p{Cc}]+/gu, ' ')}${note}]\n`;
  if (sheet.hidden) return { page, pieces: [label(' (hidden, not read)')] };
  if (sheet.isChart) return { page, pieces: [label(' (a chart, not read)')] };

  const section: SectionStream = { page, pieces: pieces() };
  async function* pieces(): AsyncGenerator<string> {
    let write: ReturnType<typeof rowWriter> | undefined;
    for await (const rows of withSample(sheet.rows(), HEADER_SAMPLE_ROWS)) {
      if (write) yield write(rows);
      else {
        const header = findHeader(rows);
        section.table = { name: tableName, columns: [...columnNames(header).values()] };
        write = rowWriter();
        yield label() + write(rows);
      }
    }
    if (!write) yield label(' (empty)');
  }
  return section;
}
