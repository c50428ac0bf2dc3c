import { centreOf, gapBetween, share, type Span } from '../geometry.ts';
import type { Row } from '../rows.ts';
import { isCaption, isLabelledText } from './lists.ts';
import { MAX_LEADING, stepBetween } from './table.ts';
import { hasValues, isValue } from './values.ts';

/** No table leaves more than this many ems from one line to the next. */
const MAX_STEP = 4.5;
/** A step this many times the table's usual one is a break, after which a line must show that it belongs. */
const BREAK = 1.3;
/** A wrapped cell may run this many lines past its neighbours. */
const MAX_LONE_LINES = 12;
/** Edges within this many ems of each other line up. */
const ALIGNED = 0.6;
/** After a break, this share of a line's phrases must line up with the table's. */
const MIN_ALIGNED_SHARE = 0.6;
/** A running head or foot is at least this many ems away from the page's other text. */
const MARGIN_STEP = 2.2;

/** The lines from `from` up to but not including `to`. */
export interface Region {
  from: number;
  to: number;
}

interface OpenRegion extends Region {
  /** The latest of its lines with the most phrases, which shows where the columns are. */
  fullest: Row;
  hasValues: boolean;
  /** The last step between two of its lines with several phrases, in ems. */
  step: number;
}

/** Finds the runs of lines that may be tables. Each starts and ends with a line of several phrases. */
export function findRegions(lines: Row[]): Region[] {
  const regions: OpenRegion[] = [];
  lines.forEach((line, index) => {
    if (line.length < 2 || isLabelledText(line) || isPageNumberLine(lines, index)) return;
    const open = regions.at(-1);
    if (!open || !continues(open, lines.slice(open.to - 1, index + 1))) {
      regions.push({ from: index, to: index + 1, fullest: line, hasValues: hasValues(line), step: 0 });
      return;
    }
    if (open.to === index) open.step = stepBetween((lines[index - 1] as Row)[0], line[0]);
    open.to = index + 1;
    open.hasValues ||= hasValues(line);
    if (line.length >= open.fullest.length) open.fullest = line;
  });
  return regions.filter(({ from, to }) => to - from > 1);
}

export function areAligned(a: Span, b: Span): boolean {
  const distance = Math.min(
    Math.abs(a.left - b.left),
    Math.abs(a.right - b.right),
    Math.abs(centreOf(a) - centreOf(b)),
  );
  return distance < ALIGNED * a.size;
}

/** `stretch` runs from the region's last line to the one in question, with only lone phrases between them. */
function continues(region: OpenRegion, stretch: Row[]): boolean {
  if (stretch.length > MAX_LONE_LINES + 2) return false;
  const { fullest } = region;
  const line = stretch.at(-1) as Row;
  const between = stretch.slice(1, -1);
  const step = Math.max(
    ...stretch.slice(1).map(([span], index) => stepBetween((stretch[index] as Row)[0], span)),
  );
  if (step > MAX_STEP || between.some(([span]) => isCaption(span))) return false;

  const across = between.filter((lone) => straddles(lone, fullest)).length;
  const isBreak = across > 0 || step > Math.max(MAX_LEADING, BREAK * region.step);
  if (!isBreak) return true;
  if (across > 1 || straddles(line, fullest)) return false;
  // After the figures of one table, a line of words is the header of the next.
  if (region.hasValues && !hasValues(line)) return false;
  if (!region.hasValues && hasValues(line) && !straddles(fullest, line) && line.length <= fullest.length + 1)
    return across === 0 || line.length > 2;
  const [fewer, more] = line.length < fullest.length ? [line, fullest] : [fullest, line];
  const linesUp = (span: Span) =>
    more.some((other) => areAligned(span, other) || (isValue(span) && gapBetween(span, other) < 0));
  if (straddles(fullest, line)) return !region.hasValues && step < MARGIN_STEP && across === 0;
  return (
    share(fewer, linesUp) > MIN_ALIGNED_SHARE ||
    (region.step === 0 && across === 0 && line.length === fullest.length)
  );
}

/** Whether a phrase of `line` reaches under two of `other`. */
function straddles(line: Row, other: Row): boolean {
  return line.some((span) => other.filter((cell) => gapBetween(span, cell) < 0).length > 1);
}

/** Whether a line is a running head or foot: the first or last, well apart, and with a page number at one end. */
function isPageNumberLine(lines: Row[], index: number): boolean {
  const line = lines[index] as Row;
  const [neighbour, next] = index === 0 ? [lines[1], lines[2]] : [lines[index - 1], lines[index - 2]];
  if ((index > 0 && index < lines.length - 1) || !neighbour || line.length > 3) return false;
  const step = Math.abs(stepBetween(neighbour[0], line[0]));
  const usual = next ? Math.abs(stepBetween(neighbour[0], next[0])) : Infinity;
  const isNumbered = [line[0], line.at(-1) as Span].some(({ text }) =>
    /^(?:\p{L}+ )?\d{1,3}(?: ?(?:\/|\p{L}+) ?\d{1,3})?$/u.test(text),
  );
  return isNumbered && step > Math.max(MARGIN_STEP, BREAK * usual) && !/total|sum/i.test(line[0].text);
}
