import { WHITE } from '../artwork/page-object.ts';
import type { Artwork } from '../artwork/read-artwork.ts';
import { areaOf, boxAmongWords, shortSideOf } from '../artwork/rects.ts';
import { gapBetween, type Direction, type Span } from '../layout/geometry.ts';
import { clustersOf } from './clusters.ts';
import type { FoundFigure } from './find-figures.ts';

/** "Figure 3: …" or "Fig. 3 Sales", but not "Figure 3 shows". */
const CAPTION =
  /^(?:Figure|FIGURE|Figura|Fig\.|Abbildung|Abb\.|Chart|Diagram|Рис\.|図|图|圖) ?\d[\d.-]*(?::|\s?[–—]| ?\p{Lu}| ?\p{Lo}|\. |$)/u;
// These lengths are in points.
const MAX_CAPTION_DISTANCE = 50;
const MAX_GAP_IN_FIGURE = 15;
const MIN_SIDE = 36;

/**
 * What is drawn next to a figure's caption, however plain it is. This finds diagrams of nothing but boxes and
 * words, and the figures on a scan that has a text layer.
 */
export function captionedFigures({ paints }: Artwork, lines: Span[], direction: Direction): FoundFigure[] {
  const captions = lines.filter(({ text }) => CAPTION.test(text));
  if (captions.length === 0) return [];
  const drawn = paints.filter(({ kind, colour }) => kind !== 'box' || colour !== WHITE);
  const clusters = clustersOf(drawn, MAX_GAP_IN_FIGURE)
    .filter(
      ({ rect, items }) => shortSideOf(rect) >= MIN_SIDE && (items.length > 1 || items[0]?.kind === 'image'),
    )
    .sort((a, b) => areaOf(b.rect) - areaOf(a.rect));
  const captioned = captions.flatMap(
    (caption) =>
      clusters.find(({ rect }) => {
        const place = boxAmongWords(rect, direction);
        const distance = Math.max(place.top - caption.baseline, caption.baseline - place.bottom);
        return distance < MAX_CAPTION_DISTANCE && gapBetween(place, caption) < 0;
      }) ?? [],
  );
  return [...new Set(captioned)].map(({ rect, items }) => ({ rect, paints: items }));
}
