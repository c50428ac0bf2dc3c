import type { DatabaseSync } from 'node:sqlite';
import { isDeepStrictEqual } from 'node:util';
import { withSample } from '../readers/sheets/with-sample.ts';
import { decideTypes } from './column-type.ts';
import { findHeader } from './find-header.ts';
import type { NamedSheet } from './names.ts';
import { count, type Note } from './notes.ts';
import { parseNumber } from './parse-number.ts';
import { survey, TableWriter } from './table-writer.ts';

const TYPE_SAMPLE_ROWS = 1000;

/**
 * Writes one sheet's table, with types guessed from its first rows. Rows are not kept in memory, so if a later
 * one changes what a column is, the sheet is read again.
 */
export async function buildTable(
  database: DatabaseSync,
  named: NamedSheet,
  delimiter: string | undefined,
): Promise<Note[]> {
  const batches = withSample(named.sheet.rows(), TYPE_SAMPLE_ROWS);
  const first = await batches.next();
  if (first.done) return [];
  const header = findHeader(first.value);
  const sample = first.value.slice(header.rowsAbove);
  const guessed = decideTypes(survey(sample), delimiter);

  let writer = new TableWriter(database, named, header, guessed);
  writer.write(sample);
  for await (const rows of batches) writer.write(rows);

  const types = decideTypes(writer.evidence, delimiter);
  if (!isDeepStrictEqual(types, guessed)) {
    writer.drop();
    writer = new TableWriter(database, named, header, types);
    let skipped = header.rowsAbove;
    for await (const rows of withSample(named.sheet.rows(), TYPE_SAMPLE_ROWS)) {
      writer.write(rows.slice(skipped));
      skipped = 0;
    }
  }

  // A title is no loss, but figures may be.
  const withFigures = first.value
    .slice(0, Math.max(header.rowsAbove - 1, 0))
    .filter((row) => row.length > 1 && row.some(({ value }) => parseNumber(String(value))));
  const text = `The sheet has ${count(withFigures.length, 'row')} with figures above its header, and so outside the table. Read the sheet's text for those.`;
  return [...(withFigures.length > 0 ? [{ table: named.table, column: null, text }] : []), ...writer.notes()];
}
