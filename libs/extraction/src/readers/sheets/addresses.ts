import { MOST_COLUMNS } from './workbook.ts';

/** A rectangle of cells. All four edges count from 0, and belong to it. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export const MOST_ROWS = 1_048_576;

const CORNER = /^([A-Z]{1,3})?([1-9]\d{0,7})?$/;

/** 0 is A, 26 is AA. */
export function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last;
}

export function cellAddress(row: number, column: number): string {
  return `${columnLetters(column)}${row + 1}`;
}

/** The column of an address such as `AB12`. */
export function columnOf(address = ''): number | undefined {
  let column = 0;
  for (let index = 0; address.charCodeAt(index) >= 65; index++) {
    column = column * 26 + (address.charCodeAt(index) & 31);
  }
  return column > 0 && column <= MOST_COLUMNS ? column - 1 : undefined;
}

/** Reads `D6`, `D6:F9`, whole columns such as `D:F`, and whole rows such as `6:9`. */
export function parseRange(text = ''): Range | undefined {
  const [first = '', last = first, more] = text.toUpperCase().replace(/[$\s]/g, '').split(':');
  const [start, end] = [CORNER.exec(first), CORNER.exec(last)];
  if (!start?.[0] || !end?.[0] || more !== undefined) return undefined;
  if ([start[1], end[1]].some((letters) => letters && columnOf(letters) === undefined)) return undefined;
  const rows = [Number(start[2] ?? 1) - 1, Number(end[2] ?? Infinity) - 1];
  const columns = [columnOf(start[1]) ?? 0, columnOf(end[1]) ?? MOST_COLUMNS - 1];
  return {
    top: Math.min(...rows),
    left: Math.min(...columns),
    bottom: Math.max(...rows),
    right: Math.max(...columns),
  };
}
