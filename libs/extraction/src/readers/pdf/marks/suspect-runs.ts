import type { Overlay } from '../annotations.ts';
import { WHITE } from '../artwork/page-object.ts';
import type { Artwork, Paint, TextRun } from '../artwork/read-artwork.ts';
import { RectIndex } from '../artwork/rect-index.ts';
import { areaOf, contains, intersection, longSideOf, shortSideOf } from '../artwork/rects.ts';
import type { Rect } from '../layout/geometry.ts';

/** Colours whose channels differ by no more than this, of 255, look alike. */
export const SAME_COLOUR_DISTANCE = 10;
/** Paint with less alpha than this lets text show through. */
const OPAQUE = 240;
/** A cover overlaps at least this share of a run's height, and as much of its length. */
const MIN_OVERLAP = 0.4;
/** A pen wider than this many points can black out a line of text. */
const MARKER_PEN_WIDTH = 5;
/** What lies under this share of a run is its ground. */
const GROUND_SHARE = 0.85;
/** A scan fills at least this share of its page, and holds this share of the page's text. */
const SCAN = { pageShare: 0.4, textShare: 0.8 };

/** A run of text that may not be visible, with the reasons for doubt. */
export interface Suspect {
  run: TextRun;
  /** What is painted on top of it. */
  covers: Rect[];
  /** Whether it lies on a ground of its own colour. */
  blendsIn: boolean;
  /** Whether its only covers are pictures, shapes or annotations, which often let text show through. */
  isLongShot: boolean;
  /** Whether it spells out a scan, and so is rightly unseen. */
  isTranscript: boolean;
  /** Where it is hidden for certain, so that nobody need look. */
  blackouts: Rect[];
}

/** Judges by positions and colours alone, which is quick, and clears nearly every run of an ordinary page. */
export function suspectRuns(artwork: Artwork, overlays: Overlay[]): Suspect[] {
  const areas = artwork.paints.filter(({ kind }) => kind !== 'line');
  const index = new RectIndex(artwork.box, areas);
  const transcript = transcriptRuns(artwork, index);
  const lastCover = areas.findLast(canCover)?.order ?? 0;
  const grounds = [...new Set([WHITE, ...areas.map(({ colour }) => colour)])];
  const hasLikeGround = new Map<number, boolean>();
  const suspects: Suspect[] = [];

  for (const run of artwork.runs) {
    if (!hasLikeGround.has(run.colour))
      hasLikeGround.set(
        run.colour,
        grounds.some((ground) => looksAlike(ground, run.colour)),
      );
    const isClipped = !contains(run.window, run.rect);
    const isPlain = run.alpha > 0 && !isClipped && !run.isInLayer && !hasLikeGround.get(run.colour);
    if (isPlain && run.order > lastCover && overlays.length === 0) continue;
    const paints = index.meeting(run.rect).filter(({ rect }) => overlaps(rect, run));
    const notes = overlays.filter(({ rect }) => overlaps(rect, run));
    if (isPlain && notes.length === 0 && paints.every(({ order }) => order < run.order)) continue;

    const blackouts = notes.filter(({ isRedaction }) => isRedaction).map(({ rect }) => rect);
    if (transcript.has(run)) {
      blackouts.push(...blackoutsOnScan(run, paints, notes, artwork.box));
      if (blackouts.length > 0)
        suspects.push({ run, covers: [], blendsIn: false, isLongShot: false, isTranscript: true, blackouts });
      continue;
    }
    const above = paints.filter((paint) => paint.order > run.order && canCover(paint));
    const covers = [...above, ...notes].map(({ rect }) => rect);
    const blendsIn = mayBlendIn(run, paints);
    if (run.isInLayer) covers.push(artwork.box);
    if (run.alpha === 0 || blendsIn || isClipped || covers.length + blackouts.length > 0) {
      const isLongShot = !blendsIn && !above.some(({ kind }) => kind === 'box');
      suspects.push({ run, covers, blendsIn, isLongShot, isTranscript: false, blackouts });
    }
  }
  return suspects;
}

