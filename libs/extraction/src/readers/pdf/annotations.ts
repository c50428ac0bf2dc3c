import type { Field } from './layout/fields.ts';
import { outRect } from './artwork/rects.ts';
import type { PdfPage } from './pdf-document.ts';
import { keyAddress, readString } from './pdfium.ts';

const Subtype = { link: 2, freeText: 3, popup: 16, widget: 20 };
const FieldType = { checkBox: 2, radioButton: 3, comboBox: 4, listBox: 5, text: 6 };
const HIDDEN_OR_NOT_FOR_VIEW = 0x02 | 0x20;
const PASSWORD_FIELD = 0x2000;

/** What was filled in or typed on a page, and the comments attached to it. */
export function readAnnotations(page: PdfPage): { fields: Field[]; comments: string[] } {
  const { pdfium, handle } = page;
  const { c } = pdfium;
  const fields: Field[] = [];
  const comments: string[] = [];

  for (let index = 0, count = c.FPDFPage_GetAnnotCount(handle); index < count; index++) {
    const annotation = c.FPDFPage_GetAnnot(handle, index);
    const subtype = c.FPDFAnnot_GetSubtype(annotation);
    const isShown = () => (c.FPDFAnnot_GetFlags(annotation) & HIDDEN_OR_NOT_FOR_VIEW) === 0;
    if (subtype !== Subtype.link && subtype !== Subtype.popup && isShown()) {
      const value = subtype === Subtype.widget ? fieldValue(page, annotation) : contents(page, annotation);
      const text = value.replace(/\s+/g, ' ').trim();
      if (text && (subtype === Subtype.widget || subtype === Subtype.freeText)) {
        c.FPDFAnnot_GetRect(annotation, pdfium.out);
        fields.push({ text, rect: outRect(pdfium) });
      } else if (text) comments.push(`[Comment: ${text}]`);
    }
    c.FPDFPage_CloseAnnot(annotation);
  }
  return { fields, comments };
}

function contents({ pdfium }: PdfPage, annotation: number): string {
  const key = keyAddress(pdfium, 'Contents');
  return readString(pdfium, (...into) => pdfium.c.FPDFAnnot_GetStringValue(annotation, key, ...into));
}

function fieldValue(page: PdfPage, widget: number): string {
  const { pdfium } = page;
  const { c } = pdfium;
  const form = page.form();
  const value = () => readString(pdfium, (...into) => c.FPDFAnnot_GetFormFieldValue(form, widget, ...into));

  switch (c.FPDFAnnot_GetFormFieldType(form, widget)) {
    case FieldType.checkBox:
    case FieldType.radioButton:
      return c.FPDFAnnot_IsChecked(form, widget) ? '[x]' : '[ ]';
    case FieldType.comboBox:
    case FieldType.listBox:
      return chosenLabels(page, widget).join(', ') || value();
    case FieldType.text:
      return c.FPDFAnnot_GetFormFieldFlags(form, widget) & PASSWORD_FIELD ? '' : value();
    default:
      return '';
  }
}

/** A choice's value may be a code that its user never sees. */
function chosenLabels({ pdfium, form }: PdfPage, widget: number): string[] {
  const { c } = pdfium;
  return Array.from({ length: c.FPDFAnnot_GetOptionCount(form(), widget) }, (_, option) => option)
    .filter((option) => c.FPDFAnnot_IsOptionSelected(form(), widget, option))
    .map((option) =>
      readString(pdfium, (...into) => c.FPDFAnnot_GetOptionLabel(form(), widget, option, ...into)),
    );
}
