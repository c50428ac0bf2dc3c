import { format, TOKEN_AMPM, TOKEN_DATETIME, TOKEN_DURATION, tokenize } from 'numfmt';
import type { CellContent } from './workbook.ts';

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

const TIME_LENGTH = { none: 0, minutes: 5, seconds: 8, milliseconds: 12 };

/** Writes a moment in ISO form. Its value has whole seconds at least, so that values compare as text. */
export function isoContent(epochMs: number, { date, time }: DateParts): CellContent {
  const step = time === 'milliseconds' ? 1 : 1000;
  const iso = new Date(Math.round(epochMs / step) * step).toISOString();
  const day = iso.slice(0, 10);
  if (time === 'none') return { text: day, value: day };
  const full = (date ? `${day} ` : '') + iso.slice(11, 23);
  const clockStart = date ? 11 : 0;
  return {
    text: full.slice(0, clockStart + TIME_LENGTH[time]),
    value: full.slice(0, clockStart + Math.max(TIME_LENGTH[time], TIME_LENGTH.seconds)),
  };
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

/** Null when the pattern is for numbers or durations. */
export function isoDateFormat(pattern: string, is1904: boolean): ((serial: number) => CellContent) | null {
  const tokens = tokenize(pattern);
  if (tokens.some(({ type }) => type === TOKEN_DURATION)) return null;
  const codes = tokens.filter(({ type }) => type === TOKEN_DATETIME).map(({ value }) => value.toLowerCase());
  const letters = codes.map((code) => code.charAt(0)).join('');
  const hasClock = letters.includes('h') || tokens.some(({ type }) => type === TOKEN_AMPM);
  // Beside hours or seconds, `m` means minutes.
  const dateLetters = letters.replace(/hm?|m?s/g, '');
  if (!dateLetters && !hasClock) return null;

  const seconds = /s\.0/i.test(pattern) ? 'milliseconds' : 'seconds';
  const clock = letters.includes('s') ? seconds : 'minutes';
  const parts: DateParts = { date: dateLetters !== '', time: hasClock ? clock : 'none' };
  // A weekday, a month's name or a year by itself is a label, not a date.
  const isLabel = codes.length === 1 && !hasClock && !/\[\$-(f800|x-sysdate)\]/i.test(pattern);

  return (saved) => {
    const serial = is1904 ? saved + DAYS_FROM_1900_TO_1904 : saved;
    if (!(serial >= SERIAL_OF_YEAR_1 && serial < SERIAL_OF_YEAR_10000)) {
      return { text: String(saved), value: saved };
    }
    if (saved < 0 && !parts.date) return { text: format('-[h]:mm:ss', -saved), value: saved };
    const days = serial >= 1 && serial < SERIAL_OF_MARCH_1900 ? serial + 1 : serial;
    const content = isoContent((days - SERIAL_OF_1970) * DAY_MS, parts);
    return isLabel ? { text: format(pattern, serial, { throws: false }), value: content.value } : content;
  };
}