/**
 * The runs that spell out what the page shows in another way. OCR programs put them behind a scan or make them
 * invisible, and design programs lay them over letters that are drawn as outlines.
 */
function transcriptRuns({ runs, paints, box }: Artwork, index: RectIndex<Paint>): Set<TextRun> {
  const pictured = paints.reduce((sum, { kind, rect }) => sum + (kind === 'image' ? areaOf(rect) : 0), 0);
  const mayBeScan = pictured > SCAN.pageShare * areaOf(box);
  const unseen = runs.filter(
    (run) =>
      (run.alpha === 0 || mayBeScan) &&
      index.meeting(run.rect).some((paint) => {
        if (paint.kind === 'image') return run.alpha === 0 || paint.order > run.order;
        return run.alpha === 0 && paint.kind === 'shape';
      }),
  );
  const lengthOf = (list: TextRun[]) => list.reduce((sum, { rect }) => sum + longSideOf(rect), 0);
  if (unseen.length === 0 || lengthOf(unseen) >= SCAN.textShare * lengthOf(runs)) return new Set(unseen);
  // A page's background picture is no scan, if most of the text on it is visible.
  const isOnInset = ({ rect }: TextRun) =>
    index
      .meeting(rect)
      .some((paint) => paint.kind !== 'box' && areaOf(paint.rect) < SCAN.textShare * areaOf(box));
  return new Set(unseen.filter((run) => run.alpha === 0 && isOnInset(run)));
}

/**
 * A scan's text layer leaves no ink to look for, so it is hidden by the solid boxes on top of the scan. What
 * passes for a scan may also be a watermark on ordinary text, with the boxes beneath it.
 */
function blackoutsOnScan(run: TextRun, paints: Paint[], notes: Overlay[], page: Rect): Rect[] {
  const scan = paints.reduce((last, { kind, order }) => (kind === 'box' ? last : Math.max(last, order)), 0);
  const isOnTop = ({ order, rect }: Paint) =>
    order > scan || (run.alpha > 0 && order > run.order && areaOf(rect) < SCAN.pageShare * areaOf(page));
  return [
    ...paints.filter(
      (paint) => paint.kind === 'box' && canCover(paint) && isOnTop(paint) && isRedactionColour(paint.colour),
    ),
    ...notes.filter(({ fill }) => fill !== null && isRedactionColour(fill)),
  ].map(({ rect }) => rect);
}

/** White or near black. Any other colour may be a highlighter's, which is blended with the scan. */
function isRedactionColour(colour: number): boolean {
  return looksAlike(colour, WHITE) || (colour & 0xc0c0c0) === 0;
}

function overlaps(cover: Rect, { rect }: TextRun): boolean {
  return shortSideOf(intersection(cover, rect)) >= MIN_OVERLAP * shortSideOf(rect);
}

function canCover({ kind, alpha, penWidth }: Paint): boolean {
  return alpha >= OPAQUE && (kind !== 'curve' || penWidth > MARKER_PEN_WIDTH);
}

/** Looks down through what lies beneath a run, until something fills the whole ground or the paper is reached. */
function mayBlendIn(run: TextRun, paints: Paint[]): boolean {
  const beneath = paints.filter(({ order, kind }) => order < run.order && kind !== 'curve');
  for (const { kind, colour, rect } of beneath.sort((a, b) => b.order - a.order)) {
    if (kind !== 'image' && kind !== 'gradient' && looksAlike(colour, run.colour)) return true;
    if (areaOf(intersection(rect, run.rect)) >= GROUND_SHARE * areaOf(run.rect)) return false;
  }
  return looksAlike(run.colour, WHITE);
}

function looksAlike(a: number, b: number): boolean {
  const distance = (shift: number) => Math.abs(((a >> shift) & 0xff) - ((b >> shift) & 0xff));
  return (
    distance(16) <= SAME_COLOUR_DISTANCE &&
    distance(8) <= SAME_COLOUR_DISTANCE &&
    distance(0) <= SAME_COLOUR_DISTANCE
  );
}
