import Papa from 'papaparse';
import { decodeText } from '../../../decode-text.ts';
import type { Source } from '../../../source.ts';
import {
  addCell,
  NOTHING_TO_CLOSE,
  textContent,
  type Row,
  type SheetCell,
  type Workbook,
} from '../workbook.ts';
import { findDelimiter } from './find-delimiter.ts';
import { mendQuotes } from './mend-quotes.ts';

const SAMPLE_LENGTH = 32_000;
const LONGEST_SAMPLE = 1_000_000;
/** A quote that is not closed within this many characters was a stray one. */
const LONGEST_QUOTED_FIELD = 1_000_000;
/** Excel's own way to name the delimiter, on the first line. */
const DELIMITER_LINE = /^"?sep=([^"\n])"?[,;\t]*\n/i;
/** A table copied out of a chat comes between two such lines. */
const MARKDOWN_FENCE = /^ {0,3}(?:```+|~~~+) ?\w* *$/gm;
/** Exporters write `="00123"` so that Excel keeps a value as it is, and Excel shows only the value. */
const TEXT_FORMULA = /^="([^"]*)"$/;
const UNQUOTED_TEXT_FORMULA = /(?<=^|[,;\t|])=("[^"\n]+")(?=$|[,;\t|])/gm;

export async function openCsv(source: Source): Promise<Workbook> {
  let start = '';
  for await (const lines of wholeLines(source)) {
    start += lines;
    if (start.length >= SAMPLE_LENGTH) break;
  }
  const isFenced = opensWithFence(start);
  const tidy = (lines: string) => unwrapFormulas(isFenced ? lines.replace(MARKDOWN_FENCE, '') : lines);
  const sample = tidy(
    start.slice(0, Math.min(start.indexOf('\n', SAMPLE_LENGTH) + 1 || Infinity, LONGEST_SAMPLE)),
  );
  const delimiter =
    DELIMITER_LINE.exec(sample)?.[1] ?? findDelimiter(sample, source.format === 'tsv' ? '\t' : ',');
  return {
    sheets: [{ name: 'data', hidden: false, rows: () => csvRows(source, delimiter, tidy) }],
    delimiter,
    ...NOTHING_TO_CLOSE,
  };
}

/** A fence that comes after a quote may be inside a value, as in an export of chat messages. */
function opensWithFence(start: string): boolean {
  const fence = start.search(MARKDOWN_FENCE);
  return fence >= 0 && !start.slice(0, fence).includes('"');
}

function unwrapFormulas(lines: string): string {
  return lines.includes('="') ? lines.replace(UNQUOTED_TEXT_FORMULA, '$1') : lines;
}

async function* csvRows(
  source: Source,
  delimiter: string,
  tidy: (lines: string) => string,
): AsyncGenerator<Row[]> {
  let index = 0;
  function parse(records: string): Row[] {
    const rows: Row[] = [];
    const lines = Papa.parse<string[]>(records, { delimiter, newline: '\n' }).data;
    // The last line feed ends a record. It does not start an empty one.
    if (records.endsWith('\n')) lines.pop();
    for (const fields of lines) {
      const cells: SheetCell[] = [];
      fields.forEach((field, column) => {
        addCell(
          cells,
          column,
          textContent(field.startsWith('=') ? field.replace(TEXT_FORMULA, '$1') : field),
        );
      });
      if (cells.length > 0) rows.push({ index, cells });
      index++;
    }
    return rows;
  }

  let held: string | undefined;
  for await (const lines of wholeLines(source)) {
    const text = held === undefined ? tidy(lines).replace(DELIMITER_LINE, '') : held + tidy(lines);
    const { records, rest } = mendQuotes(text, delimiter, (held ?? '').length < LONGEST_QUOTED_FIELD);
    held = rest;
    yield parse(records);
  }
  if (held) yield parse(mendQuotes(held, delimiter, false).records);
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
