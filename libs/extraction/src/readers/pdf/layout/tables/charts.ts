import { overlapOf, share, type Span } from '../geometry.ts';
import type { Box } from '../ruling.ts';
import { type Borders, contains } from './borders.ts';
import { isYear } from './values.ts';

/** A curve that covers this share of an area is a chart's line or slice, and not an icon in a cell. */
const MIN_DRAWING_SHARE = 0.08;
/** Fewer numbers than this may fall by equal steps by chance. */
const MIN_TICKS = 4;
/** Ticks are placed evenly to within this many ems, and their values step evenly to within this share. */
const EVEN_PLACES = 0.25;
const EVEN_VALUES = 0.01;
/** Two charts above each other break the run, so not all steps need be even. */
const MIN_EVEN_SHARE = 0.6;

/** Whether a curve or a slanted shape is drawn across an area. One around all of it is only its frame. */
export function holdsDrawing(area: Box, { drawings }: Borders): boolean {
  const size = (area.right - area.left) * (area.bottom - area.top);
  return drawings.some((drawing) => {
    const height = Math.min(area.bottom, drawing.bottom) - Math.max(area.top, drawing.top);
    const width = overlapOf(area, drawing);
    // A band with round corners may lie behind some of a table's rows.
    const isBand = drawing.left < area.left && drawing.right > area.right;
    return height * width > MIN_DRAWING_SHARE * size && !isBand && !contains(drawing, area);
  });
}

/** Whether most of a column is the scale of a chart: numbers that fall by equal steps at equal distances. */
export function isAxis(column: Span[]): boolean {
  const ticks = column
    .filter((span) => /^[-−]?\p{Sc}?[\d.,]+ ?%?$/u.test(span.text) && !isYear(span))
    .map(({ text, baseline, size }) => ({
      value: Number(
        text
          .replace('−', '-')
          .replace(/,(?=\d{3})|[^\d.,-]/g, '')
          .replace(',', '.'),
      ),
      baseline,
      size,
    }));
  if (ticks.length < Math.max(MIN_TICKS, column.length / 2)) return false;
  const isEven = (_: unknown, index: number) => {
    const [a, b, c] = ticks.slice(index, index + 3);
    if (!a || !b || !c || a.value <= b.value) return false;
    const isEvenlyPlaced = Math.abs(a.baseline + c.baseline - 2 * b.baseline) < EVEN_PLACES * b.size;
    return isEvenlyPlaced && Math.abs((b.value - c.value) / (a.value - b.value) - 1) < EVEN_VALUES;
  };
  return share(ticks.slice(2), isEven) > MIN_EVEN_SHARE;
}
