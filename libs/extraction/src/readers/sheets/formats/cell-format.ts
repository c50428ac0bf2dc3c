import { format, isValidFormat } from 'numfmt';
import { textContent, type CellContent } from '../workbook.ts';
import { dateFormat } from './date-format.ts';
import { generalText, numberText, withoutPadding } from './number-format.ts';

export type CellFormat = (value: number | string) => CellContent;

/** Stands for a cell's text while a pattern is tried out. */
const PLACEHOLDER = '\ue000';

export const generalFormat: CellFormat = (value) =>
  typeof value === 'string' ? textContent(value) : { text: generalText(value), value };

export function cellFormat(savedPattern: string, is1904: boolean): CellFormat {
  // In `[$€-407]` the locale picks the symbol only, but numfmt would take its decimal mark too.
  const pattern = savedPattern.replace(/\[\$([^\]-]+)-[^\]]*\]/g, '"$1"');
  const showDate = dateFormat(pattern, is1904);
  if (/^(general|@|)$/i.test(pattern) || !(showDate ?? isValidFormat(pattern))) return generalFormat;
  const showNumber = showDate ? undefined : numberText(pattern);
  const showText = textFormat(pattern);
  return (value) => {
    if (typeof value === 'string') return showText(value);
    return showDate?.(value) ?? { text: (showNumber ?? generalText)(value), value };
  };
}

/** A pattern such as `"No. "@` adds to a cell's text, and `;;;` hides it. */
function textFormat(pattern: string): (value: string) => CellContent {
  const shown = isValidFormat(pattern) ? withoutPadding(format(pattern, PLACEHOLDER)) : PLACEHOLDER;
  if (shown === PLACEHOLDER) return textContent;
  const [before = '', after] = shown.split(PLACEHOLDER);
  return (value) => ({ text: after === undefined ? before : before + value + after, value });
}
