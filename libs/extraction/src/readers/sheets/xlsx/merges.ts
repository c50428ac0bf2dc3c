import { parseRange, type Range } from '../addresses.ts';
import type { SheetLayout } from '../sheet-layout.ts';
import type { Row } from '../workbook.ts';
import { attribute } from '../xml-scanner.ts';
import { scanXml } from '../xml-text.ts';

/** A sheet up to this size unzips in a few milliseconds. */
const SMALL_SHEET_BYTES = 1024 * 1024;
const TAG = 'mergeCell';

const rangeOf = attribute('ref');

export interface SavedRow extends Row {
  /** Whether the file saves some of its cells without a value. */
  hasEmptyCells?: boolean;
}

/**
 * Lays out a sheet's rows. Merged cells are listed after the last row, and unzipping a large sheet to its end takes
 * longer than reading its first rows. So a large sheet's list is fetched only once a row looks as if it needs it.
 */
export async function* withMerges(
  saved: AsyncIterable<SavedRow[]>,
  layout: SheetLayout,
  thorough: boolean,
  find: (mostBytes: number) => Promise<Range[] | undefined>,
): AsyncGenerator<Row[]> {
  async function load(mostBytes: number): Promise<boolean> {
    const ranges = await find(mostBytes);
    for (const range of ranges ?? []) layout.merge(range);
    return ranges !== undefined;
  }

  let isLoaded = await load(thorough ? Infinity : SMALL_SHEET_BYTES);
  let previous: Row | undefined;
  for await (const rows of saved) {
    const first = isLoaded ? -1 : rows.findIndex((row, at) => lacksLabelOf(rows[at - 1] ?? previous, row));
    if (first >= 0) {
      previous = rows[first - 1] ?? previous;
      yield layout.apply(rows.splice(0, first));
      isLoaded = await load(Infinity);
      if (previous) layout.startMerges(previous);
    }
    previous = rows.at(-1) ?? previous;
    yield layout.apply(rows);
  }
}

/**
 * Whether a row lacks what the row above has in its first column, or lacks text that it has further on. Nearly all
 * programs save the cells that a merged one covers, so a hole further on counts only in a row with such empty cells.
 */
function lacksLabelOf(above: Row | undefined, { index, cells, hasEmptyCells }: SavedRow): boolean {
  if (above?.index !== index - 1) return false;
  if ((cells[0]?.column ?? 0) > (above.cells[0]?.column ?? Infinity)) return true;
  if (!hasEmptyCells) return false;
  const filled = new Set(cells.map(({ column }) => column));
  return above.cells.some(({ column, value }) => typeof value === 'string' && !filled.has(column));
}

/** Undefined if the sheet is longer than `mostBytes`. The rows are searched as bytes, and not parsed. */
export async function findMerges(sheet: AsyncIterable<Buffer>, mostBytes: number) {
  let bytes = 0;
  async function* fromFirstMerge(): AsyncGenerator<Buffer> {
    let before: Buffer | undefined = Buffer.alloc(0);
    for await (const chunk of sheet) {
      if ((bytes += chunk.length) > mostBytes) return;
      if (before) {
        const seam = Buffer.concat([before, chunk.subarray(0, TAG.length)]);
        const isUtf16 = bytes === chunk.length && chunk.subarray(0, 4).includes(0);
        if (!isUtf16 && !seam.includes(TAG) && !chunk.includes(TAG)) {
          before = chunk.subarray(-2 * TAG.length);
          continue;
        }
        if (before.length > 0) yield before;
        before = undefined;
      }
      yield chunk;
    }
  }

  const ranges: Range[] = [];
  await scanXml(fromFirstMerge(), {
    open(name, attributes) {
      const range = name === TAG && parseRange(rangeOf(attributes));
      if (range) ranges.push(range);
    },
  });
  return bytes > mostBytes ? undefined : ranges;
}
