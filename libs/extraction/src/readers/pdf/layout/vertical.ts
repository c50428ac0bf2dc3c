import type { Layer, Word } from './geometry.ts';
import { fullestFirst, layerAt } from './layers.ts';

const EAST_ASIAN = /^[\u3001-\u9fff\uac00-\ud7af\uff01-\uff60]/;
const MIN_STACKED_GLYPHS = 4;

/**
 * Vertical writing is drawn as upright glyphs, one below the other. This moves them to the layer of text
 * that runs down the page, whose lines follow each other from right to left.
 */
export function turnVerticalWriting(layers: Layer[]): Layer[] {
  const upright = layers.find(({ cos }) => cos > 0.99);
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
  const isNarrow = Math.max(above.right - above.left, below.right - below.left) < 1.4 * size;
  return (
    isNarrow && Math.abs(below.left - above.left) < 0.7 * size && step > 0.3 * size && step < 1.35 * size
  );
}

function turn(word: Word): Word {
  const top = word.baseline - 0.88 * word.size;
  return {
    ...word,
    left: top,
    right: top + word.size,
    baseline: -word.left - 0.12 * word.size,
    space: 'none',
  };
}
