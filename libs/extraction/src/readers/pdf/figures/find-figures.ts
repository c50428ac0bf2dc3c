import { WHITE } from '../artwork/page-object.ts';
import type { Artwork, Paint } from '../artwork/read-artwork.ts';
import { RectIndex } from '../artwork/rect-index.ts';
import {
  areaOf,
  contains,
  grown,
  heightOf,
  longSideOf,
  widthOf,
  intersection,
  meet,
  shortSideOf,
  union,
} from '../artwork/rects.ts';
import type { Rect } from '../layout/geometry.ts';
import { findBarCharts } from './bars.ts';
import { clustersOf } from './clusters.ts';
import { isLogo, isShadow } from './decoration.ts';

// Lengths are in points, and shares are of the page's area unless they say otherwise.
/** Anything smaller is an icon, a bullet or a rule. */
const SMALLEST_PICTURE = { share: 0.012, side: 20 };
const SMALLEST_DRAWING = { share: 0.02, side: 36 };
const BACKGROUND_SHARE = 0.85;
/** What has more than this share of its own area under text is a ground for that text. */
const MAX_TEXT_SHARE = 0.22;
/** A page with less text than this is there for its picture, even if that fills it. */
const CAPTION_SHARE = 0.004;
/** A scanned form with typed answers has more text than that, and more pixels than most backgrounds. */
const SCAN = { textShare: 0.03, pixels: 900_000 };
/** The strips of one picture touch. The parts of one drawing lie near each other. */
const GAP = { pictures: 1, drawings: 8, panels: 30 };
/** More figures than this on a page are the panels of larger ones. */
const MAX_SEPARATE_FIGURES = 6;
/** A longer curve or shape is a slice, an arc or a plotted line. A shorter one is a marker or an arrowhead. */
const LONGEST_MARKER = 20;
const MIN_MARKERS = 8;
const MIN_ARROWHEADS = 2;
const ARROWHEAD_SEGMENTS = 5;
/** A single blob or slanted line has fewer segments than these. */
const MIN_SEGMENTS = { all: 14, plottedLine: 4 };
/** How far a chart's axes and frame may reach beyond what it plots. */
const AXIS_REACH = 80;

export interface FoundFigure {
  rect: Rect;
  /** The page objects that draw it. */
  paints: Paint[];
}

type TextShare = (rect: Rect) => number;

/** The pictures, charts and drawings of a page, without its logos, rules, backgrounds and shading. */
export function findFigures(artwork: Artwork): FoundFigure[] {
  const { box, paints } = artwork;
  let runs: RectIndex<Artwork['runs'][number]> | undefined;
  const textShareOf: TextShare = (area) =>
    (runs ??= new RectIndex(box, artwork.runs))
      .meeting(area)
      .reduce((sum, { rect }) => sum + areaOf(intersection(rect, area)), 0) / (areaOf(area) || 1);
  const isLarger = (rect: Rect, { share, side }: typeof SMALLEST_PICTURE) =>
    areaOf(rect) >= share * areaOf(box) && shortSideOf(rect) >= side;

  const isBackground = (rect: Rect, parts: Paint[]) => {
    const [first] = parts;
    if (areaOf(rect) < BACKGROUND_SHARE * areaOf(box)) return false;
    const mayBeScan = detailOf(parts) > SCAN.pixels && heightOf(box) > widthOf(box);
    // A picture that is drawn after text is a watermark, or a scan that the text spells out.
    const isSpeltOut = artwork.runs.some((run) => run.alpha === 0 || run.order < (first?.order ?? 0));
    return isSpeltOut || textShareOf(box) > (mayBeScan ? SCAN.textShare : CAPTION_SHARE);
  };
  const images = paints.filter((paint) => paint.kind === 'image' && !isBackground(paint.rect, [paint]));
  const pictures = clustersOf(images, GAP.pictures)
    .filter(({ rect, items }) => isLarger(rect, SMALLEST_PICTURE) && !isBackground(rect, items))
    .filter(({ rect, items: [first] }) => !isShadow(rect, first?.order ?? 0, artwork))
    .map(({ rect, items }) => ({ rect, paints: items }));
  const drawings = findDrawings(artwork, textShareOf).filter(({ rect }) => isLarger(rect, SMALLEST_DRAWING));

  const figures = [...pictures, ...drawings].filter(
    ({ rect }) => !isLogo(rect, artwork) && textShareOf(rect) <= MAX_TEXT_SHARE,
  );
  const gap = figures.length > MAX_SEPARATE_FIGURES ? GAP.panels : 0;
  return clustersOf(figures, gap).map(({ rect, items }) => ({
    rect,
    paints: items.flatMap((item) => item.paints),
  }));
}

function findDrawings({ box, paints }: Artwork, textShareOf: TextShare): FoundFigure[] {
  // What runs off the edge of the page is its design.
  const inner = grown(box, -1);
  const parts = paints.filter(({ kind, rect }) => kind !== 'image' && contains(inner, rect));
  const barCharts = findBarCharts(box, parts.filter(mayBeBar), textShareOf);
  if (barCharts.length === 0 && !parts.some(isFreeForm)) return [];

  const clusters = clustersOf<Paint | { rect: Rect }>(
    [...barCharts.map((rect) => ({ rect })), ...parts],
    GAP.drawings,
  );
  return clusters.flatMap(({ items }) => {
    const members = items.filter((item): item is Paint => 'kind' in item);
    const freeForms = members.filter(isFreeForm);
    const bars = items.filter((item) => !('kind' in item));
    if (bars.length === 0 && !showsSomething(freeForms)) return [];
    const plotted = [...bars, ...freeForms].map(({ rect }) => rect).reduce(union);
    const reach = grown(plotted, Math.max(AXIS_REACH, longSideOf(plotted)));
    const withNeighbours = (area: Rect) =>
      members
        .map(({ rect }) => rect)
        .filter((rect) => meet(rect, grown(area, GAP.drawings)) && contains(reach, rect))
        .reduce(union, area);
    // An arrowhead touches its line, and that line touches a box.
    return [{ rect: withNeighbours(withNeighbours(plotted)), paints: members }];
  });
}

function mayBeBar({ kind, colour }: Paint): boolean {
  return kind === 'gradient' || (kind === 'box' && colour !== WHITE);
}

function isFreeForm({ kind }: Paint): boolean {
  return kind === 'shape' || kind === 'curve';
}

function showsSomething(freeForms: Paint[]): boolean {
  const isMarker = ({ rect }: Paint) => longSideOf(rect) <= LONGEST_MARKER;
  const markers = freeForms.filter(isMarker);
  const large = freeForms.filter((paint) => !isMarker(paint));
  return (
    markers.length >= MIN_MARKERS ||
    markers.filter(({ detail }) => detail <= ARROWHEAD_SEGMENTS).length >= MIN_ARROWHEADS ||
    large.some(({ kind, detail }) => kind === 'curve' && detail >= MIN_SEGMENTS.plottedLine) ||
    detailOf(large) >= MIN_SEGMENTS.all
  );
}

/** A path that is both filled and stroked counts once. */
function detailOf(paints: Paint[]): number {
  const byObject = new Map(paints.map(({ object, detail }) => [object, detail]));
  return [...byObject.values()].reduce((sum, detail) => sum + detail, 0);
}
