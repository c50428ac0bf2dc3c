import Papa from 'papaparse';
import { decodeText } from '../../../decode-text.ts';
import type { Source } from '../../../source.ts';
import { addCell, textContent, type Row, type Workbook } from '../workbook.ts';
import { findDelimiter } from './find-delimiter.ts';
import { mendQuotes } from './mend-quotes.ts';

const SAMPLE_LENGTH = 32_000;
const LONGEST_SAMPLE = 1_000_000;
/** A quote that is not closed within this many characters was a stray one. */
const LONGEST_QUOTED_FIELD = 1_000_000;
/** Excel's own way to name the delimiter, on the first line. */
const DELIMITER_LINE = /^"?sep=([^"\n])"?[,;\t]*\n/i;

export async function openCsv(source: Source): Promise<Workbook> {
  let start = '';
  for await (const lines of wholeLines(source)) {
    start += lines;
    if (start.length >= SAMPLE_LENGTH) break;
  }
  const sample = start.slice(0, Math.min(start.indexOf('\n', SAMPLE_LENGTH) + 1 || Infinity, LONGEST_SAMPLE));
  const delimiter =
    DELIMITER_LINE.exec(sample)?.[1] ?? findDelimiter(sample, source.format === 'tsv' ? '\t' : ',');
  return {
    sheets: [{ name: 'data', hidden: false, rows: () => csvRows(source, delimiter) }],
    delimiter,
    [Symbol.asyncDispose]: () => Promise.resolve(),
  };
}

async function* csvRows(source: Source, delimiter: string): AsyncGenerator<Row[]> {
  let held: string | undefined;
  for await (const lines of wholeLines(source)) {
    const text = held === undefined ? lines.replace(DELIMITER_LINE, '') : held + lines;
    const { records, rest } = mendQuotes(text, delimiter, (held ?? '').length < LONGEST_QUOTED_FIELD);
    held = rest;
    yield parse(records, delimiter);
  }
  if (held) yield parse(mendQuotes(held, delimiter, false).records, delimiter);
}

function parse(records: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  for (const fields of Papa.parse<string[]>(records, { delimiter, newline: '\n' }).data) {
    const row: Row = [];
    fields.forEach((field, column) => addCell(row, column, textContent(field)));
    if (row.length > 0) rows.push(row);
  }
  return rows;
}

/** The text in pieces that end between lines, with every kind of line end as a line feed. */
async function* wholeLines(source: Source): AsyncGenerator<string> {
  let held = '';
  for await (const piece of decodeText(source)) {
    // A carriage return at the very end may be half of a CRLF.
    const end = Math.max(piece.lastIndexOf('\n'), piece.slice(0, -1).lastIndexOf('\r')) + 1;
    if (end > 0) yield (held + piece.slice(0, end)).replace(/\r\n?/g, '\n');
    held = end > 0 ? piece.slice(end) : held + piece;
  }
  if (held) yield held.replace(/\r\n?/g, '\n');
}
