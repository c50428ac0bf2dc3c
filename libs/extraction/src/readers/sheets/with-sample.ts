import type { Row, RowBatches } from './workbook.ts';

/** Regroups rows so that no batch is empty, and the first has at least `size` rows unless the sheet has fewer. */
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
