import { format } from 'numfmt';
import { fixedPointText, roundedUnits } from './fixed-point.ts';

/** From here on, Excel's General drops cents, and then turns to scientific form. */
const LARGE = 1e8;
const LONG_IDS = { least: 1e11, most: 1e21 };
const GENERAL_WIDTH = 11;
const SCIENTIFIC = /\dE\+\d\d/i;

/** Spreadsheets keep 15 digits. Any further ones are noise from binary fractions. */
export function withoutFloatNoise(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

/** Accounting formats line numbers up with spaces. */
export function withoutPadding(text: string): string {
  return text.includes(' ') ? text.trim().replace(/ {2,}/g, ' ') : text;
}

/** Whether `shown` is a barcode or an account number in scientific form. Measurements that large are round. */
export function isShortenedId(value: number, shown: string): boolean {
  const isLong = value >= LONG_IDS.least && value < LONG_IDS.most && Number.isInteger(value);
  return isLong && !String(value).endsWith('000') && SCIENTIFIC.test(shown);
}

export function generalText(value: number): string {
  const size = Math.abs(value);
  if (size >= LARGE && size < LONG_IDS.most) return String(withoutFloatNoise(Number(value.toFixed(2))));
  if (size < 0.01 || size >= LARGE) return value === 0 ? '0' : format('General', value);
  if (Number.isInteger(value)) return String(value);
  const scale = 10 ** (GENERAL_WIDTH - 1 - String(Math.floor(size)).length);
  const units = roundedUnits(size * scale);
  return units ? String((Math.sign(value) * units) / scale) : format('General', value);
}

/** Gives a function that shows numbers in a valid pattern. */
export function numberText(pattern: string): (value: number) => string {
  // numfmt counts the minutes of a negative duration from the wrong end.
  const isDuration = /^[^;]*\[[hms]+\][^;]*(;@)?$/i.test(pattern);
  const show = (value: number): string => {
    if (isDuration && value < 0) return `-${show(-value)}`;
    const text = withoutPadding(format(pattern, withoutFloatNoise(value), { throws: false }));
    return isShortenedId(value, text) ? text.replace(/[\d.]+E\+\d+/i, String(value)) : text;
  };
  const quickly = fixedPointText(pattern, show);
  return quickly ? (value) => quickly(value) ?? show(value) : show;
}
