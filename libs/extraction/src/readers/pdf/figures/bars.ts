import type { Paint } from '../artwork/read-artwork.ts';
import { RectIndex } from '../artwork/rect-index.ts';
import { heightOf, union, widthOf } from '../artwork/rects.ts';
import { share, type Rect } from '../layout/geometry.ts';

const MIN_BARS = 3;
/** At least this share of a chart's bars differ in length. A table's shaded cells repeat a few lengths. */
const MIN_VARIETY = 0.6;
/** Boxes that are fuller of text than this are highlights or cells. */
const MAX_TEXT_SHARE = 0.15;
const MAX_RUNNING_ON = 0.3;

const pointAt = (x: number, y: number): Rect => ({ left: x, right: x, bottom: y, top: y });

const COLUMNS = {
  base: 'bottom',
  position: 'left',
  thickness: widthOf,
  length: heightOf,
  beyond: ({ left, right, top }: Rect) => pointAt((left + right) / 2, top + 1),
} as const;
const ROWS = {
  base: 'left',
  position: 'bottom',
  thickness: heightOf,
  length: widthOf,
  beyond: ({ bottom, top, right }: Rect) => pointAt(right + 1, (bottom + top) / 2),
} as const;

/** The bounds of each bar chart: boxes of one thickness and many lengths, which start from one line. */
export function findBarCharts(page: Rect, boxes: Paint[], textShareOf: (rect: Rect) => number): Rect[] {
  let index: RectIndex<Paint> | undefined;
  // A bar ends in the open. A table's shading runs on in the next cell, or lies within a larger box of its colour.
  const runsOn = ({ rect, colour }: Paint, beyond: (rect: Rect) => Rect) =>
    (index ??= new RectIndex(page, boxes)).meeting(beyond(rect)).some((other) => other.colour === colour);

  return [COLUMNS, ROWS].flatMap(({ base, position, thickness, length, beyond }) => {
    // One number names both measures, since no page is 100,000 points wide.
    const groups = Map.groupBy(
      boxes,
      ({ rect }) => Math.round(rect[base]) * 1e5 + Math.round(thickness(rect)),
    );
    return [...groups.values()].flatMap((group) => {
      if (group.length < MIN_BARS) return [];
      const bars = group.map(({ rect }) => rect);
      const variety = (measure: (rect: Rect) => number) =>
        new Set(bars.map((bar) => Math.round(measure(bar)))).size;
      const needed = Math.max(MIN_BARS, MIN_VARIETY * bars.length);
      if (variety(length) < needed || variety((bar) => bar[position]) < needed) return [];
      if (share(group, (bar) => runsOn(bar, beyond)) > MAX_RUNNING_ON) return [];
      const textShare = bars.reduce((sum, bar) => sum + textShareOf(bar), 0) / bars.length;
      return textShare > MAX_TEXT_SHARE ? [] : [bars.reduce(union)];
    });
  });
}
