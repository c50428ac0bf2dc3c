import type { Cell } from '../results.ts';

/** A total of rounded values is a little off. */
const TOLERANCE = 1e-4;
/** A total may cover the rows since any of this many earlier totals, as a year's does after twelve months'. */
const MOST_MARKS = 13;

/** The sum and the largest value of each column of a table so far. */
export class ColumnSums {
  rows = 0;
  private readonly sums: Float64Array;
  private readonly largest: Float64Array;
  /** The sums as they stood at the latest totals. */
  private readonly marks: Float64Array[] = [];

  constructor(columnCount: number) {
    this.sums = new Float64Array(columnCount);
    this.largest = new Float64Array(columnCount);
  }

  add(values: Cell[]): void {
    this.rows++;
    values.forEach((value, at) => {
      if (typeof value !== 'number') return;
      this.sums[at] = (this.sums[at] ?? 0) + value;
      this.largest[at] = Math.max(this.largest[at] ?? 0, value);
    });
  }

  mark(): void {
    if (this.marks.push(this.sums.slice()) > MOST_MARKS) this.marks.shift();
  }

  /** How many of a row's values are the sum of their column, from the top or since an earlier total. */
  matches(values: Cell[], alsoCounting: Cell[][] = []): number {
    return values.filter((value, at) => {
      if (typeof value !== 'number') return false;
      const extra = alsoCounting.reduce((sum, row) => sum + (typeof row[at] === 'number' ? row[at] : 0), 0);
      const sum = (this.sums[at] ?? 0) + extra;
      return isClose(sum, value) || this.marks.some((mark) => isClose(sum - (mark[at] ?? 0), value));
    }).length;
  }

  /** Whether a value is the sum of just these rows. */
  static addsUp(values: Cell[], rows: Cell[][]): boolean {
    return new ColumnSums(values.length).matches(values, rows) > 0;
  }

  exceedsAll(values: Cell[]): boolean {
    return (
      this.rows > 1 &&
      values.every((value, at) => typeof value !== 'number' || value > (this.largest[at] ?? 0))
    );
  }
}

function isClose(sum: number, value: number): boolean {
  return Math.abs(sum - value) < Math.abs(value) * TOLERANCE;
}
