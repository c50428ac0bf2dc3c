import type { Cell } from '../results.ts';

const TOTAL =
  '(?:grand |sub[- ]?|sous-)?tota(?:l|ls|le|al|ux)|sum|summ[ae]|(?:gesamt|zwischen)(?:summe|ergebnis|betrag)?|' +
  'insgesamt|razem|celkem|итого|всего|[合小総總][計计]|总计|[합소]계';
const ONLY_TOTAL = new RegExp(`^(?:${TOTAL})\\s*[:：]?$`, 'i');
/** As in "Total assets" and "North total", but also in "Total Recall". */
const WITH_TOTAL = new RegExp(`^(?:${TOTAL})(?:[\\s:：]|$)| total$`, 'i');
/** A total of rounded values is a little off. */
const TOLERANCE = 1e-4;

/** Picks out, from the top down, the rows that are labelled as totals and do add up the rows above them. */
export class TotalRows {
  /** How many rows were labelled as totals, but could not be shown to be. */
  unproven = 0;
  private readonly sinceTop: Float64Array;
  private readonly sinceTotal: Float64Array;
  private previousWidth = 0;

  constructor(columnCount: number) {
    this.sinceTop = new Float64Array(columnCount);
    this.sinceTotal = new Float64Array(columnCount);
  }

  /** `width` counts the row's cells, with the formulas among them that have no result. */
  isTotal(values: Cell[], width: number): boolean {
    const label = values.find((value) => typeof value === 'string');
    if (label !== undefined && WITH_TOTAL.test(label)) {
      const isPlain = ONLY_TOTAL.test(label);
      if (this.addsUp(values, width, isPlain)) {
        this.sinceTotal.fill(0);
        return true;
      }
      if (isPlain) this.unproven++;
    }
    values.forEach((value, place) => {
      if (typeof value !== 'number') return;
      this.sinceTop[place] = (this.sinceTop[place] ?? 0) + value;
      this.sinceTotal[place] = (this.sinceTotal[place] ?? 0) + value;
    });
    this.previousWidth = width;
    return false;
  }

  private addsUp(values: Cell[], width: number, isPlain: boolean): boolean {
    const texts = values.filter((value) => typeof value === 'string').length;
    // A full row of a list, such as "France, Total, 68", is one of its records.
    if (texts > 1 && width >= this.previousWidth) return false;
    const numbers = values.filter((value) => typeof value === 'number' && value !== 0).length;
    const sums = values.filter(
      (value, place) =>
        typeof value === 'number' &&
        [this.sinceTop, this.sinceTotal].some(
          (above) => Math.abs((above[place] ?? 0) - value) < Math.abs(value) * TOLERANCE,
        ),
    ).length;
    if (!isPlain) return sums * 2 > numbers;
    const isUncalculated = numbers === 0 && width > values.filter((value) => value !== null).length;
    const balances = numbers === 0 && values.some((value, at) => value === 0 && this.isBalanced(at));
    return sums > 0 || isUncalculated || balances;
  }

  private isBalanced(place: number): boolean {
    return Math.abs(this.sinceTop[place] ?? 0) < TOLERANCE;
  }
}
