import { HIDDEN_TEXT_MARK } from '../../marks.ts';
import type { Cell } from '../../results.ts';
import type { StoredPicture } from '../reader.ts';

export interface CellContent {
  /** What the spreadsheet shows. */
  text: string;
  /** What it calculates with. Dates and times of day are ISO text, durations are days, and null is unknown. */
  value: Cell;
  /** Why `value` lacks some or all of what the file saved. */
  omits?: 'struck' | 'invisible' | undefined;
  /** White text in a cell without a fill. A table's style or a conditional format may still colour the cell. */
  isWhite?: boolean;
}

export interface SheetCell extends CellContent {
  /** From 0. */
  column: number;
  /** Gives the formula without its `=`. Few are ever asked for, so they are worked out on demand. */
  formula?: () => string;
  /** How many columns a merged cell covers. */
  span?: number;
  /** Set where the cell only repeats a merged cell that starts in a row above. */
  isCopy?: boolean;
}

/** Something that lies on top of the cells, at the cell where it starts. */
export interface Overlay {
  kind: 'comment' | 'textBox' | 'picture' | 'object';
  row: number;
  column: number;
  /** A picture's is its description. Charts count as pictures, and an object is an embedded file. */
  text: string;
  author?: string | undefined;
  /** Set for a picture that can be shown as pixels. */
  stored?: StoredPicture | undefined;
}

export interface Row {
  /** From 0. Empty rows are left out, so they show as a jump in this number. */
  index: number;
  /** The visible cells that hold something, from left to right. */
  cells: SheetCell[];
  /** Hidden by hand or by a filter. */
  hidden?: boolean;
  /** The cells of hidden columns. They serve only to name those columns. */
  hiddenCells?: SheetCell[];
  overlays?: Overlay[];
  /** The page of a document that the row is on. */
  page?: number | null;
}

export type RowBatches = Iterable<Row[]> | AsyncIterable<Row[]>;

export interface Sheet {
  name: string;
  hidden: boolean;
  /** A sheet that is one chart, and has no cells. */
  isChart?: boolean;
  /**
   * Reads from the top at each call, and only as far as it is asked to. A caller that will read to the end can ask
   * to be `thorough`, which finds even the merged cells that a large sheet shows no sign of.
   */
  rows(options?: { thorough: boolean }): RowBatches;
  /** How many of its overlays are pictures, which the sheets after it need to number theirs. */
  countPictures?(): Promise<number> | number;
}

/** What the reader of each spreadsheet format gives. */
export interface Workbook extends AsyncDisposable {
  sheets: Sheet[];
  /** Set for a CSV, whose values are all text until a table gives them types. */
  delimiter?: string;
  /** Whether conditional formats strike out cells. Their conditions are not evaluated. */
  strikesByRule?: boolean;
}

export const MOST_COLUMNS = 16_384;

export const INVISIBLE: CellContent = { text: HIDDEN_TEXT_MARK, value: null, omits: 'invisible' };

/** For a workbook that keeps no file open. */
export const NOTHING_TO_CLOSE = { [Symbol.asyncDispose]: () => Promise.resolve() };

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

export function addCell(cells: SheetCell[], column: number, content: CellContent, formula?: () => string) {
  if (isBlank(content)) return;
  const cell: SheetCell = { column, text: content.text, value: content.value };
  if (content.omits) cell.omits = content.omits;
  if (content.isWhite) cell.isWhite = true;
  if (formula) cell.formula = formula;
  cells.push(cell);
}

export function countPictures(overlays: Overlay[]): number {
  return overlays.filter(({ kind }) => kind === 'picture').length;
}
