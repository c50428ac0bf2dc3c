import { longSideOf, transformed, type Matrix } from '../artwork/rects.ts';
import { drawPage, pictureMatrix, type Drawing } from '../draw-page.ts';
import type { Rect } from '../layout/geometry.ts';
import { pageBox, type PdfPage } from '../pdf-document.ts';
import { SAME_COLOUR_DISTANCE, type Suspect } from './suspect-runs.ts';

/** Enough for the full stop of small print to darken a pixel. */
const PIXELS_PER_POINT = 1.25;
const MAX_SIDE_PX = 2000;
const CHANNELS = 4;
/** In a line of letters, at least `MIN_EDGE_SHARE` of the values differ by this much from the pixel before. */
const SHARP_EDGE = 40;
const MIN_EDGE_SHARE = 0.04;

/**
 * Settles whether text can be seen by drawing its page with and without it. This takes in what positions cannot
 * tell: transparent pictures, blend modes, patterns and layers. Nothing is drawn until it is needed.
 */
export class InkTest {
  readonly #page: PdfPage;
  readonly #suspects: Suspect[];
  #whole: (Drawing & { matrix: Matrix }) | undefined;
  /** Long shots are taken out apart from the rest, or their ink would pass for that of hidden text beneath them. */
  readonly #without = new Map<boolean, Drawing>();

  constructor(page: PdfPage, suspects: Suspect[]) {
    this.#page = page;
    this.#suspects = suspects;
  }

  /** Whether a suspect changes any pixel in a part of the page. */
  shows({ isLongShot }: Suspect, rect: Rect): boolean {
    const { rgba } = this.#wholePage();
    const other = (this.#without.get(isLongShot) ?? this.#drawWithout(isLongShot)).rgba;
    for (const [start, end] of this.#rowsOf(rect)) {
      for (let at = start; at < end; at++)
        if (Math.abs((rgba[at] ?? 0) - (other[at] ?? 0)) > SAME_COLOUR_DISTANCE) return true;
    }
    return false;
  }

  /** Whether a part of the page has as many sharp upright edges as a line of letters has. */
  looksWritten(rect: Rect): boolean {
    const { rgba } = this.#wholePage();
    let [edges, values] = [0, 0];
    for (const [start, end] of this.#rowsOf(rect)) {
      for (let at = start + CHANNELS; at < end; at++, values++)
        if (Math.abs((rgba[at] ?? 0) - (rgba[at - CHANNELS] ?? 0)) > SHARP_EDGE) edges++;
    }
    return edges > MIN_EDGE_SHARE * values;
  }

  /** Where each row of pixels in a part of the page starts and ends among the bytes of a drawing. */
  *#rowsOf(rect: Rect): Generator<[start: number, end: number]> {
    const { width, height, matrix } = this.#wholePage();
    const area = transformed(rect, matrix);
    const left = Math.max(0, Math.floor(area.left * width));
    const right = Math.min(width, Math.ceil(area.right * width));
    for (let y = Math.max(0, Math.floor(area.bottom * height)); y < Math.min(1, area.top) * height; y++)
      yield [(y * width + left) * CHANNELS, (y * width + right) * CHANNELS];
  }

  #wholePage(): Drawing & { matrix: Matrix } {
    return (this.#whole ??= { ...this.#draw(), matrix: pictureMatrix(this.#page) });
  }

  #drawWithout(isLongShot: boolean): Drawing {
    const { c } = this.#page.pdfium;
    const group = this.#suspects.filter(
      (suspect) => suspect.isLongShot === isLongShot && (suspect.blendsIn || suspect.covers.length > 0),
    );
    for (const { run } of group) c.FPDFPageObj_SetIsActive(run.object, 0);
    const drawing = this.#draw();
    for (const { run } of group) c.FPDFPageObj_SetIsActive(run.object, 1);
    this.#without.set(isLongShot, drawing);
    return drawing;
  }

  #draw(): Drawing {
    const box = pageBox(this.#page);
    return drawPage(this.#page, Math.min(MAX_SIDE_PX, PIXELS_PER_POINT * longSideOf(box)));
  }
}
