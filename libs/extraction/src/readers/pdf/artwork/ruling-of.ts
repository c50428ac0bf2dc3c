import type { Direction } from '../layout/geometry.ts';
import { NO_RULING, type Ruling } from '../layout/ruling.ts';
import type { Artwork } from './read-artwork.ts';
import { boxAmongWords } from './rects.ts';

/** Text that leans more than this, about half a degree, does not follow the page's lines. */
const MAX_LEAN = 0.01;

/** A page's lines and filled boxes, as they lie among the words that run in `direction`. */
export function rulingOf({ paints }: Artwork, direction: Direction): Ruling {
  if (Math.abs(direction.cos * direction.sin) > MAX_LEAN) return NO_RULING;
  const ruling: Ruling = { lines: [], fills: [], drawings: [] };
  for (const { kind, rect, colour } of paints) {
    if (kind === 'line') ruling.lines.push(boxAmongWords(rect, direction));
    else if (kind === 'box') ruling.fills.push(Object.assign(boxAmongWords(rect, direction), { colour }));
    else if (kind === 'shape' || kind === 'curve') ruling.drawings.push(boxAmongWords(rect, direction));
  }
  return ruling;
}
