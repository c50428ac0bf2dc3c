import { isAccent } from './layout/accents.ts';
import { across, along, type Layer, type Word } from './layout/geometry.ts';
import { fullestFirst, layerAt } from './layout/layers.ts';
import { isRightToLeft } from './layout/right-to-left.ts';
import { MIN_SPACE } from './layout/spaces.ts';
import { pageBox } from './page-objects.ts';
import type { PdfPage } from './pdf-document.ts';
import { outDouble, outFloat, type Pdfium } from './pdfium.ts';

/** What PDFium puts in place of a hyphen that ends a line. */
const LINE_END_HYPHEN = 0x02;

/** A page's words by direction, and the share of its glyphs that their font gives no meaning for. */
export function readWords(page: PdfPage): { layers: Layer[]; unmappedShare: number } {
  const { pdfium } = page;
  const { c, out } = pdfium;
  const box = pageBox(page);
  const text = c.FPDFText_LoadPage(page.handle);
  const count = c.FPDFText_CountChars(text);
  const layers: Layer[] = [];
  let style: Style | undefined;
  let word: Word | undefined;
  let space: Word['space'] = 'none';
  let [alone, lastCode, lastLeft, glyphs, unmapped] = [false, 0, NaN, 0, 0];

  for (let index = 0; index < count; index++) {
    const code = c.FPDFText_GetUnicode(text, index);
    if (isSpace(code)) {
      // PDFium also makes up line breaks, often in the middle of a line.
      if (code !== 0x0d && code !== 0x0a && space !== 'drawn')
        space = c.FPDFText_IsGenerated(text, index) ? 'guessed' : 'drawn';
      continue;
    }
    c.FPDFText_GetCharOrigin(text, index, out, out + 8);
    const x = outDouble(pdfium, 0);
    const y = outDouble(pdfium, 1);
    const object = c.FPDFText_GetTextObject(text, index);
    // Within one object, PDFium tells wide letter spacing from spaces.
    const widestGap = object === style?.object ? 0.5 : MIN_SPACE;
    if (object !== style?.object) {
      const next = readStyle(pdfium, text, index, object, layers);
      if (next.layer !== style?.layer) word = undefined;
      style = next;
    }
    const { layer, size } = style;
    if (x < box.left - size || x > box.right || y < box.bottom - size || y > box.top + size) continue;
    glyphs++;
    unmapped += c.FPDFText_HasUnicodeMapError(text, index);

    c.FPDFText_GetLooseCharBox(text, index, out);
    const left = along(layer, x, y);
    const right = along(
      layer,
      outFloat(pdfium, layer.cos > 0 ? 2 : 0),
      outFloat(pdfium, layer.sin > 0 ? 1 : 3),
    );
    const baseline = across(layer, x, y);
    const glyph = glyphText(code);
    const step = Math.abs(left - lastLeft);
    // These are placed one by one, since they are not drawn in the order in which they are read.
    const standsAlone = isRightToLeft(code) || isAccent(code);

    if (word && Math.abs(baseline - word.baseline) < 0.15 * size) {
      const isOverprint = code === lastCode && step > 0 && step < 0.1 * size;
      if (isOverprint) continue;
      const isLigature = step === 0 && !isAccent(code) && !isAccent(lastCode);
      const follows =
        space === 'none' && !alone && !standsAlone && left > lastLeft && left < word.right + widestGap * size;
      if (isLigature || follows) {
        // PDFium gives the letters of a right-to-left ligature last first.
        word.text =
          isLigature && standsAlone && !/\p{M}/u.test(glyph) ? glyph + word.text : word.text + glyph;
        word.right = Math.max(word.right, right);
      } else word = undefined;
    } else word = undefined;

    if (!word) {
      word = { text: glyph, left, right: Math.max(left, right), baseline, size, order: index, space };
      layer.words.push(word);
    }
    space = 'none';
    alone = standsAlone;
    lastCode = code;
    lastLeft = left;
  }
  c.FPDFText_ClosePage(text);
  return { layers: fullestFirst(layers), unmappedShare: unmapped / (glyphs || 1) };
}

/** What all glyphs of one text object share. */
interface Style {
  object: number;
  layer: Layer;
  size: number;
}

function readStyle(pdfium: Pdfium, text: number, index: number, object: number, layers: Layer[]): Style {
  const fontSize = pdfium.c.FPDFText_GetFontSize(text, index);
  pdfium.c.FPDFText_GetMatrix(text, index, pdfium.out);
  const a = outFloat(pdfium, 0) * fontSize;
  const b = outFloat(pdfium, 1) * fontSize;
  const layer = layerAt(layers, Math.atan2(b, a));
  const size = Math.abs(across(layer, outFloat(pdfium, 2), outFloat(pdfium, 3)) * fontSize);
  return { object, layer, size: size || 1 };
}

function isSpace(code: number): boolean {
  if (code <= 0x20) return code === 0x20 || code === 0x0d || code === 0x0a || code === 0x09;
  return code === 0xa0 || (code >= 0x2000 && code <= 0x200a) || code === 0x3000;
}

function glyphText(code: number): string {
  if (code > 0x20 && code < 0x7f) return String.fromCharCode(code);
  if (code === LINE_END_HYPHEN) return '-';
  if (code < 0xa0 || code > 0x10ffff) return '\ufffd';
  const glyph = String.fromCodePoint(code);
  // Ligatures, the joined shapes of Arabic letters, and radicals that fonts share with whole ideographs.
  const isShape =
    (code >= 0xfb00 && code <= 0xfe19) ||
    (code >= 0xfe30 && code <= 0xfefc) ||
    (code >= 0x2f00 && code <= 0x2fd5);
  return isShape ? glyph.normalize('NFKC') : glyph;
}
