import type { SheetCell } from '../../readers/sheets/workbook.ts';
import type { Cell } from '../../results.ts';
import { isMissing } from './cell-value.ts';
import { DateEvidence } from './date-evidence.ts';
import { parseDate } from './parse-date.ts';
import { isIdentifier, parseNumber, sideOf, type DecimalMark, type TypedNumber } from './parse-number.ts';

export const BOOLEAN = /^(?:true|false)$/i;
export const TIME_OF_DAY = /^(\d\d):(\d\d):(\d\d(?:\.\d+)?)$/;
export const ZERO_PADDED = /^0\d{1,14}$/;

/** A number that could be a version, and could be written with a trailing zero or without. */
const TENTHS = /^\d\d?\.[1-9]0?$/;
const VERSION = /^\d\d?(?:\.(?:\d|[1-3]\d))?$/;
const SIDE_WORD = /^(?:[cd]r|credit|debit)$/i;
const DOTTED = /^\d+(?:\.\d+){2,}$/;
/** A figure with something that is not read beside it, such as `12 kg`. */
const MEASURE = /^[-+<>~≈]?\s?\d[\d.,\s]*[^\d\s.,/:-]\D{0,8}$/;
/** From 1954 to 2064. */
const DAY_COUNTS = { first: 20_000, last: 60_000 };
const YEARS = { first: 1900, last: 2100 };

/** What the values of one column show about it. */
export class Evidence {
  /** All but those that say "no value". */
  values = 0;
  numbers = 0;
  /** How many of the numbers a workbook holds as real numbers, and not as typed text. */
  savedNumbers = 0;
  years = 0;
  /** Numbers that could be a spreadsheet's count of days, as a CSV holds when its dates lost their format. */
  dayCounts = 0;
  times = 0;
  booleans = 0;
  measures = 0;
  /** Digits that cannot be a number: too many of them, or a telephone's. */
  longIds = 0;
  /** Whole numbers such as `05` and `00501`. */
  padded = 0;
  longestPadded = 0;
  /** The lengths of all the whole numbers. Codes tend to have one length. */
  readonly wholeLengths = { shortest: Infinity, longest: 0 };
  /** Values such as `1.2.3`. */
  dotted = 0;
  /** Whether a number is written both as `1.1` and as `1.10`, and whether any ends in such a zero. */
  hasTwoSpellings = false;
  hasTrailingZero = false;
  /** False once a number shows that it is a price or a measurement, as `4.95`, `0.05` and `120.5` do. */
  couldBeVersions = true;
  /** Formulas that failed, or that were saved without a result. */
  unknowns = 0;
  readonly omitted = { struck: 0, invisible: 0 };
  /** Numbers that only repeat a merged cell above them. */
  mergedNumbers = 0;
  /** Amounts that are marked as credits or debits, and how many of those have a minus as well. */
  readonly sides = { CR: 0, DR: 0, signed: 0 };
  /** Cells that say only whether the amount in another column is a credit or a debit. */
  readonly sideWords = { CR: 0, DR: 0 };
  readonly currencies = new Set<string>();
  /** Decimal marks that some value cannot be read without. */
  readonly marks = new Set<DecimalMark>();
  /** The marks in values such as 1,234, which can be read both ways. */
  readonly doubtfulMarks = new Set<DecimalMark>();
  readonly fractions = { '.': 0, ',': 0 };
  readonly dates = new DateEvidence();
  /** The first value that is no number, no date and no boolean. */
  firstText: string | undefined;
  private readonly spellings = new Set<string>();

  see(value: Cell, { text, omits, isCopy }: SheetCell): void {
    if (isCopy) {
      if (typeof value === 'number' || (typeof value === 'string' && parseNumber(value)))
        this.mergedNumbers++;
      return;
    }
    if (omits) this.omitted[omits]++;
    if (value === null) this.unknowns += omits ? 0 : 1;
    else if (typeof value === 'string') this.seeText(value);
    else {
      this.values++;
      if (typeof value === 'boolean') this.booleans++;
      else {
        this.savedNumbers++;
        this.countNumber({ '.': value, ',': value, currency: '', side: sideShown(text) }, text);
      }
    }
  }

  private seeText(text: string): void {
    const number = parseNumber(text);
    if (!number && isMissing(text)) {
      if (text.startsWith('#')) this.unknowns++;
      return;
    }
    this.values++;
    if (number) this.seeTypedNumber(number, text);
    else if (isIdentifier(text)) this.seeIdentifier(text);
    else if (BOOLEAN.test(text)) this.booleans++;
    else if (TIME_OF_DAY.test(text)) this.times++;
    else this.seeOtherText(text);
  }

  private seeIdentifier(text: string): void {
    if (!ZERO_PADDED.test(text)) this.longIds++;
    else {
      this.padded++;
      this.longestPadded = Math.max(this.longestPadded, text.length);
      this.seeWholeLength(text.length);
    }
  }

  private seeOtherText(text: string): void {
    const date = parseDate(text);
    this.dates.see(date, text);
    if (DOTTED.test(text)) this.dotted++;
    if (date) return;
    this.firstText ??= text;
    if (SIDE_WORD.test(text)) this.sideWords[/^c/i.test(text) ? 'CR' : 'DR']++;
    if (MEASURE.test(text)) this.measures++;
  }

  private seeTypedNumber(number: TypedNumber, text: string): void {
    const { '.': withPoint, ',': withComma, currency } = number;
    if (currency) this.currencies.add(currency);
    if (withComma === undefined) this.marks.add('.');
    else if (withPoint === undefined) this.marks.add(',');
    else if (withPoint !== withComma) this.doubtfulMarks.add(/\d\.\d/.test(text) ? '.' : ',');
    this.countNumber(number, text);
    this.couldBeVersions &&= VERSION.test(text);
    if (text.length > 5 || !TENTHS.test(text)) return;
    this.spellings.add(text);
    this.hasTrailingZero ||= text.endsWith('0');
    this.hasTwoSpellings ||= this.spellings.has(text.endsWith('0') ? text.slice(0, -1) : `${text}0`);
  }

  private countNumber(number: TypedNumber, text: string): void {
    const withPoint = number['.'] ?? number[','] ?? 0;
    this.numbers++;
    if (!Number.isSafeInteger(number[','] ?? withPoint)) this.fractions[',']++;
    if (!Number.isSafeInteger(withPoint)) this.fractions['.']++;
    else this.seeWholeLength(text.length);
    if (text.length === 4 && withPoint >= YEARS.first && withPoint <= YEARS.last) this.years++;
    if (withPoint >= DAY_COUNTS.first && withPoint <= DAY_COUNTS.last) this.dayCounts++;
    if (!number.side) return;
    this.sides[number.side]++;
    if (withPoint < 0) this.sides.signed++;
  }

  private seeWholeLength(length: number): void {
    this.wholeLengths.shortest = Math.min(this.wholeLengths.shortest, length);
    this.wholeLengths.longest = Math.max(this.wholeLengths.longest, length);
  }
}

/** A workbook marks credits and debits through a number's format. Most numbers end in a digit, and are passed at once. */
function sideShown(text: string) {
  return text.charCodeAt(text.length - 1) > 57 || text.endsWith('.') ? sideOf(text) : undefined;
}
