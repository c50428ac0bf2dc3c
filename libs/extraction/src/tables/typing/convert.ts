import type { SheetCell } from '../../readers/sheets/workbook.ts';
import type { Cell } from '../../results.ts';
import { isMissing } from './cell-value.ts';
import type { ColumnType } from './column-type.ts';
import { BOOLEAN, TIME_OF_DAY, ZERO_PADDED } from './evidence.ts';
import { parseDate } from './parse-date.ts';
import { parseNumber, sideOf, type DecimalMark } from './parse-number.ts';

/** What a cell's value becomes in its column. A value that breaks the column's pattern stays as it is. */
export function convert(value: Cell, cell: SheetCell, type: ColumnType): Cell {
  const converted = convertValue(value, type);
  if (cell.isCopy && type.countsMergedOnce && (typeof converted === 'number' || parseNumber(String(value)))) {
    return null;
  }
  if (typeof converted !== 'number' || !type.negativeSide) return converted;
  return sideOf(typeof value === 'string' ? value : cell.text) === type.negativeSide ? -converted : converted;
}

function convertValue(value: Cell, { declared, reading }: ColumnType): Cell {
  if (typeof value !== 'string') {
    if (value === null || !declared.endsWith('TEXT')) return value;
    return typeof value === 'boolean' ? String(value).toUpperCase() : String(value);
  }
  return reading === null ? value : (read(value, reading) ?? (isMissing(value) ? null : value));
}

function read(text: string, reading: NonNullable<ColumnType['reading']>): Cell | undefined {
  if (reading === 'booleans') return BOOLEAN.test(text) ? /^t/i.test(text) : undefined;
  if (reading === '.' || reading === ',') return numberIn(text, reading);
  const date = parseDate(text);
  if (reading === 'yearFirst') return date?.short ? date.short.yearFirst : date?.dayFirst;
  if (reading !== 'plainDates') return date?.[reading];
  // Without an order, 01/02/2024 stays as typed, and so do the dates like it.
  return date?.dayFirst === date?.monthFirst && !/^\d\d?[-/]\d/.test(text) ? date?.dayFirst : undefined;
}

function numberIn(text: string, mark: DecimalMark): number | undefined {
  const number = parseNumber(text);
  if (number) return number[mark] ?? number['.'] ?? number[','];
  if (ZERO_PADDED.test(text)) return Number(text);
  const time = TIME_OF_DAY.exec(text);
  return time ? (Number(time[1]) * 3600 + Number(time[2]) * 60 + Number(time[3])) / 86_400 : undefined;
}
