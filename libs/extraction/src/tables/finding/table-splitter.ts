import type { Row } from '../../readers/sheets/workbook.ts';
import { findHeader, rowsBeforeData, type Header } from './find-header.ts';
import { findBands, within, type Band } from './side-by-side.ts';
import { isPreamble, isSetApart, LOOKAHEAD_ROWS, nextHeader } from './stacked-tables.ts';

/** A table's header and columns are settled from this many rows. */
export const SAMPLE_ROWS = 80;
/** A report that repeats one header more often than this is one long table with headings in it. */
const MOST_ALIKE_TABLES = 50;
/** A table with fewer rows than this did not end because its page did. */
const SHORTEST_PAGE_ROWS = 20;
/** The rows before a row are needed to judge it. */
const ROWS_KEPT = 2;
const PAGE_NUMBER = /\b(?:page|seite|página|p\.)\s*\d+/gi;

/** Takes the rows of one table. */
export interface TableSink {
  write(rows: Row[]): void;
  skipRepeatedHeader(): void;
}

export const IGNORING_SINK: TableSink = { write: () => undefined, skipRepeatedHeader: () => undefined };

type Current =
  | { sink: TableSink; header: Header; firstRow: Row | undefined }
  | { sink?: undefined; bands: { band: Band; splitter: TableSplitter }[] };

/** Splits a sheet's rows into its tables as they are read, and opens a sink for each. */
export class TableSplitter {
  private readonly open: (header: Header) => TableSink;
  private readonly isBand: boolean;
  private rows: Row[] = [];
  /** The first of `rows` that has not been passed on. */
  private position = 0;
  private current: Current | undefined;
  private tables = 0;

  constructor(open: (header: Header) => TableSink, isBand = false) {
    this.open = open;
    this.isBand = isBand;
  }

  push(rows: Row[]): void {
    const kept = Math.max(this.position - ROWS_KEPT, 0);
    this.rows = this.rows.slice(kept).concat(rows.filter(({ cells }) => cells.length > 0));
    this.position -= kept;
    this.passOn(this.rows.length - SAMPLE_ROWS - LOOKAHEAD_ROWS);
  }

  end(): void {
    this.passOn(this.rows.length);
    this.endTable();
  }

  private passOn(limit: number): void {
    while (this.position < limit) {
      const current = (this.current ??= this.startTable());
      let end = this.position;
      while (end < limit && !this.interrupts(current, end)) end++;
      const rows = this.rows.slice(this.position, end);
      if (current.sink) current.sink.write(rows);
      else for (const { band, splitter } of current.bands) splitter.push(within(rows, band));
      this.position = end;
      if (end < limit && !(current.sink && this.skipRepeatedHeader(current.header, current.sink)))
        this.endTable();
    }
  }

  private interrupts(current: Current, at: number): boolean {
    const { rows } = this;
    const row = rows[at];
    if (!row) return false;
    if (!current.sink)
      return isSetApart(row, rows[at - 1], rows[at - 2]) && nextHeader(rows, at) !== undefined;
    // Where the first row of data is the same as the header, the rows are merely alike.
    if (isRowOf(current.header, row)) return !isRowOf(current.header, current.firstRow);
    return row !== current.firstRow && nextHeader(rows, at) !== undefined;
  }

  /** A printed report repeats its titles and its header on each page. Under a new title, it is a new table. */
  private skipRepeatedHeader(header: Header, sink: TableSink): boolean {
    const { rows, position } = this;
    const start = nextHeader(rows, position) ?? position;
    if (!isRowOf(header, rows[start])) return false;
    const known = new Set(header.above.map(titleOf));
    const isRetitled = rows.slice(position, start).some((row) => titleOf(row) && !known.has(titleOf(row)));
    const [top = 0, last = 0, next = 0] = [header.rows[0], rows[position - 1], rows[position]].map(
      (row) => row?.index,
    );
    const followsShortTable = next - last > 2 && last - top < SHORTEST_PAGE_ROWS;
    if ((isRetitled || followsShortTable) && this.tables < MOST_ALIKE_TABLES) return false;
    sink.skipRepeatedHeader();
    this.position = start + 1;
    return true;
  }

  private startTable(): Current {
    const sample = this.rows.slice(this.position, this.position + SAMPLE_ROWS);
    const { start, end } = firstTableIn(sample, this.tables++ === 0);
    const rows = sample.slice(start, end);
    const bands = this.isBand ? [] : findBands(rows, end < SAMPLE_ROWS);
    if (bands.length > 1) return this.startBands(bands, sample.slice(0, end));
    const found = findHeader(rows);
    const header = { ...found, above: [...sample.slice(0, start), ...found.above] };
    this.position += rowsBeforeData(header);
    return { header, sink: this.open(header), firstRow: this.rows[this.position] };
  }

  private startBands(bands: Band[], rows: Row[]): Current {
    this.position += rows.length;
    return {
      bands: bands.map((band) => {
        const splitter = new TableSplitter(this.open, true);
        splitter.push(within(rows, band));
        // Each band opens its first table at once, so that the tables are numbered from left to right.
        splitter.passOn(1);
        return { band, splitter };
      }),
    };
  }

  private endTable(): void {
    if (this.current && !this.current.sink) for (const { splitter } of this.current.bands) splitter.end();
    this.current = undefined;
  }
}

/** Where the first table starts, past the rows that only introduce it, and where the next one starts. */
function firstTableIn(rows: Row[], isTopOfSheet: boolean): { start: number; end: number } {
  let start = 0;
  for (let at = 1; at < rows.length; at++) {
    const header = nextHeader(rows, at);
    if (header === undefined) continue;
    if (!isPreamble(rows.slice(start, at), rows[header]?.cells.length ?? 0, isTopOfSheet))
      return { start, end: at };
    start = at;
    at = header;
  }
  return { start, end: rows.length };
}

/** A header of one cell is too easily the same as a value. */
function isRowOf(header: Header, row: Row | undefined): boolean {
  return header.rows.some(
    ({ cells }) =>
      cells.length > 1 &&
      cells.length === row?.cells.length &&
      cells.every(({ text }, index) => text === row.cells[index]?.text),
  );
}

function titleOf({ cells }: Row): string {
  return (cells[0]?.text ?? '').replace(PAGE_NUMBER, '').trim();
}

/** The headers of the tables that start within a sheet's first rows. */
export function headersIn(firstRows: Row[]): Header[] {
  const headers: Header[] = [];
  const splitter = new TableSplitter((header) => {
    headers.push(header);
    return IGNORING_SINK;
  });
  splitter.push(firstRows.slice(0, SAMPLE_ROWS));
  splitter.end();
  return headers;
}
