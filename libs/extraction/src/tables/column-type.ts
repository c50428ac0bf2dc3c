import type { Cell } from '../results.ts';
import { BOOLEAN, isMissing, TIME_OF_DAY, type Evidence } from './evidence.ts';
import { parseDate, type DateOrder } from './parse-date.ts';
import { parseNumber, type DecimalMark } from './parse-number.ts';

/** Text affinity, for numbers such as 1.234 in a file that does not show whether the point marks thousands. */
export const AMBIGUOUS_NUMBER = 'AMBIGUOUS TEXT';

/** How a column is declared, and what becomes of each of its cells. */
export interface ColumnType {
  /** Empty for a column of mixed values, so that SQLite converts none of them. */
  declared: 'INTEGER' | 'REAL' | 'BOOLEAN' | 'TEXT' | typeof AMBIGUOUS_NUMBER | '';
  /** How its text is read. Null keeps it as typed. */
  reading: DecimalMark | DateOrder | 'plainDates' | 'booleans' | null;
}

/** Gives each column the type and the convention that its values show. Only a CSV has a `delimiter`. */
export function decideTypes(columns: Map<number, Evidence>, delimiter?: string): Map<number, ColumnType> {
  const all = [...columns.values()];
  const marks = new Set(all.filter((each) => each.isNumeric).flatMap((each) => [...each.marks]));
  const orders = new Set(all.flatMap((each) => [...each.orders]));

  function typeOf(column: Evidence): ColumnType {
    if (column.isNumeric) return numberType(column, decimalMark(column, marks, delimiter));
    const isYesOrNo = column.booleans * 2 > column.values && column.numbers + column.identifiers === 0;
    if (isYesOrNo) return { declared: 'BOOLEAN', reading: 'booleans' };
    const declared = column.savedNumbers > 0 && !column.holdsCodes ? '' : 'TEXT';
    if (column.dates * 2 <= column.values) return { declared, reading: null };
    return { declared, reading: onlyOne(column.orders.size > 0 ? column.orders : orders) ?? 'plainDates' };
  }
  return new Map(columns.entries().map(([column, evidence]) => [column, typeOf(evidence)]));
}

/** A value that breaks the column's pattern stays as it is. */
export function convert(value: Cell, { declared, reading }: ColumnType): Cell {
  if (typeof value !== 'string') {
    if (value === null || !declared.endsWith('TEXT')) return value;
    return typeof value === 'boolean' ? String(value).toUpperCase() : String(value);
  }
  return reading === null ? value : (read(value, reading) ?? (isMissing(value) ? null : value));
}

function read(text: string, reading: NonNullable<ColumnType['reading']>): Cell | undefined {
  if (reading === 'booleans') return BOOLEAN.test(text) ? /^t/i.test(text) : undefined;
  if (reading === '.' || reading === ',') {
    const number = parseNumber(text);
    return number ? (number[reading] ?? number['.'] ?? number[',']) : daysOf(text);
  }
  const date = parseDate(text);
  if (reading !== 'plainDates') return date?.[reading];
  // Without an order, 01/02/2024 stays as typed, and so do the dates like it.
  return date?.dayFirst === date?.monthFirst && !/^\d\d?[-/]\d/.test(text) ? date?.dayFirst : undefined;
}

function daysOf(text: string): number | undefined {
  const time = TIME_OF_DAY.exec(text);
  return time ? (Number(time[1]) * 3600 + Number(time[2]) * 60 + Number(time[3])) / 86_400 : undefined;
}

/** Goes by the column itself, then by the other columns, then by the delimiter. Undefined if none can tell. */
function decimalMark(
  column: Evidence,
  inFile: Set<DecimalMark>,
  delimiter?: string,
): DecimalMark | undefined {
  if (column.doubtfulMarks.size === 0) return onlyOne(column.marks) ?? '.';
  if (column.marks.size > 0) return onlyOne(column.marks);
  if (delimiter === ',' && column.doubtfulMarks.has('.')) return onlyOne(inFile) === ',' ? undefined : '.';
  if (inFile.size > 0) return onlyOne(inFile);
  if (delimiter === ',' || column.currencies.has('$')) return '.';
  // Semicolons go with decimal commas, and everything else mostly with points.
  const usual = delimiter === ';' ? ',' : '.';
  return onlyOne(column.doubtfulMarks) === usual ? usual : undefined;
}

function numberType(column: Evidence, mark: DecimalMark | undefined): ColumnType {
  if (!mark) return { declared: column.savedNumbers > 0 ? '' : AMBIGUOUS_NUMBER, reading: null };
  if (column.numbers + column.times < column.values) return { declared: '', reading: mark };
  return { declared: column.fractions[mark] + column.times > 0 ? 'REAL' : 'INTEGER', reading: mark };
}

function onlyOne<T>(choices: Set<T>): T | undefined {
  return choices.size === 1 ? [...choices][0] : undefined;
}
