import type { SheetCell } from '../../readers/sheets/workbook.ts';
import { cleanText } from '../../reading/clean-text.ts';
import type { Cell } from '../../results.ts';

/** A number in a format such as `00000`. */
const PADDED_CODE = /^0\d{2,}$/;
/** Exporters put an apostrophe before a sign or a digit, so that Excel does not take the value for a formula. */
const GUARD = /^'(?=[-+=@]|\d[^']*$)/;
/** Most values are plain ASCII with nothing around them, and one test tells. */
const CLEAN = /^[0-~](?:[ -~]*[!-~])?$/;
const MISSING = /^(?:n\/?a|n\.a\.|null|nan|none|tb[acd]|\\N|[-–—]{1,2}|#(?:N\/A|[A-Z/0]+[!?]))$/i;

/** A cell's value without what nobody would put in a query: control characters, outer spaces and no-break ones. */
export function typedValue({ text, value, omits }: SheetCell): Cell {
  if (typeof value !== 'string')
    return !omits && text.startsWith('0') && PADDED_CODE.test(text) ? text : value;
  if (CLEAN.test(value)) return value;
  const clean = cleanText(value).trim().replaceAll('\u00a0', ' ');
  return clean.startsWith("'") ? clean.replace(GUARD, '') : clean;
}

/** What people and programs put among numbers and dates to say that there is no value. */
export function isMissing(text: string): boolean {
  return MISSING.test(text);
}
