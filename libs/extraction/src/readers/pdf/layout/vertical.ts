import type { Layer, Word } from './geometry.ts';
import { fullestFirst, layerAt } from './layers.ts';

const EAST_ASIAN = /^[\u3001-\u9fff\uac00-\ud7af\uff01-\uff60]/;
/** Fewer glyphs may stand below each other by chance. */
const MIN_STACKED_GLYPHS = 4;
/** The cosine above which text runs level across the page. */
const UPRIGHT = 0.99;
/** A single glyph is narrower than this many ems. */
const MAX_GLYPH_WIDTH = 1.4;
/** Small kana and punctuation stand up to this many ems to the side of their line. */
const MAX_SIDE_SHIFT = 0.7;
/** The least step down from one glyph to the next, in ems, which is that of punctuation. */
const MIN_GLYPH_STEP = 0.3;
/** The greatest such step. A wider one is the next line of level text. */
const MAX_GLYPH_STEP = 1.35;
/** East Asian glyphs fill a square, of which this share is above the baseline. */
const ASCENT = 0.88;

/**
 * Vertical writing is drawn as upright glyphs, one below the other. This moves them to the layer of text
 * that runs down the page, whose lines follow each other from right to left.
 */
export function turnVerticalWriting(layers: Layer[]): Layer[] {
  const upright = layers.find(({ cos }) => cos > UPRIGHT);
  if (!upright) return layers;
  const { words } = upright;
  const stacked = words.filter(
    (word, i) => word.text >= '\u3001' && isStackedOn(words[i - 1], word) && EAST_ASIAN.test(word.text),
  );
  if (stacked.length < Math.min(MIN_STACKED_GLYPHS, words.length / 2)) return layers;
  const inLines = words.filter(({ text }) => text.length > 1 && EAST_ASIAN.test(text));
  // A narrow cell of a table also stacks its glyphs, on a page that is written across.
  if (stacked.length < inLines.reduce((sum, { text }) => sum + text.length, 0) / 2) return layers;

  const isVertical = (word: Word, i: number) =>
    isStackedOn(words[i - 1], word) ||
    isStackedOn(word, words[i + 1]) ||
    (word.text.length === 1 && EAST_ASIAN.test(word.text));
  const turned = layers.map((layer) => ({ ...layer }));
  const down = layerAt(turned, -Math.PI / 2);
  down.words = [...down.words, ...words.filter(isVertical).map(turn)].sort((a, b) => a.order - b.order);
  layerAt(turned, 0).words = words.filter((word, i) => !isVertical(word, i));
  return fullestFirst(turned);
}

function isStackedOn(above: Word | undefined, below: Word | undefined): boolean {
  if (!above || !below) return false;
  const { size } = below;
  const step = below.baseline - above.baseline;
  const isNarrow = Math.max(above.right - above.left, below.right - below.left) < MAX_GLYPH_WIDTH * size;
  return (
    isNarrow &&
    Math.abs(below.left - above.left) < MAX_SIDE_SHIFT * size &&
    step > MIN_GLYPH_STEP * size &&
    step < MAX_GLYPH_STEP * size
  );
}

function turn(word: Word): Word {
  const top = word.baseline - ASCENT * word.size;
  return {
    ...word,
    left: top,
    right: top + word.size,
    baseline: -word.left - (1 - ASCENT) * word.size,
    space: 'none',
  };
}
