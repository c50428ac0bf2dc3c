import { format, getFormatFromId, isValidFormat } from 'numfmt';
import { isoDateFormat } from './date-format.ts';
import type { CellContent } from './workbook.ts';

export type NumberFormat = (value: number) => CellContent;

/** From here on, Excel's General drops cents, and then turns to scientific form. */
const LARGE = 1e8;
const TOO_LARGE_FOR_AN_ID = 1e21;
const GENERAL_WIDTH = 11;

/** Spreadsheets keep 15 digits. Any further ones are noise from binary fractions. */
export function withoutFloatNoise(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

export const generalFormat: NumberFormat = (value) => {
  const size = Math.abs(value);
  if (size >= LARGE && size < TOO_LARGE_FOR_AN_ID) {
    return { text: String(withoutFloatNoise(Number(value.toFixed(2)))), value };
  }
  const plain = String(value);
  const fits = plain.length <= GENERAL_WIDTH && !plain.includes('e');
  return { text: fits ? plain : format('General', value), value };
};

/** The number formats of a workbook's cell styles, each worked out when it is first used. */
export function styleFormats(
  formatIdOfStyle: number[],
  customPatterns: Map<number, string>,
  is1904: boolean,
): (style: number) => NumberFormat {
  const formats: NumberFormat[] = [];
  return (style) => {
    const id = formatIdOfStyle[style];
    if (id === undefined) return generalFormat;
    return (formats[style] ??= numberFormat(customPatterns.get(id) ?? getFormatFromId(id), is1904));
  };
}

function numberFormat(savedPattern: string, is1904: boolean): NumberFormat {
  // In `[$€-407]` the locale picks the symbol only, but numfmt would take its decimal mark too.
  const pattern = savedPattern.replace(/\[\$([^\]-]+)-[^\]]*\]/g, '"$1"');
  if (/^(general|@|)$/i.test(pattern) || !isValidFormat(pattern)) return generalFormat;
  const shown: NumberFormat = (value) => ({
    text: withoutPadding(format(pattern, withoutFloatNoise(value), { throws: false })),
    value,
  });
  return isoDateFormat(pattern, is1904) ?? shown;
}

/** Accounting formats line numbers up with spaces. */
export function withoutPadding(text: string): string {
  return text.includes(' ') ? text.trim().replace(/ {2,}/g, ' ') : text;
}
