import type { Extent } from './geometry.ts';
import { indentListings } from './indentation.ts';
import type { Row } from './rows.ts';
import { isLabelledText } from './tables/lists.ts';
import type { Table } from './tables/table.ts';
import { joinSigns } from './tables/values.ts';
import { joinWrappedCells } from './tables/wrapped-cells.ts';

/** A paragraph starts after a step of at least this many ems, which single spacing never reaches. */
const MIN_PARAGRAPH_STEP = 1.6;
/** The step before a paragraph is also this many times that between the lines around it. */
const PARAGRAPH_STEP_RATIO = 1.3;
/** Double spacing, in ems. No text has a wider step between its lines. */
const MAX_LINE_STEP = 2.4;

/** A line of text, or a row of a table. */
export interface Line {
  cells: string[];
  opensParagraph: boolean;
  /** The columns of the table that it is a row of. All rows of one table share this array. */
  columns?: Extent[];
  /** Whether that table has a header on this page. */
  isHeaded?: boolean;
  /** Where each of its phrases stands, for a line that is in no table and has several. */
  phrases?: Extent[];
}

export function tableLines({ columns, rows, headerRows }: Table): Line[] {
  return rows.map(({ cells }) => ({ cells, opensParagraph: false, columns, isHeaded: headerRows > 0 }));
}

export function textLines(printed: Row[]): Line[] {
  const rows = indentListings(joinWrappedCells(printed.map(joinSigns)));
  return rows.map((row, index) => {
    const texts = row.map(({ text }) => text);
    const opensParagraph = startsParagraph(rows, index);
    if (row.length === 1 || isLabelledText(row)) return { cells: [texts.join(' ')], opensParagraph };
    return { cells: texts, opensParagraph, phrases: row.map(({ left, right }) => ({ left, right })) };
  });
}

/** Whether there is clearly more white above a line than between the lines around it. */
function startsParagraph(rows: Row[], index: number): boolean {
  const row = rows[index];
  if (!row || index === 0) return false;
  const stepTo = (at: number) =>
    (rows[at]?.[0].baseline ?? Infinity) - (rows[at - 1]?.[0].baseline ?? -Infinity);
  const { size } = row[0];
  const usual = Math.min(stepTo(index - 1), stepTo(index + 1), MAX_LINE_STEP * size);
  return stepTo(index) > Math.max(MIN_PARAGRAPH_STEP * size, PARAGRAPH_STEP_RATIO * usual);
}
