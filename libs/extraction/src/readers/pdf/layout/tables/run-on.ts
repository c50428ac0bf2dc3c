import { type Extent, extentOf, overlapOf } from '../geometry.ts';
import type { Line } from '../lines.ts';

/** A table that runs on starts within this many lines of the top of its page, after any running head. */
const MAX_LINES_ABOVE = 8;
/** How many of a page's last tables may run on. A summary or a footer may follow the one that does. */
const REMEMBERED_TABLES = 2;
/** Edges within this many points of each other were set in the same place. */
const SAME_EDGE = 1;

/**
 * Where a table runs on without its header, a column may be empty all down the page, and so leave no trace there.
 * This gives such a table the columns that it had on the page before. Call `align` for each page in turn.
 */
export class RunOnTables {
  #earlier: Extent[][] = [];

  align(blocks: Line[][]): Line[][] {
    const lines = blocks.flat();
    const matches = new Map<Extent[], { columns: Extent[]; places: number[] }>();
    for (const { columns, phrases, cells, isHeaded } of lines.slice(0, MAX_LINES_ABOVE)) {
      // A single row is not known as a table, but its figures show that it is no running head.
      const own = columns ?? (/\d/.test(cells.at(-1) ?? '') && !isPageNumber(cells) ? phrases : undefined);
      if (!own || isHeaded || matches.has(own)) continue;
      for (const earlier of this.#earlier) {
        const places = placesAmong(earlier, own);
        if (places) matches.set(own, { columns: widened(earlier, own, places), places });
      }
    }
    const aligned = blocks.map((block) =>
      block.map((line) => {
        const match = matches.get(line.columns ?? line.phrases ?? []);
        if (!match) return line;
        const cells = match.columns.map((_, column) => line.cells[match.places.indexOf(column)] ?? '');
        return { ...line, cells, columns: match.columns };
      }),
    );
    const tables = new Set(aligned.flat().flatMap(({ columns }) => (columns ? [columns] : [])));
    this.#earlier = [...tables].slice(-REMEMBERED_TABLES);
    return aligned;
  }
}

function isPageNumber(cells: string[]): boolean {
  return cells.length < 3 && !/\d[.,]\d/.test(cells.join(' '));
}

/** The earlier column in which each of `columns` stands, or nothing if they are not those of the same table. */
function placesAmong(earlier: Extent[], columns: Extent[]): number[] | undefined {
  const places: number[] = [];
  for (const column of columns) {
    const [place, ...more] = earlier.flatMap((other, index) => (overlapOf(column, other) > 0 ? index : []));
    if (place === undefined || more.length > 0 || place <= (places.at(-1) ?? -1)) return undefined;
    places.push(place);
  }
  // So few columns may stand in the earlier ones by chance, unless each has an edge in just the same place.
  const sharesEdge = ({ left, right }: Extent, at: number) => {
    const other = earlier[places[at] ?? 0] as Extent;
    return Math.min(Math.abs(left - other.left), Math.abs(right - other.right)) < SAME_EDGE;
  };
  return 2 * columns.length >= earlier.length || columns.every(sharesEdge) ? places : undefined;
}

function widened(earlier: Extent[], columns: Extent[], places: number[]): Extent[] {
  return earlier.map((column, index) => extentOf([column, columns[places.indexOf(index)] ?? column]));
}
