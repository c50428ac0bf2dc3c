// The labels and formulas that rows of totals tend to have.
import { parseRange } from '../readers/sheets/addresses.ts';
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
const COLUMN_FORMULA =
  /^\+?(?:SUM|AVERAGE|MIN|MAX|MEDIAN|COUNTA?|SUBTOTAL)\((?:\d+[,;] ?)?([$\w]+:[$\w]+)\)$/i;
/** A total stands at most this many rows from the rows that it adds up. */
const FARTHEST_TOTAL = 3;

export function startsWithTotal({ cells }: Row): boolean {
  return WITH_TOTAL.test(cells[0]?.text ?? '');
}

/** Whether a formula sums up the cells just above it or just below it. */
export function sumsOwnColumn({ index, cells }: Row): boolean {
  return cells.some(({ column, formula }) => {
    const range = parseRange(COLUMN_FORMULA.exec(formula?.() ?? '')?.[1]);
    if (range?.left !== column || range.right !== column) return false;
    return Math.min(Math.abs(index - range.bottom), Math.abs(range.top - index)) <= FARTHEST_TOTAL;
  });
}
