import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { setImmediate as letStreamsRun } from 'node:timers/promises';
import Papa from 'papaparse';
import { ExtractionError } from '../../extraction-error.ts';
import { MOST_ROWS } from '../../readers/sheets/addresses.ts';
import type { Cell, ExportFormat } from '../../results.ts';
import { Select, type Query } from './select.ts';

const MOST_CHARACTERS = 100_000_000;
/** Excel's limit on the text of one cell. */
const LONGEST_XLSX_CELL = 32_767;
const ROWS_PER_BATCH = 1000;
/** Text that a spreadsheet would run as a formula. A lone dash, or a signed figure, is harmless. */
const FORMULA_START = /^(?![-+][\d\s.,]*$)\s*[-+=@＝＋－＠]/;
/** Without it, Excel reads a CSV in the computer's legacy encoding. */
const BYTE_ORDER_MARK = '\ufeff';

/** Writes a query's whole result to `path`. One that is too large is refused, and never cut short. */
export async function exportQuery(input: Query & { format: ExportFormat; path: string }): Promise<void> {
  using select = new Select(input);
  try {
    await (input.format === 'csv' ? writeCsv : writeXlsx)(select, input.path);
  } catch (error) {
    await rm(input.path, { force: true });
    throw error;
  }
}

async function writeCsv(select: Select, path: string): Promise<void> {
  function* text(): Generator<string> {
    yield BYTE_ORDER_MARK;
    for (const rows of batchesOf(select))
      yield `${Papa.unparse(rows, { escapeFormulae: FORMULA_START })}\r\n`;
  }
  await pipeline(text(), createWriteStream(path));
  select.conclude();
}

async function writeXlsx(select: Select, path: string): Promise<void> {
  // exceljs is slow to load, and nothing else needs it.
  const { default: ExcelJS } = await import('exceljs');
  const stream = createWriteStream(path);
  try {
    const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({
      stream,
      useSharedStrings: true,
      useStyles: true,
    });
    const sheet = workbook.addWorksheet('Result', { views: [{ state: 'frozen', ySplit: 1 }] });
    sheet.columns = select.columns.map(({ length }) => ({ width: Math.min(Math.max(length + 2, 12), 50) }));
    for (const rows of batchesOf(select)) {
      for (const values of rows) {
        const row = sheet.addRow(Array.from(values, xlsxValue));
        values.forEach((value, index) => {
          if (isDay(value)) row.getCell(index + 1).numFmt = 'yyyy-mm-dd';
        });
        row.commit();
      }
      await letStreamsRun();
    }
    sheet.commit();
    const notes = select.conclude();
    if (notes.length > 0) {
      const notesSheet = workbook.addWorksheet('Notes');
      for (const note of notes) notesSheet.addRow([note]).commit();
    }
    await workbook.commit();
  } catch (error) {
    stream.destroy();
    throw error;
  }
}

/** A string is always written as text, whatever it starts with. */
function xlsxValue(value: Cell): Cell | Date {
  if (typeof value === 'string' && value.length > LONGEST_XLSX_CELL) {
    throw new ExtractionError('invalid_query', 'A value is too long for a cell of a workbook. Ask for CSV.');
  }
  return isDay(value) ? new Date(value) : value;
}

/** Excel counts days wrongly before March 1900, so earlier ones stay text. */
function isDay(value: Cell): value is string {
  if (typeof value !== 'string' || !/^\d{4}-\d\d-\d\d$/.test(value) || value < '1900-03') return false;
  return (new Date(value).toJSON() as string | null)?.startsWith(value) ?? false;
}

/** The header and the rows. */
function* batchesOf(select: Select): Generator<Cell[][]> {
  let batch: Cell[][] = [select.columns];
  let [rows, characters] = [1, 0];
  for (const row of select.rows()) {
    for (const cell of row) characters += String(cell).length + 1;
    if (++rows > MOST_ROWS || characters > MOST_CHARACTERS) {
      const advice = `A file holds at most ${MOST_ROWS - 1} rows and ${MOST_CHARACTERS} characters. Select less.`;
      throw new ExtractionError('invalid_query', advice);
    }
    if (batch.push(row) < ROWS_PER_BATCH) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
