import {
  across,
  along,
  firstPassing,
  gapBetween,
  type Layer,
  MIDDLE_OF_LETTERS,
  type Rect,
  type Word,
} from './geometry.ts';

/** A form field's value, or text typed onto the page. */
export interface Field {
  text: string;
  rect: Rect;
}

/** The font size of a field with no label beside it, in points. */
const ASSUMED_SIZE = 10;
/** Bounds the work for a field on a very crowded line. */
const MAX_LABEL_CANDIDATES = 200;
/** The label of a tall box is beside its first lines, within this many ems of its top. */
const LABEL_DEPTH = 2.5;
/** A label's baseline may be this many points below the box. */
const LABEL_SLACK = 2;

/** Adds fields to the main layer, each on the line of the nearest word beside it. */
export function placeFields(layers: Layer[], fields: Field[]): Layer[] {
  if (fields.length === 0) return layers;
  const [main = { cos: 1, sin: 0, words: [] }, ...others] = layers;
  const downwards = main.words.toSorted((a, b) => a.baseline - b.baseline);
  const firstOrder = (main.words.at(-1)?.order ?? 0) + 1;

  const values = fields.map(({ text, rect }, index): Word => {
    const xs = [along(main, rect.left, rect.top), along(main, rect.right, rect.bottom)];
    const ys = [across(main, rect.left, rect.top), across(main, rect.right, rect.bottom)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const right = Math.min(Math.max(...xs), left + (text.length * ASSUMED_SIZE) / 2);
    const bottom = Math.min(Math.max(...ys), top + LABEL_DEPTH * ASSUMED_SIZE);

    const from = firstPassing(
      downwards,
      (word) => word.baseline > top + MIDDLE_OF_LETTERS * Math.min(ASSUMED_SIZE, bottom - top),
    );
    const to = firstPassing(downwards, (word) => word.baseline > bottom + LABEL_SLACK);
    const distance = (word: Word) => gapBetween(word, { left, right });
    const [label] = downwards
      .slice(from, Math.min(to, from + MAX_LABEL_CANDIDATES))
      .sort((a, b) => distance(a) - distance(b));
    const baseline = label?.baseline ?? (top + bottom) / 2 + MIDDLE_OF_LETTERS * ASSUMED_SIZE;
    const size = label?.size ?? ASSUMED_SIZE;
    return { text: ` ${text} `, left, right, baseline, size, order: firstOrder + index, space: 'drawn' };
  });
  return [{ ...main, words: [...main.words, ...values] }, ...others];
}
