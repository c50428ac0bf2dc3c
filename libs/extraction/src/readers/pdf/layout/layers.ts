import type { Layer } from './geometry.ts';

/** Lines within five degrees of each other run the same way, as those of a skewed scan do. */
const SAME_DIRECTION = Math.cos((5 * Math.PI) / 180);
const QUARTER_TURN = Math.PI / 2;
/** A scan's text layer tilts a little from line to line, on a page that is straight. */
const JITTER = 0.01;

/** The layer for text at this angle, which is added to `layers` if it is new. */
export function layerAt(layers: Layer[], angle: number): Layer {
  const square = Math.round(angle / QUARTER_TURN) * QUARTER_TURN;
  const snapped = Math.abs(angle - square) < JITTER ? square : angle;
  const [cos, sin] = [Math.cos(snapped), Math.sin(snapped)];
  let layer = layers.find((known) => known.cos * cos + known.sin * sin > SAME_DIRECTION);
  if (!layer) layers.push((layer = { cos, sin, words: [] }));
  return layer;
}

/** The layers that hold text, the page's main one first. */
export function fullestFirst(layers: Layer[]): Layer[] {
  return layers.filter(({ words }) => words.length > 0).sort((a, b) => b.words.length - a.words.length);
}
