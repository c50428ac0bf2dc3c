// Values that xls and xlsb save in the same way.
import { booleanContent, textContent, type CellContent } from '../workbook.ts';

const ERRORS: Partial<Record<number, string>> = {
  0x00: '#NULL!',
  0x07: '#DIV/0!',
  0x0f: '#VALUE!',
  0x17: '#REF!',
  0x1d: '#NAME?',
  0x24: '#NUM!',
};
const STRIKE_OUT = 0x08;

export function errorText(code: number): string {
  return ERRORS[code] ?? '#N/A';
}

export function booleanOrError(code: number, isError: boolean): CellContent {
  return isError ? textContent(errorText(code)) : booleanContent(code !== 0);
}

export const WHITE_IN_PALETTE = new Set([1, 9]);

export function isStruckFont(record: Buffer): boolean {
  return ((record[2] ?? 0) & STRIKE_OUT) !== 0;
}

const double = Buffer.alloc(8);

/** An RK number has thirty bits that are an integer or the top of a double, and may be a hundred times the value. */
export function unpackRk(packed: number): number {
  double.writeInt32LE(packed & ~3, 4);
  const value = packed & 2 ? packed >> 2 : double.readDoubleLE(0);
  return packed & 1 ? value / 100 : value;
}
