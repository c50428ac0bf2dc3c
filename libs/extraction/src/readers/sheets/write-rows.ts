import { columnLetters, type Row } from './workbook.ts';

/** A gap up to this wide is always written out as commas. */
const WIDEST_PLAIN_GAP = 30;
const NEEDS_QUOTES = /[",\r\n]/;

/**
 * Gives a function that writes one sheet's rows as CSV. Columns stay aligned as far as the table reaches.
 * A cell far out to its right is not padded up to, but follows a field that names its column.
 */
export function rowWriter(): (rows: Row[]) => string {
  let fullestRow = 0;

  function line(row: Row): string {
    fullestRow = Math.max(fullestRow, row.length);
    let written = '';
    let previous = 0;
    for (const { column, text } of row) {
      if (!text) continue;
      const gap = column - previous;
      if (gap > WIDEST_PLAIN_GAP && column > 2 * fullestRow + WIDEST_PLAIN_GAP) {
        written += `${written && ','}[column ${columnLetters(column)}],`;
      } else written += ','.repeat(Math.max(gap, written ? 1 : 0));
      written += field(text);
      previous = column;
    }
    return written && `${written}\n`;
  }

  return (rows) => rows.map(line).join('');
}

function field(text: string): string {
  return NEEDS_QUOTES.test(text) ? `"${text.replace(/\r\n?/g, '\n').replaceAll('"', '""')}"` : text;
}
