import { grown, rectBetween, shortSideOf } from './artwork/rects.ts';
import { glyphText, unmappedCode } from './glyph-text.ts';
import { isAccent } from './layout/accents.ts';
import { across, along, type Layer, type Rect, type Word } from './layout/geometry.ts';
import { fullestFirst } from './layout/layers.ts';
import { extendLigature, isRightToLeft } from './layout/right-to-left.ts';
import { isIndic, MIN_SPACE } from './layout/spaces.ts';
import type { GlyphTest, HiddenText } from './marks/hidden-text.ts';
import { isStruck, type Strike } from './marks/strikes.ts';
import type { PdfPage } from './pdf-document.ts';
import { outDouble, outFloat, type Pdfium } from './pdfium.ts';
import { drawnCode, symbolFontFinder } from './symbol-glyphs.ts';
import { readFontName, readStyle, repeatedClusterTest, type Style } from './text-page.ts';

const [LINE_FEED, CARRIAGE_RETURN] = [0x0a, 0x0d];
const UNMOVED = { x: 0, y: 0 };

// These distances are in ems.
/** The glyphs of one word stay this close to its baseline. */
const MAX_BASELINE_DRIFT = 0.15;
/** A glyph that is repeated this close to itself imitates bold type. */
const MAX_OVERPRINT_STEP = 0.1;
/** Within one object PDFium tells wide letter spacing from spaces, so a wider gap is allowed there. */
const MAX_LETTER_SPACING = 0.5;
const WIDEST_SPACE = 0.6;
/** How many words back a space that came late may belong. */
const LATE_SPACE_WORDS = 8;

type GlyphState = 'plain' | 'struck' | 'hidden';

export interface PageWords {
  /** The visible words, by direction. */
  layers: Layer[];
  /** Those of the visible words that are struck. A word that is struck in part is split. */
  struckWords: Word[];
  hiddenWords: Map<Layer, Word[]>;
  /** The first hidden word of each text that is clipped in its course. */
  cuts: [Layer, Word][];
  /** The share of the visible glyphs that their font gives no meaning for. */
  unmappedShare: number;
}

