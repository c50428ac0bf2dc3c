import type { PdfPage } from './pdf-document.ts';
import { readString } from './pdfium.ts';

const FieldType = { checkBox: 2, radioButton: 3, comboBox: 4, listBox: 5, text: 6 };
const PASSWORD_FIELD = 0x2000;

/** What a form's field shows. A password shows nothing. */
export function fieldValue(page: PdfPage, widget: number): string {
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
