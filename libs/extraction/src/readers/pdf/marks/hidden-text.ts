import type { Overlay } from '../annotations.ts';
import type { Artwork, Paint, TextRun } from '../artwork/read-artwork.ts';
import { RectIndex } from '../artwork/rect-index.ts';
import { areaOf, grown, holdsCentreOf, intersection, meet, shortSideOf, union } from '../artwork/rects.ts';
import type { Rect } from '../layout/geometry.ts';
import type { PdfPage } from '../pdf-document.ts';
import { InkTest } from './ink-test.ts';
import { suspectRuns, type Suspect } from './suspect-runs.ts';

/** A glyph cannot be read once this share of it is covered or clipped away. */
const UNREADABLE_SHARE = 0.7;
/** The pixels this close to a cover's edge, in points, may show what lies beside it. */
const EDGE_BLUR = 0.7;
/** PDFium's own fonts, which it uses for those that a file lacks, end with the Latin letters. */
const LAST_BUILT_IN_CODE = 0x17f;
/** Far enough up, in points, to be clear of any text that was drawn in its place. */
const ASIDE = 2048;

/** Tells how a glyph, whose ink lies within `rect`, is hidden from a reader of the page. Null if it is not. */
export type GlyphTest = (rect: Rect, code: number) => 'clipped' | 'unseen' | null;

/** Finds the glyphs of a page that are painted over, clipped away, invisible, or the colour of their ground. */
export class HiddenText {
  readonly #page: PdfPage;
  readonly #artwork: Artwork;
  readonly #suspects: Map<number, Suspect>;
  readonly #ink: InkTest;
  readonly #found = new Set<Suspect>();
  readonly #shifts = new Map<number, { x: number; y: number }>();
  readonly #drawnOtherwise = new Map<TextRun, boolean>();
  #runs: RectIndex<TextRun> | undefined;
  #rules: RectIndex<Paint> | undefined;

  constructor(page: PdfPage, artwork: Artwork, overlays: Overlay[]) {
    const suspects = suspectRuns(artwork, overlays);
    this.#page = page;
    this.#artwork = artwork;
    this.#suspects = new Map(suspects.map((suspect) => [suspect.run.object, suspect]));
    this.#ink = new InkTest(page, suspects);
  }

  /** Undefined for a text object that is plainly visible. */
  testFor(object: number): GlyphTest | undefined {
    const suspect = this.#suspects.get(object);
    if (!suspect) return undefined;
    return (rect, code) => {
      const isClipped =
        areaOf(intersection(suspect.run.window, rect)) < (1 - UNREADABLE_SHARE) * areaOf(rect);
      if (!isClipped && !this.#hides(suspect, rect, code)) return null;
      this.#found.add(suspect);
      return isClipped ? 'clipped' : 'unseen';
    };
  }

  /**
   * PDFium drops a glyph that repeats one in the same place, so a hidden "60" takes the zero out of a "30" that
   * is written over it. This moves such hidden text away, and tells whether the page must be read again.
   */
  moveAside(): boolean {
    for (const { run } of this.#found) {
      if (this.#neighboursOf(run).length === 0) continue;
      this.#page.pdfium.c.FPDFPageObj_Transform(run.object, 1, 0, 0, 1, 0, ASIDE);
      this.#shifts.set(run.object, { x: ASIDE * run.outer[2], y: ASIDE * run.outer[3] });
    }
    return this.#shifts.size > 0;
  }

  /** How far `moveAside` has moved a text object on the page. */
  shiftOf(object: number): { x: number; y: number } | undefined {
    return this.#shifts.get(object);
  }

  #hides(suspect: Suspect, glyph: Rect, code: number): boolean {
    const { run, covers, blackouts, blendsIn, isLongShot, isTranscript } = suspect;
    if (blackouts.some((rect) => holdsCentreOf(rect, glyph))) return true;
    if (run.alpha === 0) return !isTranscript && !this.#isDrawnOtherwise(run);
    if (blendsIn && !this.#ink.shows(suspect, this.#clearOfRule(glyph))) return true;

    const over = covers.filter((cover) => shortSideOf(intersection(cover, glyph)) > 0);
    const covered = over.reduce((sum, cover) => sum + areaOf(intersection(cover, glyph)), 0);
    if (over.length === 0 || covered < UNREADABLE_SHARE * areaOf(glyph)) return false;
    if (isLongShot && code > LAST_BUILT_IN_CODE && !this.#hasOwnFont(run.object)) return false;
    return !this.#ink.shows(suspect, intersection(grown(over.reduce(union), -EDGE_BLUR), glyph));
  }

  #neighboursOf(run: TextRun): TextRun[] {
    this.#runs ??= new RectIndex(this.#artwork.box, this.#artwork.runs);
    return this.#runs.meeting(run.rect).filter((other) => other !== run);
  }

  /** Browsers draw letters that are filled with a gradient as a mask, and lay invisible text over them. */
  #isDrawnOtherwise(run: TextRun): boolean {
    let isDrawn = this.#drawnOtherwise.get(run);
    if (isDrawn !== undefined) return isDrawn;
    isDrawn =
      this.#artwork.paints.some(({ kind, rect }) => kind !== 'line' && meet(rect, run.rect)) &&
      !this.#neighboursOf(run).some(
        ({ alpha, rect }) => alpha > 0 && areaOf(intersection(rect, run.rect)) > 0,
      ) &&
      this.#ink.looksWritten(run.rect);
    this.#drawnOtherwise.set(run, isDrawn);
    return isDrawn;
  }

  /** The tail of a white letter shows where it crosses a rule, but that does not make it legible. */
  #clearOfRule(glyph: Rect): Rect {
    this.#rules ??= new RectIndex(
      this.#artwork.box,
      this.#artwork.paints.filter(({ kind }) => kind === 'line'),
    );
    const bottom = this.#rules
      .meeting(glyph)
      .reduce((y, { rect }) => Math.max(y, rect.top + 2 * EDGE_BLUR), glyph.bottom);
    return bottom < glyph.top - EDGE_BLUR ? { ...glyph, bottom } : glyph;
  }

  /** Without its font, a glyph may leave no ink here although a viewer shows it. */
  #hasOwnFont(object: number): boolean {
    const { c } = this.#page.pdfium;
    return c.FPDFFont_GetIsEmbedded(c.FPDFTextObj_GetFont(object)) === 1;
  }
}
