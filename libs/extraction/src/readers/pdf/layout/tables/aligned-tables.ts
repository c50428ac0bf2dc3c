import { type Extent, extentOf, type Span } from '../geometry.ts';
import type { Row } from '../rows.ts';
import { bodyRows } from './body-rows.ts';
import { type Borders, isRuledBetween } from './borders.ts';
import { countHeaderLines } from './header-lines.ts';
import { headerRows, splitUnderHeadings, withHeadings } from './headings.ts';
import { isTable } from './is-table.ts';
import { findRegions, type Region } from './regions.ts';
import { findColumns, joinColumns, place, splitAtColumns } from './table-columns.ts';
import { withLoneLines, withoutLooseEnds } from './table-edges.ts';
import type { Table } from './table.ts';
import { isValue, joinSigns } from './values.ts';

/** No printed table has more columns. This also bounds the work. */
const MAX_COLUMNS = 100;
/** A column that no more than this share of the lines use may be only a few misplaced labels. */
const MAX_STRAY_SHARE = 0.25;
const NOTE_MARK = /^\([a-z1-9]\)$/;

interface AlignedTable extends Region {
  table: Table;
}

/** Finds the tables among the lines of one block by how their phrases line up. Borders help where there are any. */
export function findAlignedTables(printed: Row[], borders: Borders): AlignedTable[] {
  const lines = printed.map(joinSigns);
  const found: AlignedTable[] = [];
  const regions = findRegions(lines);
  regions.forEach((core, index) => {
    if (lines.slice(core.from, core.to).some(({ length }) => length > MAX_COLUMNS)) return;
    const limits = { from: found.at(-1)?.to ?? 0, to: regions[index + 1]?.from ?? lines.length };
    const region = withLoneLines(core, limits, lines, borders);
    const table = toTable(lines.slice(region.from, region.to), borders);
    if (table) found.push(withoutLooseEnds(table, region, core, lines));
  });
  return found;
}

function toTable(printed: Row[], borders: Borders): Table | undefined {
  const width = extentOf(printed.map(extentOf));
  const isRuled = printed.map(
    (line, index) => index > 0 && isRuledBetween(printed[index - 1] as Row, line, width, borders),
  );
  const headerCount = countHeaderLines(printed, isRuled, borders);
  const printedHeader = printed.slice(0, headerCount);
  const printedBody = splitUnderHeadings(printed.slice(headerCount), printedHeader);
  const bodyColumns = findColumns(printedBody);
  if (bodyColumns.length < 2 || bodyColumns.length > MAX_COLUMNS) return undefined;
  const lines = [...printedHeader, ...printedBody].map((line) => splitAtColumns(line, bodyColumns));
  const [header, body] = [lines.slice(0, headerCount), lines.slice(headerCount)];
  const columns = withoutStrays(withHeadings(bodyColumns, header), lines, headerCount);
  if (columns.length < 2 || !isTable({ header, body, columns }, borders)) return undefined;
  const headings = headerRows(header, columns, borders);
  const startsRow = body.map(
    (line, index) =>
      isRuled[headerCount + index] === true || isRuledOverOwnCells(body[index - 1], line, borders),
  );
  const rows = [...headings, ...bodyRows(body, columns, startsRow)];
  return { columns, rows, headerRows: headings.length };
}

/** The border above a row stops short of a cell that is merged downwards, where the row has no text of its own. */
function isRuledOverOwnCells(above: Row | undefined, line: Row, borders: Borders): boolean {
  if (!above || line.length < 2 || line.length >= above.length || isValue(line[0])) return false;
  return isRuledBetween(above, line, extentOf(line), { ...borders, shading: [] });
}

/** A label that is indented or flush right, such as `Total`, may miss the other phrases of its column. So may the mark of a footnote after a label. */
function withoutStrays(columns: Extent[], lines: Row[], headerCount: number): Extent[] {
  const phrasesIn = columns.map(() => new Map<number, Span>());
  lines.forEach((line, index) => {
    for (const span of line) {
      const { first, last } = place(columns, span);
      if (first === last) phrasesIn[first]?.set(index, span);
    }
  });
  return joinColumns(columns, (index) => {
    const [left, right] = [phrasesIn[index], phrasesIn[index + 1]];
    if (
      index === 0 &&
      right &&
      2 * right.size < lines.length &&
      right.values().every(({ text }) => NOTE_MARK.test(text))
    )
      return true;
    if (!left || !right || right.size > MAX_STRAY_SHARE * lines.length) return false;
    return [...right].every(([line, span]) => line >= headerCount && !isValue(span) && !left.has(line));
  });
}
