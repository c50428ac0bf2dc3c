import type { Cell } from '../results.ts';
import {
  AMBIGUOUS_NUMBER,
  isMissing,
  numberDeclaration,
  type ColumnType,
  type Survey,
} from './column-type.ts';
import { parseDate, type TypedDate } from './parse-date.ts';
import { isIdentifier, parseNumber, type DecimalMark, type TypedNumber } from './parse-number.ts';

type DateOrder = keyof TypedDate;

const BOOLEAN = /^(?:true|false)$/i;

/** What the values of one column show about it. */
class Evidence {
  /** All but those that say "no value". */
  values = 0;
  numbers = 0;
  identifiers = 0;
  dates = 0;
  booleans = 0;
  readonly currencies = new Set<string>();
  /** Decimal marks and date orders that some value cannot be read without. */
  readonly marks = new Set<DecimalMark>();
  readonly orders = new Set<DateOrder>();
  /** The marks in values such as 1,234, which can be read both ways. */
  readonly doubtfulMarks = new Set<DecimalMark>();
  readonly fractions = { '.': 0, ',': 0 };

  see(text: string): void {
    const number = parseNumber(text);
    if (!number && isMissing(text)) return;
    this.values++;
    if (number) this.seeNumber(number, text);
    else if (isIdentifier(text)) this.identifiers++;
    else if (BOOLEAN.test(text)) this.booleans++;
    else this.seeDate(parseDate(text));
  }

  get isNumeric(): boolean {
    const holdsCodes = this.identifiers > 0 && this.marks.size + this.doubtfulMarks.size === 0;
    return this.numbers > 0 && this.numbers * 2 >= this.values && !holdsCodes && this.currencies.size < 2;
  }

  private seeNumber({ '.': withPoint, ',': withComma, currency }: TypedNumber, text: string): void {
    this.numbers++;
    if (currency) this.currencies.add(currency);
    if (withComma === undefined) this.marks.add('.');
    else if (withPoint === undefined) this.marks.add(',');
    else if (withPoint !== withComma) this.doubtfulMarks.add(/\d\.\d/.test(text) ? '.' : ',');
    if (!Number.isSafeInteger(withPoint ?? withComma)) this.fractions['.']++;
    if (!Number.isSafeInteger(withComma ?? withPoint)) this.fractions[',']++;
  }

  private seeDate(date: TypedDate | undefined): void {
    if (!date) return;
    this.dates++;
    if (!date.monthFirst) this.orders.add('dayFirst');
    if (!date.dayFirst) this.orders.add('monthFirst');
  }
}

/** A CSV's values are all text. Each column gets the type and the convention that its values show. */
export function surveyCsv(delimiter: string): Survey {
  const columns = new Map<number, Evidence>();
  return {
    see(column, value) {
      let evidence = columns.get(column);
      if (!evidence) columns.set(column, (evidence = new Evidence()));
      evidence.see(String(value).trim());
    },
    decide() {
      const all = [...columns.values()];
      const marks = new Set(all.filter((each) => each.isNumeric).flatMap((each) => [...each.marks]));
      const orders = new Set(all.flatMap((each) => [...each.orders]));
      const typeOf = (evidence: Evidence): ColumnType => {
        if (evidence.isNumeric) return numberType(evidence, decimalMark(evidence, marks, delimiter));
        if (evidence.dates * 2 > evidence.values)
          return dateType(evidence.orders.size > 0 ? evidence.orders : orders);
        if (evidence.booleans > 0 && evidence.booleans === evidence.values) {
          return typed('BOOLEAN', (text) => (BOOLEAN.test(text) ? /^t/i.test(text) : undefined));
        }
        return { declared: 'TEXT', convert: (value) => value };
      };
      return new Map(columns.entries().map(([column, evidence]) => [column, typeOf(evidence)]));
    },
  };
}

/** Goes by the column itself, then by the other columns, then by the delimiter. Undefined if none can tell. */
function decimalMark(column: Evidence, inFile: Set<DecimalMark>, delimiter: string): DecimalMark | undefined {
  if (column.doubtfulMarks.size === 0) return '.';
  if (column.marks.size > 0) return onlyOne(column.marks);
  if (delimiter === ',' && column.doubtfulMarks.has('.')) return onlyOne(inFile) === ',' ? undefined : '.';
  if (inFile.size > 0) return onlyOne(inFile);
  if (delimiter === ',' || column.currencies.has('$')) return '.';
  // Semicolons go with decimal commas, and other delimiters mostly with points.
  const usual = delimiter === ';' ? ',' : '.';
  return onlyOne(column.doubtfulMarks) === usual ? usual : undefined;
}

function numberType(column: Evidence, mark: DecimalMark | undefined): ColumnType {
  if (!mark) return { declared: AMBIGUOUS_NUMBER, convert: (value) => value };
  const declared = numberDeclaration({
    others: column.values - column.numbers,
    fractions: column.fractions[mark],
  });
  return typed(declared, (text) => {
    const number = parseNumber(text);
    return number?.[mark] ?? number?.['.'] ?? number?.[','];
  });
}

/** Without an order, 01/02/2024 stays as typed, and so do the dates around it. */
function dateType(orders: Set<DateOrder>): ColumnType {
  const order = onlyOne(orders);
  return typed('TEXT', (text) => {
    const date = parseDate(text);
    if (order) return date?.[order];
    return date?.dayFirst === date?.monthFirst && !/^\d\d?[-/]\d/.test(text) ? date?.dayFirst : undefined;
  });
}

/** A value that breaks the column's pattern stays as typed. */
function typed(declared: ColumnType['declared'], parse: (text: string) => Cell | undefined): ColumnType {
  return {
    declared,
    convert(value) {
      const text = String(value).trim();
      return parse(text) ?? (isMissing(text) ? null : value);
    },
  };
}

function onlyOne<T>(choices: Set<T>): T | undefined {
  return choices.size === 1 ? [...choices][0] : undefined;
}