/** Joins a page's glyphs into words. This loop runs for every glyph of a file, so it allocates little. */
export function readWords(page: PdfPage, hiddenText: HiddenText, strikes: Strike[]): PageWords {
  const { pdfium } = page;
  const { c, out } = pdfium;
  const text = c.FPDFText_LoadPage(page.handle);
  const isRepeatedCluster = repeatedClusterTest(pdfium);
  const findSymbolFont = symbolFontFinder(pdfium, text);
  const layers: Layer[] = [];
  const struckWords: Word[] = [];
  const hiddenWords = new Map<Layer, Word[]>();
  const cuts: PageWords['cuts'] = [];
  let style: Style | undefined;
  let symbolFont: string | undefined;
  let hidingOf: GlyphTest | undefined;
  let shift = UNMOVED;
  let word: Word | undefined;
  let space: Word['space'] = 'none';
  let lastState: GlyphState = 'plain';
  let [isRepeat, wasAlone, lastCode, lastLeft, glyphs, unmapped] = [false, false, 0, NaN, 0, 0];

  for (let index = 0, count = c.FPDFText_CountChars(text); index < count; index++) {
    let code = c.FPDFText_GetUnicode(text, index);
    const isUnmapped = code !== 0x20 && c.FPDFText_HasUnicodeMapError(text, index) === 1;
    if (isUnmapped) code = unmappedCode(readFontName(pdfium, text, index), code);
    // PDFium makes up line breaks, often in the middle of a line.
    if (code === LINE_FEED || code === CARRIAGE_RETURN) continue;
    if (isSpace(code)) {
      if (space === 'drawn') continue;
      space = c.FPDFText_IsGenerated(text, index) ? 'guessed' : 'drawn';
      if (space === 'drawn' && style && isIndic(lastCode)) {
        c.FPDFText_GetCharOrigin(text, index, out, out + 8);
        const left = along(style.layer, outDouble(pdfium, 0), outDouble(pdfium, 1));
        if (left < lastLeft && placeLateSpace(style.layer.words, left)) space = 'none';
      }
      continue;
    }

    const isSameObject = c.FPDFText_GetTextObject(text, index) === style?.object;
    if (!style || !isSameObject) {
      const next = readStyle(pdfium, text, index, layers);
      if (next.layer !== style?.layer) word = undefined;
      style = next;
      symbolFont = findSymbolFont(next.object, index);
      hidingOf = hiddenText.testFor(next.object);
      shift = (hidingOf && hiddenText.shiftOf(next.object)) ?? UNMOVED;
      isRepeat = code > 0x7f && isRepeatedCluster(next.object);
      // PDFium takes the step from a cluster's mark to the next letter for a space.
      if (space === 'guessed' && isIndic(code)) space = 'none';
    }
    if (isRepeat) continue;
    const { layer, size } = style;
    c.FPDFText_GetCharOrigin(text, index, out, out + 8);
    const x = outDouble(pdfium, 0) - shift.x;
    const y = outDouble(pdfium, 1) - shift.y;
    c.FPDFText_GetLooseCharBox(text, index, out);
    const left = along(layer, x, y);
    const right = along(
      layer,
      outFloat(pdfium, layer.cos > 0 ? 2 : 0) - shift.x,
      outFloat(pdfium, layer.sin > 0 ? 1 : 3) - shift.y,
    );
    const baseline = across(layer, x, y);
    if (symbolFont && !isUnmapped) code = drawnCode(symbolFont, code, (right - left) / size);
    const glyph = glyphText(code);
    // These are placed one by one, since they are not drawn in the order in which they are read.
    const isAlone = isRightToLeft(code) || isAccent(code) || (wasAlone && isJoiner(code));

    let state: GlyphState = 'plain';
    const hiding = hidingOf?.(inkRect(pdfium, text, index, shift), code);
    if (hiding) state = 'hidden';
    else {
      glyphs++;
      if (isUnmapped) unmapped++;
      if (strikes.length > 0 && !isAccent(code) && isStruck(strikes, layer, { left, right, baseline, size }))
        state = 'struck';
    }

    if (word && state === lastState && Math.abs(baseline - word.baseline) < MAX_BASELINE_DRIFT * size) {
      const step = Math.abs(left - lastLeft);
      const isOverprint = code === lastCode && step > 0 && step < MAX_OVERPRINT_STEP * size;
      if (isOverprint) continue;
      const isLigature = step === 0 && !isAccent(code) && !isAccent(lastCode) && !isJoiner(lastCode);
      const reach = word.right + (isSameObject ? MAX_LETTER_SPACING : MIN_SPACE) * size;
      if (isLigature || (space === 'none' && !wasAlone && !isAlone && left > lastLeft && left < reach)) {
        word.text = isAlone ? extendLigature(word.text, glyph) : word.text + glyph;
        word.right = Math.max(word.right, right);
      } else word = undefined;
    } else word = undefined;

    if (!word) {
      word = { text: glyph, left, right: Math.max(left, right), baseline, size, order: index, space };
      if (state !== 'hidden') layer.words.push(word);
      else if (!hiddenWords.get(layer)?.push(word)) hiddenWords.set(layer, [word]);
      if (hiding === 'clipped' && isSameObject && lastState !== 'hidden') cuts.push([layer, word]);
      if (state === 'struck') struckWords.push(word);
    }
    space = 'none';
    wasAlone = isAlone;
    lastCode = code;
    lastLeft = left;
    lastState = state;
  }
  c.FPDFText_ClosePage(text);
  return {
    layers: fullestFirst(layers),
    struckWords,
    hiddenWords,
    cuts,
    unmappedShare: unmapped / (glyphs || 1),
  };
}

/** The rectangle around a glyph's ink. It is at least a point wide and high, even if the font has no such glyph. */
function inkRect(pdfium: Pdfium, text: number, index: number, shift: typeof UNMOVED): Rect {
  const { c, out } = pdfium;
  c.FPDFText_GetCharBox(text, index, out, out + 16, out + 8, out + 24);
  const at = (corner: number) => outDouble(pdfium, corner) - (corner % 2 ? shift.y : shift.x);
  const rect = rectBetween(at(0), at(1), at(2), at(3));
  return grown(rect, Math.max(0, 1 - shortSideOf(rect)) / 2);
}

/** PDFium sorts a line's objects by where they start, so a space may come after the word that it is before. */
function placeLateSpace(words: Word[], left: number): boolean {
  const next = words
    .slice(-LATE_SPACE_WORDS)
    .findLast((word) => word.left > left && word.left < left + WIDEST_SPACE * word.size);
  if (next) next.space = 'drawn';
  return next !== undefined;
}

function isSpace(code: number): boolean {
  if (code <= 0x20) return code === 0x20 || code === 0x09;
  return code === 0xa0 || (code >= 0x2000 && code <= 0x200a) || code === 0x3000;
}

function isJoiner(code: number): boolean {
  return code === 0x200c || code === 0x200d;
}
