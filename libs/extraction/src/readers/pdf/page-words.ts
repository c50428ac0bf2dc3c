import { glyphText, unmappedCode } from './glyph-text.ts';
import { isAccent } from './layout/accents.ts';
import { across, along, type Layer, type Word } from './layout/geometry.ts';
import { fullestFirst } from './layout/layers.ts';
import { extendLigature, isRightToLeft } from './layout/right-to-left.ts';
import { isIndic, MIN_SPACE } from './layout/spaces.ts';
import { pageBox, type PdfPage } from './pdf-document.ts';
import { outDouble, outFloat } from './pdfium.ts';
import { readFontName, readStyle, repeatedClusterTest, type Style } from './text-page.ts';

const [LINE_FEED, CARRIAGE_RETURN] = [0x0a, 0x0d];

/** A page's words by direction, and the share of its glyphs that their font gives no meaning for. */
export function readWords(page: PdfPage): { layers: Layer[]; unmappedShare: number } {
  const { pdfium } = page;
  const { c, out } = pdfium;
  const box = pageBox(page);
  const text = c.FPDFText_LoadPage(page.handle);
  const isRepeatedCluster = repeatedClusterTest(pdfium);
  const layers: Layer[] = [];
  let style: Style | undefined;
  let word: Word | undefined;
  let space: Word['space'] = 'none';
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
      isRepeat = code > 0x7f && isRepeatedCluster(next.object);
      // PDFium takes the step from a cluster's mark to the next letter for a space.
      if (space === 'guessed' && isIndic(code)) space = 'none';
    }
    const { layer, size } = style;
    c.FPDFText_GetCharOrigin(text, index, out, out + 8);
    const x = outDouble(pdfium, 0);
    const y = outDouble(pdfium, 1);
    if (isRepeat || x < box.left - size || x > box.right || y < box.bottom - size || y > box.top + size)
      continue;
    glyphs++;
    if (isUnmapped) unmapped++;

    c.FPDFText_GetLooseCharBox(text, index, out);
    const left = along(layer, x, y);
    const right = along(
      layer,
      outFloat(pdfium, layer.cos > 0 ? 2 : 0),
      outFloat(pdfium, layer.sin > 0 ? 1 : 3),
    );
    const baseline = across(layer, x, y);
    const glyph = glyphText(code);
    // These are placed one by one, since they are not drawn in the order in which they are read.
    const isAlone = isRightToLeft(code) || isAccent(code) || (wasAlone && isJoiner(code));

    if (word && Math.abs(baseline - word.baseline) < 0.15 * size) {
      const step = Math.abs(left - lastLeft);
      const isOverprint = code === lastCode && step > 0 && step < 0.1 * size;
      if (isOverprint) continue;
      const isLigature = step === 0 && !isAccent(code) && !isAccent(lastCode) && !isJoiner(lastCode);
      // Within one object, PDFium tells wide letter spacing from spaces.
      const reach = word.right + (isSameObject ? 0.5 : MIN_SPACE) * size;
      if (isLigature || (space === 'none' && !wasAlone && !isAlone && left > lastLeft && left < reach)) {
        word.text = isAlone ? extendLigature(word.text, glyph) : word.text + glyph;
        word.right = Math.max(word.right, right);
      } else word = undefined;
    } else word = undefined;

    if (!word) {
      word = { text: glyph, left, right: Math.max(left, right), baseline, size, order: index, space };
      layer.words.push(word);
    }
    space = 'none';
    wasAlone = isAlone;
    lastCode = code;
    lastLeft = left;
  }
  c.FPDFText_ClosePage(text);
  return { layers: fullestFirst(layers), unmappedShare: unmapped / (glyphs || 1) };
}

/** PDFium sorts a line's objects by where they start, so a space may come after the word that it is before. */
function placeLateSpace(words: Word[], left: number): boolean {
  const next = words.slice(-8).findLast((word) => word.left > left && word.left < left + 0.6 * word.size);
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
