import { firstPassing, type Span } from './geometry.ts';
import { isNumeric } from './prose.ts';
import type { Row } from './rows.ts';

type Column = Pick<Span, 'left' | 'right'>;

/** With fewer of its cells filled it is no table, but labels scattered over a form or a chart. */
const MIN_FILLED_SHARE = 0.4;

/** The cells of each row, with an empty one wherever a row of a table skips a column. */
export function withEmptyCells(rows: Row[]): string[][] {
  const tables: Row[][] = [];
  rows.forEach((row, index) => {
    const above = rows[index - 1];
    if (above && above.length > 1 && row.length > 1) tables.at(-1)?.push(row);
    else tables.push([row]);
  });
  return tables.flatMap((table) => {
    const columns = table.length > 2 ? columnsOf(table) : [];
    return table.map((row) => fitTo(columns, row) ?? row.map(({ text }) => text));
  });
}

/** The columns of a table's fullest rows, or none if those do not line up. */
function columnsOf(table: Row[]): Column[] {
  const most = table.reduce((count, row) => Math.max(count, row.length), 0);
  const cells = table.reduce((count, row) => count + row.length, 0);
  if (cells < MIN_FILLED_SHARE * most * table.length) return [];
  const columns: Column[] = [];
  for (const row of table.filter(({ length }) => length === most)) {
    row.forEach(({ left, right }, index) => {
      const known = columns[index] ?? { left, right };
      columns[index] = { left: Math.min(known.left, left), right: Math.max(known.right, right) };
    });
  }
  return columns.every(({ left }, index) => left > (columns[index - 1]?.right ?? -Infinity)) ? columns : [];
}

function fitTo(columns: Column[], row: Row): string[] | null {
  if (row.length >= columns.length) return null;
  const cells: string[] = [];
  for (const cell of row) {
    const next = firstPassing(columns, ({ right }) => right > cell.left);
    // Between two headings, a number is flush right under the first, and a text flush left under the second.
    const isBetween = cell.right < (columns[next]?.left ?? Infinity);
    const index =
      isBetween && next > cells.length && (isNumeric(cell) || next === columns.length) ? next - 1 : next;
    if (index < cells.length) return null;
    while (cells.length < index) cells.push('');
    cells.push(cell.text);
  }
  return cells;
}
