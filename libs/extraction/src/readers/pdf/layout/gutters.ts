import { firstPassing } from './geometry.ts';
import type { Row } from './rows.ts';

/** A strip of white that runs down through the rows from `from` up to but not including `to`. */
export interface Gutter {
  left: number;
  right: number;
  from: number;
  to: number;
}

/** A narrower strip may be only the spaces of justified lines that happen to stand below each other. */
const MIN_WIDTH_EM = 0.6;
/** The work grows with rows times gutters. A page with more of either is a map or a chart, and has no columns. */
const MAX_ROWS = 1000;
const MAX_GUTTERS = 200;

/** Finds, in one sweep down the rows, the strips of white that have text on both sides. */
export function findGutters(rows: Row[]): Gutter[] {
  if (rows.length > MAX_ROWS) return [];
  const sizes = rows.map(([first]) => first.size).sort((a, b) => a - b);
  const minWidth = MIN_WIDTH_EM * (sizes[sizes.length >>> 1] ?? 0);
  const found: Gutter[] = [];
  let open: Gutter[] = [];

  rows.forEach((row, index) => {
    const next: Gutter[] = [];
    const survivors = new Set<Gutter>();
    for (const [left, right] of gapsOf(row)) {
      if (right - left < minWidth) continue;
      const before = next.length;
      for (let i = firstPassing(open, (strip) => strip.right > left); i < open.length; i++) {
        const strip = open[i] as Gutter;
        if (strip.left >= right) break;
        const narrowed = { left: Math.max(left, strip.left), right: Math.min(right, strip.right) };
        if (narrowed.right - narrowed.left < minWidth) continue;
        next.push({ left: narrowed.left, right: narrowed.right, from: strip.from, to: rows.length });
        survivors.add(strip);
      }
      if (next.length === before) next.push({ left, right, from: index, to: rows.length });
    }
    for (const strip of open) if (!survivors.has(strip)) found.push({ ...strip, to: index });
    open = next;
  });

  return [...found, ...open]
    .filter(({ left, right, from, to }) => Number.isFinite(right - left) && to - from > 1)
    .sort(tallestFirst)
    .slice(0, MAX_GUTTERS)
    .map((gutter) => extendUpwards(gutter, rows));
}

export function tallestFirst(a: Gutter, b: Gutter): number {
  return b.to - b.from - (a.to - a.from);
}

function gapsOf(row: Row): [number, number][] {
  const gaps: [number, number][] = [];
  let reach = -Infinity;
  for (const { left, right } of row) {
    gaps.push([reach, left]);
    reach = Math.max(reach, right);
  }
  gaps.push([reach, Infinity]);
  return gaps;
}

/** A strip starts late where an older one, since ended, took up the same gap. */
function extendUpwards(gutter: Gutter, rows: Row[]): Gutter {
  const middle = (gutter.left + gutter.right) / 2;
  const isClear = (row: Row) =>
    (row[firstPassing(row, ({ left }) => left > middle) - 1]?.right ?? -Infinity) < middle;
  let { from } = gutter;
  while (from > 0 && isClear(rows[from - 1] as Row)) from--;
  return { ...gutter, from };
}
