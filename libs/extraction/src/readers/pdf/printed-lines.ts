import { gapBetween, type Span, type Word } from './layout/geometry.ts';
import { MIN_SPACE } from './layout/spaces.ts';

/** A wider gap, in ems, parts two cells, two columns, or a page number from its running head. */
const MAX_WORD_GAP = 1;
const MAX_BASELINE_DRIFT = 0.5;

/** A quick grouping of words that were drawn one after the other on a line. It knows nothing of reading order. */
export function printedLines(words: Word[]): Span[] {
  const lines: Span[] = [];
  let line: Span | undefined;
  for (const word of words) {
    const { text, left, right, baseline, size, order } = word;
    const gap =
      line && Math.abs(baseline - line.baseline) < MAX_BASELINE_DRIFT * size
        ? gapBetween(line, word)
        : Infinity;
    if (line && gap < MAX_WORD_GAP * size) {
      line.text += word.space !== 'none' || gap > MIN_SPACE * size ? ` ${text}` : text;
      line.left = Math.min(line.left, left);
      line.right = Math.max(line.right, right);
      if (text.length > 1) line.size = Math.min(line.size, size);
    } else lines.push((line = { text, left, right, baseline, size, order }));
  }
  return lines;
}
