import type { DateOrder, TypedDate } from './parse-date.ts';

/** Three short numbers, which are a date in one column and a sort code or a version in another. */
const SHORT_TRIPLE = /^\d\d?([-/.])\d\d?\1\d\d?$/;
/** A file's dates tend to lie within a few years, and its days to range over the whole month. */
const YEAR_FIRST = { mostYears: 3, fewestDays: 10, latestYear: 27 };

/** What the dates in one column show about how they are written. */
export class DateEvidence {
  count = 0;
  /** The orders that some date cannot be read without. */
  readonly orders = new Set<DateOrder>();
  /** Whether some date, such as 01/02/2024, can be read in both orders. */
  isDoubtful = false;
  hasShortYears = false;
  /** How many dates are three short numbers, and how many values look like that but are no date. */
  readonly triples = { dates: 0, others: 0 };
  private readonly first = { least: Infinity, most: 0 };
  private readonly last = { least: Infinity, most: 0 };
  private yearFirstDates = 0;
  private needsYearFirst = false;

  see(date: TypedDate | undefined, text: string): void {
    if (!date) {
      if (SHORT_TRIPLE.test(text)) this.triples.others++;
      return;
    }
    this.count++;
    this.hasShortYears ||= date.hasShortYear ?? false;
    if (!date.monthFirst && !date.dayFirst) this.needsYearFirst = true;
    else if (!date.monthFirst) this.orders.add('dayFirst');
    else if (!date.dayFirst) this.orders.add('monthFirst');
    else this.isDoubtful ||= date.dayFirst !== date.monthFirst;
    if (!date.short) return;
    const [first = 0, , last = 0] = date.short.numbers;
    this.triples.dates++;
    if (date.short.yearFirst) this.yearFirstDates++;
    widen(this.first, first);
    widen(this.last, last);
  }

  /** Whether dates such as 24/11/28 start with their year. */
  get isYearFirst(): boolean {
    const { first, last } = this;
    if (this.triples.dates === 0 || this.yearFirstDates < this.triples.dates) return false;
    const staysWithinYears =
      first.most - first.least < YEAR_FIRST.mostYears && first.most <= YEAR_FIRST.latestYear;
    return (
      this.needsYearFirst ||
      (first.least > 12 && staysWithinYears && last.most - last.least > YEAR_FIRST.fewestDays)
    );
  }
}

function widen(range: { least: number; most: number }, value: number): void {
  range.least = Math.min(range.least, value);
  range.most = Math.max(range.most, value);
}
