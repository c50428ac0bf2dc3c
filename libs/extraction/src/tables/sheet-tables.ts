import { columnLetters } from '../readers/sheets/addresses.ts';
import type { Sheet } from '../readers/sheets/workbook.ts';
import type { BuiltTable, Note } from './catalogue.ts';
import type { Header } from './finding/find-header.ts';
import { IGNORING_SINK, TableSplitter, type TableSink } from './finding/table-splitter.ts';
import { columnNames, quoteName, type TableName } from './names.ts';
import { TableBuilder, type BuildContext } from './table-builder.ts';
import { listSome, quoteText } from './wording.ts';

const MOST_LISTED = 8;

/** Writes all the tables of one sheet. `page` is the sheet's position, from 1. */
export async function buildSheetTables(
  context: BuildContext,
  sheet: Sheet,
  page: number,
  nameOf: (position: number) => TableName,
): Promise<BuiltTable[]> {
  const builders: TableBuilder[] = [];
  const hiddenColumns = await split(sheet, (header) => {
    const builder = new TableBuilder(context, nameOf(builders.length), header);
    builders.push(builder);
    return builder;
  });

  const unfinished = new Set(builders.filter((builder) => !builder.finish()));
  if (unfinished.size > 0) {
    const sinks = builders.map((builder) => (unfinished.has(builder) ? builder : IGNORING_SINK));
    await split(sheet, () => sinks.shift() ?? IGNORING_SINK);
    for (const builder of unfinished) builder.finish();
  }

  const summaries = builders.map(summaryOf);
  const hidden = listSome([...hiddenColumns].map(columnLetters), MOST_LISTED);
  return builders.map((builder, position) => {
    const { table } = builder.names;
    const texts = [
      hidden !== '' && `${quoteName(table)} leaves out the sheet's hidden columns: ${hidden}.`,
      position === 0 &&
        builders.length > 1 &&
        `${quoteName(table)} is only the first table on its sheet. ` +
          `The others are ${listSome(summaries.slice(1), MOST_LISTED)}.`,
    ].filter((text) => text !== false);
    const notes = texts.map((text): Note => ({ table, column: null, text }));
    return { ...builder.names, pages: [page], notes: [...notes, ...builder.notes()] };
  });
}

/** Passes the sheet's rows to its tables, and gives the hidden columns that hold something. */
async function split(sheet: Sheet, open: (header: Header) => TableSink): Promise<Set<number>> {
  const hiddenColumns = new Set<number>();
  const splitter = new TableSplitter(open);
  for await (const rows of sheet.rows({ thorough: true })) {
    for (const { hiddenCells } of rows) hiddenCells?.forEach(({ column }) => hiddenColumns.add(column));
    splitter.push(rows);
  }
  splitter.end();
  return hiddenColumns;
}

function summaryOf({ names, header }: TableBuilder): string {
  const title = header.above.at(-1)?.cells[0]?.text;
  const columns = listSome([...columnNames(header).values()], MOST_LISTED);
  return `${quoteName(names.table)} (${title ? `under ${quoteText(title)}: ` : ''}${columns})`;
}
