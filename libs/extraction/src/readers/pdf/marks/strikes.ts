import type { Artwork } from '../artwork/read-artwork.ts';
import { boxAmongWords, grown, holdsCentreOf, longSideOf, shortSideOf } from '../artwork/rects.ts';
import { firstPassing, type Direction, type Layer, type Rect, type Word } from '../layout/geometry.ts';
import type { Box } from '../layout/ruling.ts';

// These distances are in ems.
/** The middle of the small letters, above the baseline. */
const MID_HEIGHT = 0.34;
/** How far from that middle a strike may run. An underline or an overline is further off. */
const LEEWAY = 0.2;
const MAX_THICKNESS = 0.3;
/** A strike ends with its words, or a little after them if it is long. A rule or a grid line runs on. */
const OVERHANG = { always: 1, shareOfWords: 0.3, most: 5 };
/** A strike is at least this share as long as a glyph that it strikes. */
const MIN_SHARE_OF_GLYPH = 0.85;

/** A line that was drawn by hand strays by up to this many points. */
const MAX_WOBBLE = 8;
const MIN_ELONGATION = 4;
/** The top and bottom of a reviewer's selection reach into the neighbouring lines by up to this share. */
const SELECTION_MARGIN = 0.15;

/** Glyphs that run in this direction, and whose middle lies in this box, are struck. */
export type Strike = Box & Direction;

/** What annotations add: the selections that were struck out, and the lines that were drawn by hand. */
export interface ReviewerStrikes {
  selections: Rect[];
  strokes: Rect[];
}

export function findStrikes(
  layers: Layer[],
  artwork: Artwork,
  { selections, strokes }: ReviewerStrikes,
): Strike[] {
  const lines = artwork.paints.filter(({ kind, isBorder }) => kind === 'line' && !isBorder);
  const flatCurves = artwork.paints.filter(
    ({ kind, rect }) => kind === 'curve' && shortSideOf(rect) < MAX_WOBBLE,
  );
  const handDrawn = [...strokes, ...flatCurves.map(({ rect }) => rect)];
  if (lines.length + selections.length + handDrawn.length === 0) return [];
  // A label on a line may have a box behind it that breaks the line.
  const isInterrupted = (rect: Rect, order: number) =>
    artwork.paints.some(
      (paint) =>
        paint.kind === 'box' && paint.order > order && paint.alpha === 255 && holdsCentreOf(paint.rect, rect),
    );

  return layers.flatMap(({ cos, sin, words }) => {
    const direction = { cos, sin };
    const downwards = words.toSorted((a, b) => middleOf(a) - middleOf(b));
    const largest = words.reduce((size, word) => Math.max(size, word.size), 0);
    const strikes: Box[] = selections.map((rect) => {
      const box = boxAmongWords(rect, direction);
      const margin = SELECTION_MARGIN * (box.bottom - box.top);
      return { ...box, top: box.top + margin, bottom: box.bottom - margin };
    });
    for (const { rect, order } of lines) {
      const strike = strikeAlong(boxAmongWords(rect, direction), downwards, largest);
      if (strike && !isInterrupted(rect, order)) strikes.push(strike);
    }
    for (const rect of handDrawn) {
      // A tick or a ring is no strike.
      if (longSideOf(rect) < MIN_ELONGATION * shortSideOf(rect)) continue;
      const strike = strikeAlong(
        boxAmongWords(grown(rect, -shortSideOf(rect) / 2), direction),
        downwards,
        largest,
      );
      if (strike) strikes.push(strike);
    }
    return strikes.map((box) => ({ ...box, ...direction }));
  });
}

/** Whether the glyph between `left` and `right` is struck. */
export function isStruck(
  strikes: Strike[],
  layer: Direction,
  glyph: Omit<Word, 'text' | 'order' | 'space'>,
): boolean {
  const [x, y] = [(glyph.left + glyph.right) / 2, middleOf(glyph)];
  // TeX makes a euro sign by drawing short lines through a C.
  const shortest = MIN_SHARE_OF_GLYPH * (glyph.right - glyph.left);
  return strikes.some(
    ({ left, right, top, bottom, cos, sin }) =>
      y >= top &&
      y <= bottom &&
      x >= left &&
      x <= right &&
      right - left >= shortest &&
      cos === layer.cos &&
      sin === layer.sin,
  );
}

function middleOf({ baseline, size }: Pick<Word, 'baseline' | 'size'>): number {
  return baseline - MID_HEIGHT * size;
}

function strikeAlong(line: Box, downwards: Word[], largestSize: number): Box | null {
  const thickness = line.bottom - line.top;
  if (line.right - line.left < 2 * thickness) return null;
  const y = (line.top + line.bottom) / 2;
  let [left, right, size] = [Infinity, -Infinity, 0];
  let index = firstPassing(downwards, (word) => middleOf(word) >= y - LEEWAY * largestSize);
  for (let word; (word = downwards[index]) && middleOf(word) <= y + LEEWAY * largestSize; index++) {
    if (word.right <= line.left || word.left >= line.right) continue;
    if (Math.abs(middleOf(word) - y) > LEEWAY * word.size || thickness > MAX_THICKNESS * word.size) continue;
    left = Math.min(left, word.left);
    right = Math.max(right, word.right);
    size = Math.max(size, word.size);
  }
  if (size === 0) return null;
  const struckLength = Math.min(right, line.right) - Math.max(left, line.left);
  const overhang = line.right - line.left - struckLength;
  const allowed = Math.min(
    OVERHANG.most * size,
    Math.max(OVERHANG.always * size, OVERHANG.shareOfWords * struckLength),
  );
  if (overhang > allowed || overhang > 2 * struckLength) return null;
  return { left: line.left, right: line.right, top: y - LEEWAY * size, bottom: y + LEEWAY * size };
}
