import type { DatabaseSync, SQLOutputValue } from 'node:sqlite';

/** Values with more decimal places than this are measurements, and their sum is not rounded. */
const FINEST_SCALE = 1e10;

class Sum {
  private count = 0;
  private total = 0;
  /** What the additions so far have rounded away. */
  private lost = 0;
  /** The power of ten that makes every value so far whole. */
  private scale = 1;

  add(cell: SQLOutputValue, sign: 1 | -1): this {
    const value = sign * numberIn(cell);
    if (Number.isNaN(value)) return this;
    const total = this.total + value;
    const isSmaller = Math.abs(value) <= Math.abs(this.total);
    this.lost += isSmaller ? this.total - total + value : value - total + this.total;
    this.total = total;
    this.count += sign;
    while (this.scale <= FINEST_SCALE && !isWhole(value * this.scale)) this.scale *= 10;
    return this;
  }

  get average(): number | null {
    return this.count === 0 ? null : (this.sum ?? 0) / this.count;
  }

  get sum(): number | null {
    if (this.count === 0) return null;
    const total = this.total + this.lost;
    return this.scale > FINEST_SCALE ? total : Math.round(total * this.scale) / this.scale + 0;
  }
}

/** SQLite would take a date for its year, and any other text for 0. */
function numberIn(cell: SQLOutputValue): number {
  return cell === null || cell === '' ? NaN : Number(cell);
}

function isWhole(value: number): boolean {
  return Math.abs(value - Math.round(value)) <= Math.abs(value) * 2 * Number.EPSILON;
}

/**
 * Makes sums work as in a spreadsheet: they skip text, and have no more decimal places than their values.
 * In binary fractions, a ledger that balances comes to something like 3e-11.
 */
export function useDecimalSums(database: DatabaseSync, onSkipped: (text: string) => void): void {
  const results = {
    sum: ({ sum }: Sum) => sum,
    total: ({ sum }: Sum) => sum ?? 0,
    avg: ({ average }: Sum) => average,
  };
  for (const [name, result] of Object.entries(results)) {
    const aggregate = {
      deterministic: true,
      useBigIntArguments: true,
      start: () => new Sum(),
      step(sum: Sum, cell: SQLOutputValue) {
        if (typeof cell === 'string' && cell !== '' && Number.isNaN(numberIn(cell))) onSkipped(cell);
        return sum.add(cell, 1);
      },
      inverse: (sum: Sum, cell: SQLOutputValue) => sum.add(cell, -1),
      result,
    };
    // The typings allow only an SQL value as the running state, but any value is kept.
    database.aggregate(name, aggregate as unknown as Parameters<DatabaseSync['aggregate']>[1]);
  }
}
