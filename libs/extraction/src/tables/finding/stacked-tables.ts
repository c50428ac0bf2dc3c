// Tells where one table of a sheet ends and another starts below it.
import type { Row } from '../../readers/sheets/workbook.ts';
import { startsWithTotal } from '../total-signs.ts';
import {
  contrastWithBelow,
  couldBeNames,
  isAllText,
  isFigure,
  kindOf,
  kindsOf,
  usedColumns,
  usualKind,
} from './cell-kinds.ts';
import { findHeader, rowsBeforeData } from './find-header.ts';

const MOST_TITLE_ROWS = 10;
const ROWS_BELOW_HEADER = 10;
/** How many rows past a row it can take to judge it. */
export const LOOKAHEAD_ROWS = MOST_TITLE_ROWS + ROWS_BELOW_HEADER + 1;
/** A list of facts above a table is short. */
const LONGEST_PREAMBLE = 15;
const PREAMBLE_LABEL =
  /:$|\b(?:account|balance|period|date|iban|bic|currency|statement|report|generated|created|exported|customer|from|to|konto\w*|\w*saldo|zeitraum|compte|solde|cuenta)\b/i;

/** Empty rows set a row apart only if there are more of them than between the rows before. */
export function isSetApart(row: Row, previous: Row | undefined, beforePrevious: Row | undefined): boolean {
  if (!previous || row.index - previous.index <= 1) return false;
  return row.index - previous.index > (beforePrevious ? previous.index - beforePrevious.index : 1);
}

/** If another table starts at `rows[at]`, gives the position of its header, which titles may come before. */
export function nextHeader(rows: Row[], at: number): number | undefined {
  const [row, previous] = [rows[at], rows[at - 1]];
  if (!row || !previous) return undefined;
  const gap = row.index - previous.index - 1;
  const isApart = isSetApart(row, previous, rows[at - 2]);
  if (!isApart && row.cells.length > 1 && !startsWithTotal(previous)) return undefined;

  let position = at;
  while (position - at < MOST_TITLE_ROWS && rows[position]?.cells.length === 1) position++;
  const header = rows[position];
  if (!header || header.cells.length < 2 || !couldBeNames(header)) return undefined;
  const titles = rows.slice(at, position).flatMap(({ cells }) => cells);
  if (titles.some((cell) => kindOf(cell) === 'number')) return undefined;
  const below = rowsUntilGap(rows.slice(position + 1, position + 1 + ROWS_BELOW_HEADER));
  if (standsAboveFigures(header, below)) return position;
  const isFarApart = gap > 1 || (isApart && position > at);
  return isApart && startsTableOfText(header, below, previous, isFarApart) ? position : undefined;
}

function rowsUntilGap(rows: Row[]): Row[] {
  const end = rows.findIndex((row, at) => isSetApart(row, rows[at - 1], rows[at - 2]));
  return end < 0 ? rows : rows.slice(0, end);
}

/** A heading within a table, such as "Group, North", leaves columns of figures without a name. */
function standsAboveFigures(header: Row, below: Row[]): boolean {
  const [own, kinds] = [kindsOf(header), below.map(kindsOf)];
  if (contrastWithBelow(own, kinds) <= 0) return false;
  const named = usedColumns(below[0] && couldBeNames(below[0]) ? [header, below[0]] : [header]);
  const figures = usedColumns(below)
    .slice(1)
    .filter((column) => isFigure(usualKind(kinds, column)));
  return figures.filter((column) => !named.includes(column)).length * 2 < Math.max(figures.length, 1);
}

/** Without figures to go by, the rows must clearly not fit the table above. */
function startsTableOfText(header: Row, below: Row[], previous: Row, isFarApart: boolean): boolean {
  const [first] = below;
  if (first?.cells.length !== header.cells.length || ![header, first].map(kindsOf).every(isAllText))
    return false;
  const above = kindsOf(previous);
  const displacesFigures = header.cells.some(
    (cell) => isFigure(above.get(cell.column)) && kindOf(cell) === 'text',
  );
  return displacesFigures || (isFarApart && header.cells.length !== previous.cells.length);
}

/** Whether the rows above a header only introduce its table, as an account's number and balance do. */
export function isPreamble(rows: Row[], nextWidth: number, isTopOfSheet: boolean): boolean {
  const header = findHeader(rows);
  const records = rows.slice(rowsBeforeData(header)).filter(({ cells }) => cells.length > 1);
  if (records.length === 0) return true;
  if (!isTopOfSheet || rows.length > LONGEST_PREAMBLE) return false;
  if (header.rows.length === 0) return true;
  if (header.columns.length >= nextWidth) return false;
  const labelled = records.filter(({ cells }) => PREAMBLE_LABEL.test(cells[0]?.text.trim() ?? ''));
  const lastKinds = new Set(records.flatMap(({ cells }) => cells.slice(-1).map(kindOf)));
  const isListOfFacts = header.columns.length === 2 && lastKinds.has('text');
  return records.length === 1 || labelled.length * 2 > records.length || isListOfFacts;
}
