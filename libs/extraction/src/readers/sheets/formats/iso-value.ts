import { textContent } from '../workbook.ts';
import { generalFormat } from './cell-format.ts';
import type { CellStyle, SavedValue } from './cell-styles.ts';
import { isoContent, parseIsoDate, serialOf } from './date-format.ts';

/** Strict OOXML and XML Spreadsheet 2003 save dates and times as ISO text, which a style then formats. */
export function isoDateValue(saved: string, { format }: CellStyle, is1904: boolean): SavedValue {
  const isTime = /^T?\d\d:/.test(saved);
  const moment = parseIsoDate(isTime ? `1899-12-30T${saved.replace('T', '')}` : saved);
  if (Number.isNaN(moment)) return textContent(saved);
  if (format !== generalFormat) return serialOf(moment, is1904 && !isTime);
  const hasTime = isTime || /T(?!00:00:00)/.test(saved);
  return isoContent(moment, { date: !isTime, time: hasTime ? 'seconds' : 'none' });
}
