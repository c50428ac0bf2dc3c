import type { Cell } from '../results.ts';
import { parseDate, type DateOrder, type TypedDate } from './parse-date.ts';
import { isIdentifier, parseNumber, type DecimalMark, type TypedNumber } from './parse-number.ts';

export const BOOLEAN = /^(?:true|false)$/i;
export const TIME_OF_DAY = /^(\d\d):(\d\d):(\d\d(?:\.\d+)?)$/;

const MISSING = /^(?:n\/?a|n\.a\.|null|nan|none|\\N|[-–—]{1,2}|#(?:N\/A|[A-Z/0]+[!?]))$/i;

/** What people and programs put among numbers and dates to say that there is no value. */
export function isMissing(text: string): boolean {
  return MISSING.test(text);
}

/** What the values of one column show about it. */
export class Evidence {
  /** All but those that say "no value". */
  values = 0;
  numbers = 0;
  /** Those of the numbers that a workbook saved as numbers, not as text. */
  savedNumbers = 0;
  identifiers = 0;
  dates = 0;
  times = 0;
  booleans = 0;
  /** Formulas that failed, or that were saved without a result. */
  unknowns = 0;
  readonly currencies = new Set<string>();
  /** Decimal marks and date orders that some value cannot be read without. */
  readonly marks = new Set<DecimalMark>();
  readonly orders = new Set<DateOrder>();
  /** The marks in values such as 1,234, which can be read both ways. */
  readonly doubtfulMarks = new Set<DecimalMark>();
  hasDoubtfulDates = false;
  readonly fractions = { '.': 0, ',': 0 };

  see(value: Cell): void {
    if (value === null) this.unknowns++;
    else if (typeof value === 'string') this.seeText(value);
    else {
      this.values++;
      if (typeof value === 'boolean') this.booleans++;
      else {
        this.savedNumbers++;
        this.countNumber(value, value);
      }
    }
  }

  /** Whole numbers beside some such as 00501 are codes too. */
  get holdsCodes(): boolean {
    return this.identifiers > 0 && this.fractions['.'] + this.marks.size + this.doubtfulMarks.size === 0;
  }

  /** Among durations, which are numbers of days, one of under a day looks like a time. */
  get isNumeric(): boolean {
    const numbers = this.numbers + (this.savedNumbers > 0 ? this.times : 0);
    return numbers > 0 && numbers * 2 >= this.values && !this.holdsCodes && this.currencies.size < 2;
  }

  private seeText(text: string): void {
    const number = parseNumber(text);
    if (!number && isMissing(text)) {
      if (text.startsWith('#')) this.unknowns++;
      return;
    }
    this.values++;
    if (number) this.seeTypedNumber(number, text);
    else if (isIdentifier(text)) this.identifiers++;
    else if (BOOLEAN.test(text)) this.booleans++;
    else if (TIME_OF_DAY.test(text)) this.times++;
    else this.seeDate(parseDate(text));
  }

  private seeTypedNumber({ '.': withPoint, ',': withComma, currency }: TypedNumber, text: string): void {
    if (currency) this.currencies.add(currency);
    if (withComma === undefined) this.marks.add('.');
    else if (withPoint === undefined) this.marks.add(',');
    else if (withPoint !== withComma) this.doubtfulMarks.add(/\d\.\d/.test(text) ? '.' : ',');
    this.countNumber(withPoint ?? withComma, withComma ?? withPoint);
  }

  private countNumber(withPoint: number | undefined, withComma: number | undefined): void {
    this.numbers++;
    if (!Number.isSafeInteger(withPoint)) this.fractions['.']++;
    if (!Number.isSafeInteger(withComma)) this.fractions[',']++;
  }

  private seeDate(date: TypedDate | undefined): void {
    if (!date) return;
    this.dates++;
    if (!date.monthFirst) this.orders.add('dayFirst');
    else if (!date.dayFirst) this.orders.add('monthFirst');
    else this.hasDoubtfulDates ||= date.dayFirst !== date.monthFirst;
  }
}
