import { HIDDEN_TEXT_MARK } from '../../../marks.ts';
import type { Heading } from '../../../results.ts';
import type { Span } from '../layout/geometry.ts';
import { oneLine } from '../one-line.ts';

/** A heading's type is at least this many times as large as the body's. */
const MIN_ENLARGEMENT = 1.08;
const MAX_HEADING_CHARS = 150;
const MAX_HEADINGS_PER_PAGE = 10;
/** The lines of one heading are no further apart than this many ems. */
const MAX_LINE_STEP = 1.6;
/** A title that is on more pages than this is a running head. Only its first page is listed. */
const MAX_REPEATS = 3;
/** With large type on a smaller share of its pages, a document marks its headings in another way. */
const MIN_PAGES_WITH_HEADING = 0.1;
const LEVELS = 3;

/** What one page tells about the sizes of a document's type. Sizes are rounded to half a point. */
export interface TypeSample {
  charsBySize: Map<number, number>;
  /** The page's largest short passages, in the order of drawing. */
  titles: { title: string; size: number }[];
}

export function sampleType(lines: Span[]): TypeSample {
  const charsBySize = new Map<number, number>();
  const passages: TypeSample['titles'] = [];
  let lastBaseline = NaN;
  for (const line of lines) {
    const size = Math.round(line.size * 2) / 2;
    charsBySize.set(size, (charsBySize.get(size) ?? 0) + line.text.length);
    const last = passages.at(-1);
    if (last?.size === size && Math.abs(line.baseline - lastBaseline) < MAX_LINE_STEP * size) {
      if (last.title.length <= MAX_HEADING_CHARS) last.title += ` ${line.text}`;
    } else passages.push({ title: line.text, size });
    lastBaseline = line.baseline;
  }
  const short = passages.filter(
    ({ title }) =>
      title.length <= MAX_HEADING_CHARS && /\p{L}{2}/u.test(title) && !title.includes(HIDDEN_TEXT_MARK),
  );
  const largest = new Set(
    short
      .toSorted((a, b) => b.size - a.size || Number(isInCapitals(b)) - Number(isInCapitals(a)))
      .slice(0, MAX_HEADINGS_PER_PAGE),
  );
  return { charsBySize, titles: short.filter((passage) => largest.has(passage)) };
}

function isInCapitals({ title }: { title: string }): boolean {
  return /^\p{Lu}{3}\P{Ll}{3,}$/u.test(title);
}

/** Headings for a document without bookmarks: what is set larger than most of its text, or else in capitals. */
export function headingsBySize(samples: Map<number, TypeSample>): Heading[] {
  const totals = new Map<number, number>();
  for (const { charsBySize } of samples.values())
    for (const [size, chars] of charsBySize) totals.set(size, (totals.get(size) ?? 0) + chars);
  const [bodySize = 0] = [...totals].sort((a, b) => b[1] - a[1])[0] ?? [];

  const all = [...samples].flatMap(([page, { titles }]) => titles.map((title) => ({ ...title, page })));
  const isLarge = ({ size }: { size: number }) => size >= MIN_ENLARGEMENT * bodySize;
  const pagesWithLarge = new Set(all.filter(isLarge).map(({ page }) => page)).size;
  const needsCapitals = pagesWithLarge < MIN_PAGES_WITH_HEADING * samples.size;
  const large = all.filter(
    (title) => isLarge(title) || (needsCapitals && title.size >= bodySize && isInCapitals(title)),
  );
  const byTitle = Map.groupBy(large, ({ title }) => title);
  const headings = large.filter((heading) => {
    const alike = byTitle.get(heading.title) ?? [];
    return alike.length <= MAX_REPEATS || alike[0] === heading;
  });

  // A size that only one page uses, as on a cover, does not push the other headings down a level.
  const levelSizes = [...Map.groupBy(headings, ({ size }) => size)]
    .filter(([, alike]) => samples.size === 1 || alike.some(({ page }) => page !== alike[0]?.page))
    .map(([size]) => size);
  return headings.map(({ title, size, page }) => ({
    title: oneLine(title),
    level: Math.min(LEVELS, 1 + levelSizes.filter((larger) => larger > size).length),
    page,
  }));
}
