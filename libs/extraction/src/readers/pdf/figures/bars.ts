import type { Paint } from '../artwork/read-artwork.ts';
import { RectIndex } from '../artwork/rect-index.ts';
import { heightOf, rectBetween, union, widthOf } from '../artwork/rects.ts';
import { share, type Rect } from '../layout/geometry.ts';

const MIN_BARS = 3;
/** At least this share of a chart's bars differ in length. A table's shaded cells repeat a few lengths. */
const MIN_VARIETY = 0.6;
/** Boxes that are fuller of text than this are highlights or cells. */
const MAX_TEXT_SHARE = 0.15;
/** No more than this share of a chart's bars may end in another box of their own colour. */
const MAX_RUNNING_ON = 0.3;

const pointAt = (x: number, y: number) => rectBetween(x, y, x, y);

/** The two ways in which bars may run. `ends` gives the points just past a bar's two ends. */
const COLUMNS = {
  base: 'bottom',
  position: 'left',
  thickness: widthOf,
  length: heightOf,
  ends: ({ left, right, bottom, top }: Rect) =>
    [bottom - 1, top + 1].map((y) => pointAt((left + right) / 2, y)),
} as const;
const ROWS = {
  base: 'left',
  position: 'bottom',
  thickness: heightOf,
  length: widthOf,
  ends: ({ left, right, bottom, top }: Rect) =>
    [left - 1, right + 1].map((x) => pointAt(x, (bottom + top) / 2)),
} as const;

/** The bounds of each bar chart: boxes of one thickness and many lengths, which start from one line. */
export function findBarCharts(page: Rect, boxes: Paint[], textShareOf: (rect: Rect) => number): Rect[] {
  let index: RectIndex<Paint> | undefined;
  const hasColourAt = (point: Rect, colour: number) =>
    (index ??= new RectIndex(page, boxes)).meeting(point).some((box) => box.colour === colour);

  return [COLUMNS, ROWS].flatMap(({ base, position, thickness, length, ends }) => {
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
      // A bar ends in the open, but a table's shading runs on in the next cell.
      const runningOn = share(group, ({ rect, colour }) =>
        ends(rect).some((end) => hasColourAt(end, colour)),
      );
      const textShare = bars.reduce((sum, bar) => sum + textShareOf(bar), 0) / bars.length;
      return runningOn > MAX_RUNNING_ON || textShare > MAX_TEXT_SHARE ? [] : [bars.reduce(union)];
    });
  });
}
