import { firstPassing } from '../geometry.ts';
import type { Box } from '../ruling.ts';
import { type Borders, coverage, type Rule, rulesWithin, TOUCHING } from './borders.ts';

/** Lines closer than this many points are the two strokes of a double border, with no cell between them. */
const MIN_CELL_SIZE = 4.5;
/** A border parts two cells if it runs along this share of their common side. */
const MIN_BORDER_COVERAGE = 0.6;
/** A finer grid is graph paper. This also bounds the work. */
const MAX_CELLS = 20_000;

/** The rows and columns that one cell takes up, each from its first to its last. */
export interface GridCell {
  firstRow: number;
  lastRow: number;
  firstColumn: number;
  lastColumn: number;
}

/** A set of lines that cross each other, and the cells between them. */
export class Grid {
  /** The edges of the columns, from left to right. */
  readonly xs: number[];
  /** The edges of the rows, from the top down. */
  readonly ys: number[];
  readonly box: Box;
  readonly #level: Rule[];
  readonly #upright: Rule[];
  #cells: GridCell[][] | undefined;

  constructor(level: Rule[], upright: Rule[]) {
    this.#level = level;
    this.#upright = upright;
    this.xs = edgesOf(upright, level);
    this.ys = edgesOf(level, upright);
    const [left = 0, top = 0] = [this.xs[0], this.ys[0]];
    this.box = { left, top, right: this.xs.at(-1) ?? left, bottom: this.ys.at(-1) ?? top };
  }

  columnAt(x: number): number {
    return firstPassing(this.xs, (edge) => edge > x) - 1;
  }

  rowAt(y: number): number {
    return firstPassing(this.ys, (edge) => edge > y) - 1;
  }

  /** A merged cell is the same object in each place that it covers. */
  cell(row: number, column: number): GridCell | undefined {
    this.#cells ??= this.#mergeCells();
    return this.#cells[row]?.[column];
  }

  #mergeCells(): GridCell[][] {
    const [width, height] = [this.xs.length - 1, this.ys.length - 1];
    const cells: GridCell[][] = [];
    for (let row = 0; row < height; row++) {
      const across: GridCell[] = [];
      for (let first = 0, last = 0; first < width; first = ++last) {
        while (last < width - 1 && !isDrawn(this.#upright, this.xs[last + 1], this.ys[row], this.ys[row + 1]))
          last++;
        const above = cells[row - 1]?.[first];
        const continuesAbove =
          above?.firstColumn === first &&
          above.lastColumn === last &&
          !isDrawn(this.#level, this.ys[row], this.xs[first], this.xs[last + 1]);
        const cell = continuesAbove
          ? above
          : { firstRow: row, lastRow: row, firstColumn: first, lastColumn: last };
        cell.lastRow = row;
        while (across.length <= last) across.push(cell);
      }
      cells.push(across);
    }
    return cells;
  }
}

/** The grids of at least two rows and two columns that a page's lines form, the smallest first. */
export function findGrids({ level, upright }: Borders): Grid[] {
  const groupOf = new Map<Rule, Rule[]>();
  for (const down of upright) {
    let group = [down];
    groupOf.set(down, group);
    for (const across of rulesWithin(level, down.from - TOUCHING, down.to + TOUCHING)) {
      if (down.at < across.from - TOUCHING || down.at > across.to + TOUCHING) continue;
      const other = groupOf.get(across) ?? [across];
      if (other === group) continue;
      const [larger, smaller] = other.length > group.length ? [other, group] : [group, other];
      larger.push(...smaller);
      for (const rule of [across, ...smaller]) groupOf.set(rule, larger);
      group = larger;
    }
  }
  const [levels, uprights] = [level, upright].map((rules) => Map.groupBy(rules, (rule) => groupOf.get(rule)));
  return [...(uprights ?? [])]
    .map(([group, rules]) => new Grid(levels?.get(group) ?? [], rules))
    .filter(({ xs, ys }) => xs.length > 2 && ys.length > 2 && xs.length * ys.length < MAX_CELLS)
    .sort((a, b) => a.box.right - a.box.left - (b.box.right - b.box.left));
}

/** A table may be open at its sides, so the ends of the crossing lines count as its outer edges. */
function edgesOf(rules: Rule[], crossing: Rule[]): number[] {
  if (crossing.length === 0) return [];
  const ends = [Math.min(...crossing.map(({ from }) => from)), Math.max(...crossing.map(({ to }) => to))];
  const edges: number[] = [];
  for (const at of [...rules.map((rule) => rule.at), ...ends].sort((a, b) => a - b))
    if (at - (edges.at(-1) ?? -Infinity) > MIN_CELL_SIZE) edges.push(at);
  return edges;
}

function isDrawn(rules: Rule[], at = 0, from = 0, to = 0): boolean {
  const near = rulesWithin(rules, at - TOUCHING, at + MIN_CELL_SIZE + Number.EPSILON);
  return coverage(near, { left: from, right: to }) > MIN_BORDER_COVERAGE;
}
