import type { Cell } from '../results.ts';

/** Text affinity, for numbers such as 1.234 in a file that does not show whether the point marks thousands. */
export const AMBIGUOUS_NUMBER = 'AMBIGUOUS TEXT';

/** How a column is declared, and what becomes of each of its cells. */
export interface ColumnType {
  /** Empty for a column of mixed values, so that SQLite converts none of them. */
  declared: 'INTEGER' | 'REAL' | 'BOOLEAN' | 'TEXT' | typeof AMBIGUOUS_NUMBER | '';
  convert(value: Cell): Cell;
}

/** Looks at every value of each column, and then decides their types. */
export interface Survey {
  see(column: number, value: Cell): void;
  /** By column, for those that have a value. */
  decide(): Map<number, ColumnType>;
}

const MISSING = /^(?:n\/?a|n\.a\.|null|nan|none|\\N|[-–—]{1,2}|#(?:N\/A|[A-Z/0]+[!?]))$/i;

/** What people and programs put among numbers and dates to say that there is no value. */
export function isMissing(text: string): boolean {
  return MISSING.test(text);
}

export function numberDeclaration({ others, fractions }: { others: number; fractions: number }) {
  if (others > 0) return '';
  return fractions > 0 ? 'REAL' : 'INTEGER';
}
