import type { Cell } from '../../results.ts';

export interface CellContent {
  /** What the spreadsheet shows. */
  text: string;
  /** What it calculates with. Dates and times of day are ISO text, durations are days, and null is unknown. */
  value: Cell;
}

export interface SheetCell extends CellContent {
  /** From 0. */
  column: number;
}

/** The cells of one row that hold something, from left to right. Never empty. */
export type Row = SheetCell[];

export type RowBatches = Iterable<Row[]> | AsyncIterable<Row[]>;

export interface Sheet {
  name: string;
  hidden: boolean;
  /** A sheet that is one chart, and has no cells. */
  isChart?: boolean;
  /** Reads from the top at each call, and only as far as it is asked to. */
  rows(): RowBatches;
}

/** What the reader of each spreadsheet format gives. */
export interface Workbook extends AsyncDisposable {
  sheets: Sheet[];
  /** Set for a CSV, whose values are all text until a table gives them types. */
  delimiter?: string;
}

export const MOST_COLUMNS = 16_384;

export function textContent(text: string): CellContent {
  return { text, value: text };
}

export function booleanContent(value: boolean): CellContent {
  return { text: value ? 'TRUE' : 'FALSE', value };
}

/** A library that writes a formula does not work out its result. */
export function uncalculated(formula: string): CellContent {
  return { text: formula ? `=${formula}` : '[not calculated]', value: null };
}

export function isBlank({ value }: CellContent): boolean {
  return typeof value === 'string' && value.trim() === '';
}

export function addCell(row: Row, column: number, content: CellContent): void {
  if (!isBlank(content)) row.push({ column, text: content.text, value: content.value });
}

/** 0 is A, 26 is AA. */
export function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last;
}
