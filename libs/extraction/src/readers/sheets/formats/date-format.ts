import { format, isValidFormat } from 'numfmt';
import type { CellContent } from '../workbook.ts';
import { numberText } from './number-format.ts';

const DAY_MS = 86_400_000;
const DAYS_FROM_1900_TO_1904 = 1462;
const SERIAL_OF_YEAR_1 = -693_593;
const SERIAL_OF_1970 = 25_569;
const SERIAL_OF_YEAR_10000 = 2_958_466;
/** Spreadsheets count a 29 February 1900 that never was. */
const SERIAL_OF_MARCH_1900 = 61;

/** The parts of a moment that a cell shows. */
export interface DateParts {
  date: boolean;
  time: 'none' | 'minutes' | 'seconds' | 'milliseconds';
}

/** A pattern's literal text, padding, colours and locales. The brackets of a duration's `[h]` are left. */
const NOT_CODES = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|standard|am\/pm|a\/p/g;

const TIME_LENGTH = { none: 0, minutes: 5, seconds: 8, milliseconds: 12 };

/** Writes a moment in ISO form. Its value has whole seconds at least, so that values compare as text. */
export function isoContent(epochMs: number, { date, time }: DateParts): CellContent {
  const step = time === 'milliseconds' ? 1 : 1000;
  const moment = new Date(Math.round(epochMs / step) * step);
  const day = `${padded(moment.getUTCFullYear(), 4)}-${padded(moment.getUTCMonth() + 1)}-${padded(moment.getUTCDate())}`;
  if (time === 'none') return { text: day, value: day };
  const clock = `${padded(moment.getUTCHours())}:${padded(moment.getUTCMinutes())}:${padded(moment.getUTCSeconds())}`;
  const full = `${date ? `${day} ` : ''}${clock}.${padded(moment.getUTCMilliseconds(), 3)}`;
  const clockStart = date ? 11 : 0;
  return {
    text: full.slice(0, clockStart + TIME_LENGTH[time]),
    value: full.slice(0, clockStart + Math.max(TIME_LENGTH[time], TIME_LENGTH.seconds)),
  };
}

/** Several times as fast as `toISOString`. */
function padded(part: number, digits = 2): string {
  return String(part).padStart(digits, '0');
}

/** Reads a date, or a date and time, that a file stores as ISO text without a zone. */
export function parseIsoDate(iso: string): number {
  return Date.parse(iso.includes('T') ? `${iso.replace(/(Z|[+-]\d\d:\d\d)$/, '')}Z` : iso);
}

export function serialOf(epochMs: number, is1904: boolean): number {
  const serial = epochMs / DAY_MS + SERIAL_OF_1970;
  if (is1904) return serial - DAYS_FROM_1900_TO_1904;
  return serial > 1 && serial < SERIAL_OF_MARCH_1900 ? serial - 1 : serial;
}

/**
 * Gives a formatter for a date pattern, or undefined if the pattern is for numbers or durations. The pattern need not
 * be valid, because libraries write ones such as `yyyy-mm-ddThh:mmZ`. The formatter gives undefined for a number
 * that lies outside the calendar.
 */
export function dateFormat(
  pattern: string,
  is1904: boolean,
): ((serial: number) => CellContent | undefined) | undefined {
  const sections = pattern.toLowerCase().replace(NOT_CODES, '').split(';');
  const bare = (sections.find((section) => section) ?? '').replace(/s[.,]0+/, 's');
  if (/[0#?[]/.test(bare)) return undefined;
  const codes = bare.match(/([ymdhseb])\1*|a{3,}/g) ?? [];
  const letters = codes.map((code) => code.charAt(0)).join('');
  const hasClock = letters.includes('h');
  // Beside hours or seconds, `m` means minutes.
  const hasDate = /[ymda]/.test(letters.replace(/hm?|m?s/g, ''));
  if (!hasDate && !hasClock) return undefined;

  const seconds = /s[.,]0/i.test(pattern) ? 'milliseconds' : 'seconds';
  const clock = letters.includes('s') ? seconds : 'minutes';
  const parts: DateParts = { date: hasDate, time: hasClock ? clock : 'none' };
  const asShown = isValidFormat(pattern) ? numberText(pattern) : undefined;
  // A weekday, a month's name or a year by itself is a label, not a date.
  const isLabel = codes.length === 1 && !/\[\$-(f800|x-sysdate)\]/i.test(pattern);
  // Patterns such as `d/m/yyyy;;` keep a formula's zero from showing as a date.
  const hidesZero = asShown !== undefined && !/\d/.test(asShown(0)) && sections.length > 1;

  return (saved) => {
    const serial = is1904 ? saved + DAYS_FROM_1900_TO_1904 : saved;
    if (!(serial >= SERIAL_OF_YEAR_1 && serial < SERIAL_OF_YEAR_10000)) return undefined;
    if (saved === 0 && hidesZero) return { text: asShown(0), value: '' };
    if (saved < 0 && !hasDate) return { text: format('-[h]:mm:ss', -saved), value: saved };
    const days = serial >= 1 && serial < SERIAL_OF_MARCH_1900 ? serial + 1 : serial;
    const content = isoContent((days - SERIAL_OF_1970) * DAY_MS, parts);
    return asShown && (isLabel || !hasDate) ? { text: asShown(serial), value: content.value } : content;
  };
}
