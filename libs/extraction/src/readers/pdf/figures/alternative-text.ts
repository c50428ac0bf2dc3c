import type { PdfPage } from '../pdf-document.ts';
import { readString } from '../pdfium.ts';

/** No real document nests its tags deeper. */
const MAX_DEPTH = 32;

/** The descriptions that a tagged page gives, by the id of the content that each describes. */
export function alternativeTexts({ pdfium, handle }: PdfPage): Map<number, string> {
  const { c } = pdfium;
  const texts = new Map<number, string>();

  function visit(element: number, inherited: string, depth: number): void {
    if (!element || depth > MAX_DEPTH) return;
    const text =
      readString(pdfium, (...into) => c.FPDF_StructElement_GetAltText(element, ...into)) || inherited;
    for (let child = c.FPDF_StructElement_CountChildren(element); child-- > 0;) {
      const id = text ? c.FPDF_StructElement_GetChildMarkedContentID(element, child) : -1;
      if (id >= 0) texts.set(id, text);
      else visit(c.FPDF_StructElement_GetChildAtIndex(element, child), text, depth + 1);
    }
  }

  const tree = c.FPDF_StructTree_GetForPage(handle);
  for (let child = c.FPDF_StructTree_CountChildren(tree); child-- > 0;)
    visit(c.FPDF_StructTree_GetChildAtIndex(tree, child), '', 0);
  c.FPDF_StructTree_Close(tree);
  return texts;
}
