import { transformed, widthOf, heightOf, type Matrix } from '../artwork/rects.ts';
import { drawPage, pictureMatrix, type Drawing } from '../draw-page.ts';
import type { Rect } from '../layout/geometry.ts';
import { pageBox, type PdfPage } from '../pdf-document.ts';
import { SAME_COLOUR_DISTANCE, type Suspect } from './suspect-runs.ts';

/** Enough for the full stop of small print to darken a pixel. */
const PIXELS_PER_POINT = 1.25;
const MAX_SIDE_PX = 2000;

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
    const { rgba, width, height, matrix } = (this.#whole ??= {
      ...this.#draw(),
      matrix: pictureMatrix(this.#page),
    });
    const other = (this.#without.get(isLongShot) ?? this.#drawWithout(isLongShot)).rgba;
    const area = transformed(rect, matrix);
    const [left, right] = [Math.max(0, Math.floor(area.left * width)), Math.min(width, area.right * width)];
    const end = Math.min(height, area.top * height);
    for (let y = Math.max(0, Math.floor(area.bottom * height)); y < end; y++) {
      for (let at = (y * width + left) * 4; at < (y * width + Math.ceil(right)) * 4; at++)
        if (Math.abs((rgba[at] ?? 0) - (other[at] ?? 0)) > SAME_COLOUR_DISTANCE) return true;
    }
    return false;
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
    return drawPage(
      this.#page,
      Math.min(MAX_SIDE_PX, PIXELS_PER_POINT * Math.max(widthOf(box), heightOf(box))),
    );
  }
}
