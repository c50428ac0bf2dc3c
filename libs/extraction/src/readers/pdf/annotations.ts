import { outRect, rectBetween, union } from './artwork/rects.ts';
import { fieldValue } from './form-fields.ts';
import type { Field } from './layout/fields.ts';
import type { Rect } from './layout/geometry.ts';
import type { ReviewerStrikes } from './marks/strikes.ts';
import { attachmentName, type PdfPage } from './pdf-document.ts';
import { keyAddress, outColour, outFloat, readString } from './pdfium.ts';

const Subtype = {
  link: 2,
  freeText: 3,
  line: 4,
  square: 5,
  circle: 6,
  polygon: 7,
  polyline: 8,
  highlight: 9,
  strikeOut: 12,
  stamp: 13,
  ink: 15,
  popup: 16,
  file: 17,
  widget: 20,
  redact: 28,
};
const { freeText, line, square, circle, polygon, polyline, highlight, stamp, ink, redact } = Subtype;
const MAY_COVER = new Set([freeText, line, square, circle, polygon, polyline, highlight, stamp, ink, redact]);
const MAY_STRIKE = new Set([line, polyline, ink]);
const ColourUse = { main: 0, interior: 1 };
const HIDDEN_OR_NOT_FOR_VIEW = 0x02 | 0x20;

/** An annotation that is painted on top of the page, and may hide what lies beneath it. */
export interface Overlay {
  rect: Rect;
  /** The colour that fills it, as 0xRRGGBB, if it is a filled box or a highlight. */
  fill: number | null;
  /** Whether it marks text for redaction. That text is still in the file, but is not meant to be read. */
  isRedaction: boolean;
}

export interface Annotations extends ReviewerStrikes {
  /** What was filled in or typed on the page. */
  fields: Field[];
  comments: string[];
  overlays: Overlay[];
  attachedFiles: string[];
}

export function readAnnotations(page: PdfPage): Annotations {
  const { c } = page.pdfium;
  const found: Annotations = {
    fields: [],
    comments: [],
    overlays: [],
    selections: [],
    strokes: [],
    attachedFiles: [],
  };
  for (let index = 0, count = c.FPDFPage_GetAnnotCount(page.handle); index < count; index++) {
    const annotation = c.FPDFPage_GetAnnot(page.handle, index);
    const subtype = c.FPDFAnnot_GetSubtype(annotation);
    const isShown = () => (c.FPDFAnnot_GetFlags(annotation) & HIDDEN_OR_NOT_FOR_VIEW) === 0;
    if (subtype !== Subtype.link && subtype !== Subtype.popup && isShown())
      add(page, annotation, subtype, found);
    c.FPDFPage_CloseAnnot(annotation);
  }
  return found;
}

function add(page: PdfPage, annotation: number, subtype: number, found: Annotations): void {
  const { pdfium } = page;
  pdfium.c.FPDFAnnot_GetRect(annotation, pdfium.out);
  const rect = outRect(pdfium);
  const value = subtype === Subtype.widget ? fieldValue(page, annotation) : contents(page, annotation);
  const text = value.replace(/\s+/g, ' ').trim();
  if (text && (subtype === Subtype.widget || subtype === freeText)) found.fields.push({ text, rect });
  else if (text && subtype !== redact) found.comments.push(`[Comment: ${text}]`);

  if (subtype === Subtype.strikeOut)
    for (const part of selectedParts(page, annotation, rect)) found.selections.push(part);
  if (MAY_STRIKE.has(subtype)) found.strokes.push(rect);
  if (subtype === Subtype.file)
    found.attachedFiles.push(attachmentName(pdfium, pdfium.c.FPDFAnnot_GetFileAttachment(annotation)));
  if (!MAY_COVER.has(subtype)) return;
  const fill = fillOf(page, annotation, subtype);
  for (const part of selectedParts(page, annotation, rect))
    found.overlays.push({ rect: part, fill, isRedaction: subtype === redact });
}

/** An annotation on selected text has a part for each line. Any other has only its `bounds`. */
function selectedParts({ pdfium }: PdfPage, annotation: number, bounds: Rect): Rect[] {
  const { c, out } = pdfium;
  const diagonal = (a: number, b: number) =>
    rectBetween(outFloat(pdfium, a), outFloat(pdfium, a + 1), outFloat(pdfium, b), outFloat(pdfium, b + 1));
  const parts = Array.from({ length: c.FPDFAnnot_CountAttachmentPoints(annotation) }, (_, index) => {
    c.FPDFAnnot_GetAttachmentPoints(annotation, index, out);
    return union(diagonal(0, 6), diagonal(2, 4));
  });
  return parts.length > 0 ? parts : [bounds];
}

function fillOf({ pdfium }: PdfPage, annotation: number, subtype: number): number | null {
  const { c, out } = pdfium;
  if (subtype !== square && subtype !== highlight) return null;
  const use = subtype === square ? ColourUse.interior : ColourUse.main;
  if (!c.EPDFAnnot_GetColor(annotation, use, out, out + 4, out + 8)) return null;
  return outColour(pdfium);
}

function contents({ pdfium }: PdfPage, annotation: number): string {
  const key = keyAddress(pdfium, 'Contents');
  return readString(pdfium, (...into) => pdfium.c.FPDFAnnot_GetStringValue(annotation, key, ...into));
}
