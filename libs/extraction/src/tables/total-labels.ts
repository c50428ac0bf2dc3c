import type { Row } from '../readers/sheets/workbook.ts';

const TOTAL =
  '(?:grand |sub[- ]?|sous-)?tota(?:l|ls|le|al|ux)(?: général| general)?|sum|summ[ae]|' +
  '(?:gesamt|zwischen)(?:summe|ergebnis|betrag)?|insgesamt|razem|celkem|toplam|итого|всего|[合小总総總][計计]|[합소]계';

export const ONLY_TOTAL = new RegExp(`^(?:${TOTAL})\\s*[:：]?$`, 'i');
/** As in "Total assets" and "North total", but also in "Total Recall". */
export const WITH_TOTAL = new RegExp(`^(?:${TOTAL})(?:[\\s:：(]|$)| (?:sub)?total:?$`, 'i');
/** What follows a total at the foot of a list or an invoice. */
export const SUMMARY =
  /^(?:average|avg|mean|median|min(?:imum)?|max(?:imum)?|count|vat|gst|mwst|ust|tva|iva|(?:sales )?tax|discount|shipping|(?:amount|balance) due|durchschnitt|moyenne)\b/i;

export function startsWithTotal({ cells }: Row): boolean {
  return WITH_TOTAL.test(cells[0]?.text ?? '');
}
