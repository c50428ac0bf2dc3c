import { characterBoundary } from '#excerpt';
import type { Cell, QueryResult } from '../../results.ts';
import { Select, type Query } from './select.ts';

const MOST_ROWS = 1000;
const MOST_CHARACTERS = 200_000;

/** Answers a query with its first rows. */
export function runQuery(query: Query): QueryResult {
  using select = new Select(query);
  const result = { columns: select.columns, ...firstRows(select.rows()) };
  const notes = select.conclude();
  return { ...result, ...(notes.length > 0 && { notes }) };
}

function firstRows(all: Iterable<Cell[]>): { rows: Cell[][]; truncated: boolean } {
  const rows: Cell[][] = [];
  let budget = MOST_CHARACTERS;
  for (const row of all) {
    budget -= JSON.stringify(row).length;
    if (budget < 0 && rows.length === 0) rows.push(shortened(row));
    if (budget < 0 || rows.length === MOST_ROWS) return { rows, truncated: true };
    rows.push(row);
  }
  return { rows, truncated: false };
}

/** A first row that is too long by itself still shows how it starts. */
function shortened(row: Cell[]): Cell[] {
  const share = Math.floor(MOST_CHARACTERS / row.length);
  return row.map((cell) => (typeof cell === 'string' ? cell.slice(0, characterBoundary(cell, share)) : cell));
}
