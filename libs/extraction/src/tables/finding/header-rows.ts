// A header of several rows: names of groups above the names of their columns, and units below them.
import type { Row, SheetCell } from '../../readers/sheets/workbook.ts';
import { isCurrency } from '../typing/parse-number.ts';
import { contrastWithBelow, couldBeNames, isFigure, kindOf, kindsOf, usualKind } from './cell-kinds.ts';

const UNIT = new RegExp(
  '^(?:[([].{1,20}[)\\]]|in .{1,20}|.{0,6}[%‰°²³µΩ\\p{Sc}].{0,8}|\\p{L}{1,4}/\\p{L}{1,5}\\d?|.{0,4}000s?|' +
    '[kmcnGM]?(?:m[23]?|g|l|s|t|Wh?|V|A|J|N|Pa|Hz|B)|h|hrs?|hours?|min|sec|days?|years?|pcs?\\.?|pieces|units?|each|' +
    'stk\\.?|stück|lbs?|oz|ft|mi|mph|rpm|ppm|bar|psi|ha|kcal|tonnes?|tons?|lit(?:re|er)s?|count|thousands?|millions?)$',
  'iu',
);
/** Rows of data that show what a column holds. */
const ROWS_BELOW = 10;

/** Whether `upper` names groups of the columns of `lower`, as "Revenue" does above "2023" and "2024". */
export function isGroupRow(upper: Row | undefined, lower: Row | undefined): boolean {
  if (!upper || !lower || upper.index !== lower.index - 1) return false;
  if (upper.cells.some((cell) => kindOf(cell) === 'number' || cell.text.endsWith(':'))) return false;
  const [first] = upper.cells;
  const [left, right] = [lower.cells[0]?.column ?? 0, lower.cells.at(-1)?.column ?? 0];
  // One cell at the left is a title.
  if (upper.cells.length === 1 && first && first.column <= left) return false;
  const lowerNames = new Set(lower.cells.map(({ text }) => text));
  if (lowerNames.size < lower.cells.length || lower.cells.some(({ isCopy }) => isCopy)) return true;
  const below = new Set(lower.cells.map(({ column }) => column));
  const groups = upper.cells.filter(({ column, span = 1 }) => span > 1 && column <= right);
  // Notes above a table also stand over single columns, which have names of their own.
  const strays = upper.cells.filter(({ column, span = 1 }) => span === 1 && below.has(column));
  if (groups.length > 0) return strays.length <= groups.length;
  const namesBlankColumn = upper.cells.some(({ column }) => column < right && !below.has(column));
  return upper.cells.length > 1 && (namesBlankColumn || ((first?.column ?? 0) > left && hasGaps(upper)));
}

/** Whether `lower` names the parts of a column, as "Net" and "Gross" do below "Amount". */
export function isSubheader(upper: Row | undefined, lower: Row | undefined, data: Row[]): boolean {
  if (!upper || lower?.index !== upper.index + 1 || !couldBeNames(lower)) return false;
  const own = lower.cells.filter(({ isCopy }) => !isCopy);
  const named = new Map(upper.cells.map(({ column, text }) => [column, text]));
  const needsParts =
    own.some(({ column }) => !named.has(column)) || new Set(named.values()).size < named.size;
  const startsFurtherRight = (own[0]?.column ?? 0) > (upper.cells[0]?.column ?? 0);
  const contrast = contrastWithBelow(
    kindsOf({ ...lower, cells: own }),
    data.slice(0, ROWS_BELOW).map(kindsOf),
  );
  if (own.length < lower.cells.length) return needsParts && contrast >= 0;
  return startsFurtherRight && contrast > 0 && (needsParts || !isUnitRow(lower, data));
}

/** Whether a row has units above the columns of figures, and no figure or date of its own. */
export function isUnitRow(row: Row | undefined, data: Row[]): boolean {
  if (!row) return false;
  const own = row.cells.filter(({ isCopy }) => !isCopy);
  if (own.some((cell) => !isUnit(cell) && kindOf(cell) !== 'text' && kindOf(cell) !== 'missing'))
    return false;
  const below = data.slice(0, ROWS_BELOW).map(kindsOf);
  const aboveFigures = own.filter(
    (cell) => isFigure(usualKind(below, cell.column)) && kindOf(cell) !== 'missing',
  );
  return aboveFigures.filter(isUnit).length * 2 > aboveFigures.length;
}

function isUnit({ text }: SheetCell): boolean {
  return (UNIT.test(text.trim()) && !/[1-9]\d|\d[.,]\d|^\W*\d\W*$/.test(text)) || isCurrency(text.trim());
}

/** Names each column by its cells from the top down, such as "Revenue 2023". */
export function joinNames(rows: Row[]): Map<number, string> {
  const parts = new Map<number, string[]>();
  for (const [index, row] of rows.entries()) {
    const lower = rows[index + 1];
    for (const [column, name] of lower ? namesOverGroups(row, rows.at(-1) ?? lower) : row.cells.map(nameOf)) {
      const above = parts.get(column) ?? [];
      if (above.at(-1) !== name) parts.set(column, [...above, name]);
    }
  }
  return new Map(parts.entries().map(([column, names]) => [column, names.join(' ')]));
}

/** A group's name reaches as far as its merged cell. In a CSV, it reaches to the next name. */
function namesOverGroups({ cells }: Row, lowest: Row): [number, string][] {
  const isMerged = cells.some(({ span = 1 }) => span > 1);
  const below = new Set(lowest.cells.filter(({ isCopy }) => !isCopy).map(({ column }) => column));
  let widest = 0;
  return cells.flatMap((cell, index) => {
    const [first, name] = nameOf(cell);
    // The last group is taken to be no wider than the others.
    const next = cells[index + 1]?.column ?? (widest > 1 ? first + widest : Infinity);
    let end = first + (cell.span ?? 1);
    if (!isMerged && below.has(first)) while (end < next && below.has(end)) end++;
    widest = Math.max(widest, end - first);
    return Array.from({ length: end - first }, (_, offset): [number, string] => [first + offset, name]);
  });
}

function nameOf({ column, text, value, omits }: SheetCell): [number, string] {
  return [column, omits === 'struck' ? String(value ?? text.replaceAll('~~', '')) : text];
}

function hasGaps({ cells }: Row): boolean {
  return (cells.at(-1)?.column ?? 0) - (cells[0]?.column ?? 0) >= cells.length;
}
