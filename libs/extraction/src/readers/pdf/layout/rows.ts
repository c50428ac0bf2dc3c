import type { Span } from './geometry.ts';

/** Under half a line, in ems, so that cells set a little higher or lower stay in their row. */
const SAME_ROW = 0.45;

/** Spans that share a line, from left to right. Never empty. */
export type Row<T extends Span = Span> = [T, ...T[]];

/** Groups spans into rows from the top down. `tolerance` is how far their baselines may differ, in ems. */
export function toRows<T extends Span>(spans: T[], tolerance = SAME_ROW): Row<T>[] {
  const rows: Row<T>[] = [];
  for (const span of spans.toSorted((a, b) => a.baseline - b.baseline)) {
    const row = rows.at(-1);
    if (row && span.baseline - row[0].baseline <= tolerance * Math.min(span.size, row[0].size))
      row.push(span);
    else rows.push([span]);
  }
  for (const row of rows) if (row.length > 1) row.sort((a, b) => a.left - b.left);
  return rows;
}
