import { type GreyImage, isEdge } from './grey-image.ts';

/** Tesseract itself copes with what slope is left. */
const STEP_DEGREES = 0.5;
/** More edge points than this cost time and find the same angle. */
const MOST_POINTS = 30_000;

/**
 * The turn in degrees, from -45 up to 135, that makes a picture's lines of text level, though maybe upside down.
 * Seen along its lines, a page's edges pile up in sharp bands.
 */
export function levellingTurn(image: GreyImage): number {
  const { xs, ys } = edgePoints(image);
  const reach = Math.ceil(Math.hypot(image.width, image.height) / 4);
  const bands = new Int32Array(2 * reach + 1);
  let best = { degrees: 0, sharpness: 0 };
  for (let degrees = -45; degrees < 135; degrees += STEP_DEGREES) {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180) / 4, Math.cos((degrees * Math.PI) / 180) / 4];
    bands.fill(0);
    for (let i = 0; i < xs.length; i++) {
      const band = ((xs[i] ?? 0) * sin + (ys[i] ?? 0) * cos + reach) | 0;
      bands[band] = (bands[band] ?? 0) + 1;
    }
    const sharpness = bands.reduce((sum, count, band) => sum + (count - (bands[band - 3] ?? 0)) ** 2, 0);
    if (sharpness > best.sharpness) best = { degrees, sharpness };
  }
  return best.degrees;
}

function edgePoints({ pixels, width }: GreyImage): { xs: number[]; ys: number[] } {
  const edges: number[] = [];
  for (let at = 0, far = 2 * width + 2; at + far < pixels.length; at++) {
    if (isEdge(pixels, at, at + far) && at % width < width - 2) edges.push(at);
  }
  const stride = Math.ceil(edges.length / MOST_POINTS);
  const sample = edges.filter((_, index) => index % stride === 0);
  return { xs: sample.map((at) => at % width), ys: sample.map((at) => Math.floor(at / width)) };
}
