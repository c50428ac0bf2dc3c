import type { Sharp } from 'sharp';
import { ExtractionError, throwAsUnreadable } from '../extraction-error.ts';
import type { Format } from '../source.ts';
import { MODEL_LONG_SIDE_PX } from './encode-pictures.ts';
import type { Frame } from './frame.ts';

/** No screen or camera gives a taller shape: the tallest phones have 21:9. */
const TALLER_THAN_SCREENS = { ratio: 2.4, height: 2000 };
/** A whole web page from a desktop. A photo may have this shape too, but not in a format without loss. */
const LONG_PAGE = { ratio: 1.5, height: 3500 };
const LOSSLESS: Format[] = ['png', 'bmp', 'gif'];
/** A narrower strip holds no lines of text. */
const NARROWEST_PX = 200;
/** A model gets this many tiles by default. To fit them all, they may be taller and scaled down a little. */
const USUALLY_SENT = 8;
const MOST_STRETCHED = 1.3;
/** How far a cut may move to pass between two lines of text. */
const CUT_LEEWAY_PX = 48;
/** Neighbouring pixels that differ by less are the same colour, apart from noise. */
const EDGE_CONTRAST = 24;

/** Scaled to fit one picture, a long screenshot would be illegible. Any other picture is one tile. */
export function countTiles({ width, height }: Frame, format: Format): number {
  const shapes = LOSSLESS.includes(format) ? [TALLER_THAN_SCREENS, LONG_PAGE] : [TALLER_THAN_SCREENS];
  const isLong = shapes.some((shape) => height > shape.height && height > width * shape.ratio);
  if (!isLong || width < NARROWEST_PX || format === 'svg') return 1;
  const tiles = height / (Math.max(width, MODEL_LONG_SIDE_PX) - 2 * CUT_LEEWAY_PX);
  return tiles > USUALLY_SENT && tiles <= USUALLY_SENT * MOST_STRETCHED ? USUALLY_SENT : Math.ceil(tiles);
}

/** Tiles count from 1, from the top. They do not overlap, so no line is read twice. */
export async function openTile(whole: Frame, tile: number, tiles: number): Promise<Sharp> {
  if (tile > tiles) throw new ExtractionError('unreadable');
  const top = tile === 1 ? 0 : await cutAfter(whole, tile - 1, tiles);
  const bottom = tile === tiles ? whole.height : await cutAfter(whole, tile, tiles);
  return (await whole.open()).extract({ left: 0, top, width: whole.width, height: bottom - top });
}

/** The middle of the longest stretch of the emptiest rows of pixels near an even cut. */
async function cutAfter(whole: Frame, tile: number, tiles: number): Promise<number> {
  const { width, height } = whole;
  const top = Math.round((height * tile) / tiles) - CUT_LEEWAY_PX;
  const band = (await whole.open()).extract({ left: 0, top, width, height: 2 * CUT_LEEWAY_PX });
  const grey = band.flatten({ background: 'white' }).toColourspace('b-w');
  const pixels = await grey.raw({ depth: 'uchar' }).toBuffer().catch(throwAsUnreadable);
  const edges = Array.from({ length: 2 * CUT_LEEWAY_PX }, (_, y) =>
    countEdges(pixels.subarray(y * width, (y + 1) * width)),
  );
  const fewest = Math.min(...edges);
  let best = { end: 0, length: 0 };
  for (let y = 0, length = 0; y < edges.length; y++) {
    length = edges[y] === fewest ? length + 1 : 0;
    if (length > best.length) best = { end: y, length };
  }
  return top + best.end - Math.floor(best.length / 2);
}

function countEdges(row: Buffer): number {
  return row.reduce(
    (edges, shade, x) => edges + Number(Math.abs(shade - (row[x - 1] ?? shade)) > EDGE_CONTRAST),
    0,
  );
}
