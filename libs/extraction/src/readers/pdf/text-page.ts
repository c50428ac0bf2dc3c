import { across, type Layer } from './layout/geometry.ts';
import { layerAt } from './layout/layers.ts';
import { keyAddress, OUT_BYTES, outFloat, type Pdfium } from './pdfium.ts';

/** What all glyphs of one text object share. */
export interface Style {
  object: number;
  layer: Layer;
  size: number;
}

/** The style of the glyph at `index` of a text page. Its layer is added to `layers` if it is new. */
export function readStyle(pdfium: Pdfium, text: number, index: number, layers: Layer[]): Style {
  const { c, out } = pdfium;
  const fontSize = c.FPDFText_GetFontSize(text, index);
  c.FPDFText_GetMatrix(text, index, out);
  const x = outFloat(pdfium, 0) * fontSize;
  const y = outFloat(pdfium, 1) * fontSize;
  // Many files make an object of each glyph, and nearly all are upright.
  const layer = y === 0 && x > 0 && layers[0]?.cos === 1 ? layers[0] : layerAt(layers, Math.atan2(y, x));
  const size = Math.abs(across(layer, outFloat(pdfium, 2), outFloat(pdfium, 3)) * fontSize);
  return { object: c.FPDFText_GetTextObject(text, index), layer, size: size || 1 };
}

export function readFontName({ c, heap, out }: Pdfium, text: number, index: number): string {
  const size = c.FPDFText_GetFontInfo(text, index, out, OUT_BYTES, 0);
  if (size > OUT_BYTES) return '?';
  return String.fromCharCode(...heap.HEAPU8.subarray(out, out + size - 1));
}

/**
 * Gives a test for text objects, to be asked once of each. A file may spell out what a cluster of glyphs says,
 * and PDFium repeats that for each of the cluster's objects when it has sorted others between them.
 */
export function repeatedClusterTest(pdfium: Pdfium): (object: number) => boolean {
  const { c } = pdfium;
  const seen = new Set<number>();
  return (object) => {
    const mark = c.FPDFPageObj_GetMark(object, c.FPDFPageObj_CountMarks(object) - 1);
    if (!mark || !c.FPDFPageObjMark_GetParamValueType(mark, keyAddress(pdfium, 'ActualText'))) return false;
    return seen.size === seen.add(mark).size;
  };
}
