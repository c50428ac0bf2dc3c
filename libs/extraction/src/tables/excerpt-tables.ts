import type { Excerpt } from '#excerpt';
import type { Format } from '../source.ts';
import { findTables } from '../text-tables/find-tables.ts';
import { columnNames, pageColumnName } from './names.ts';
import { tableSourceOf } from './table-source.ts';
import { documentTableName, splitTextTable } from './text-table-rows.ts';

/** One more than a prompt names, so that it can tell that there are more. */
const MOST_NAMED = 4;
const HEADER_SAMPLE_ROWS = 20;

/**
 * Notes in a document's excerpt what a query calls its first tables. It stops at the first page that OCR has yet to
 * read, because a table there would change the numbers of those after it.
 */
export function withTableNames(excerpt: Excerpt, format: Format, pixelPages: number[]): Excerpt {
  const syntax = tableSourceOf(format);
  if (syntax === undefined || syntax === 'cells') return excerpt;
  const [first, ...rest] = excerpt.sections;
  const known = excerpt.sections.filter(({ page }) => (page ?? 0) < (pixelPages[0] ?? Infinity));
  const mark = syntax === 'tabs' ? '\t' : '|';
  if (!first || !known.some(({ text }) => text.includes(mark))) return excerpt;
  const [table, ...moreTables] = findTables(known, syntax)
    .slice(0, MOST_NAMED)
    .map((found, position) => {
      const { header } = splitTextTable({ ...found, rows: found.rows.slice(0, HEADER_SAMPLE_ROWS) });
      const names = [...columnNames(header).values()];
      const page = header.isPaged ? [pageColumnName(names.map((name) => ({ name })))] : [];
      return { name: documentTableName(position), columns: [...names, ...page] };
    });
  return table ? { ...excerpt, sections: [{ ...first, table, moreTables }, ...rest] } : excerpt;
}
