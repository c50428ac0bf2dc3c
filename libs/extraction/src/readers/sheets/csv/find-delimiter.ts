import Papa from 'papaparse';
import { mendQuotes } from './mend-quotes.ts';

/** If two delimiters fit equally well, the earlier one wins, because later ones occur more often within values. */
const CANDIDATES = ['\t', ';', '|', ','];
const SAMPLE_ROWS = 200;
const DECIMAL_COMMA_COLUMN = /^[^\n,;\t|]+(\n-?[\d.]+,\d+|\n-?\d*)+$/;

/** The delimiter that splits the most rows, and splits them most evenly. Title lines only cost it a little. */
export function findDelimiter(start: string, usual: string): string {
  if (usual === ',' && DECIMAL_COMMA_COLUMN.test(start) && start.includes(',')) return ';';
  let best = { delimiter: usual, score: 0 };
  for (const delimiter of CANDIDATES) {
    const score = fit(start, delimiter, delimiter === usual);
    if (score > best.score) best = { delimiter, score };
  }
  return best.delimiter;
}

function fit(start: string, delimiter: string, isUsual: boolean): number {
  const text = mendQuotes(start, delimiter, false).records;
  const { data } = Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    preview: SAMPLE_ROWS,
    skipEmptyLines: true,
  });
  const split = data.filter((fields) => fields.length > 1);
  // A few semicolons in a list of one column are text.
  if (!isUsual && split.length < 2 && data.length > 2) return 0;
  if (!isUsual && split.length * 4 < data.length) return 0;
  const rowsOfWidth = Map.groupBy(split, (fields) => fields.length);
  return split.length + Math.max(0, ...[...rowsOfWidth.values()].map((rows) => rows.length));
}
