import type { Artwork } from '../artwork/read-artwork.ts';
import { areaOf, heightOf, intersection } from '../artwork/rects.ts';
import type { Rect } from '../layout/geometry.ts';

/** A logo covers less than `share` of the page, and lies within `depth` of its height from its top or bottom. */
const IN_MARGIN = { share: 0.12, depth: 0.12 };
/** One in a letterhead may reach further in, as long as no text stands between it and the margin. */
const IN_LETTERHEAD = { share: 0.045, depth: 0.22 };
/** A running head lies within this share of the page's height from its edge. */
const HEAD_DEPTH = 0.06;
/** A box's shadow is a picture that lies mostly behind it. */
const SHADOW_SHARE = 0.6;

export function isLogo(rect: Rect, { box, runs }: Artwork): boolean {
  const isAtTop = box.top - rect.bottom < rect.top - box.bottom;
  const depthOf = (y: number) => (isAtTop ? box.top - y : y - box.bottom) / heightOf(box);
  const innerDepthOf = ({ top, bottom }: Rect) => depthOf(isAtTop ? bottom : top);
  const fits = ({ share, depth }: typeof IN_MARGIN) =>
    areaOf(rect) < share * areaOf(box) && innerDepthOf(rect) < depth;
  const outerDepth = depthOf(isAtTop ? rect.top : rect.bottom);
  const isBodyText = (run: { rect: Rect }) =>
    innerDepthOf(run.rect) > HEAD_DEPTH && innerDepthOf(run.rect) < outerDepth;
  return fits(IN_MARGIN) || (fits(IN_LETTERHEAD) && !(isAtTop && runs.some(isBodyText)));
}

export function isShadow(rect: Rect, order: number, { paints }: Artwork): boolean {
  return paints.some(
    (paint) =>
      paint.kind === 'box' &&
      paint.order > order &&
      paint.alpha === 255 &&
      areaOf(intersection(paint.rect, rect)) > SHADOW_SHARE * areaOf(rect),
  );
}
