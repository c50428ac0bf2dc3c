import type { Row, RowBatches } from './workbook.ts';

/** The same rows in batches that are never empty. The first holds `size` rows or more, if the sheet does. */
export async function* withSample(batches: RowBatches, size: number): AsyncGenerator<Row[]> {
  let held: Row[] = [];
  let wanted = size;
  for await (const batch of batches) {
    held = held.concat(batch);
    if (held.length < wanted) continue;
    yield held;
    held = [];
    wanted = 1;
  }
  if (held.length > 0) yield held;
}
