import { monthNamed } from './month-names.ts';

/** A date as someone typed it, in ISO form, read with each order of day and month that makes sense of it. */
export interface TypedDate {
  dayFirst: string | undefined;
  monthFirst: string | undefined;
  /** The three numbers of a date such as 28/11/24. The year could be the first of them, too. */
  short?: { numbers: number[]; yearFirst: string | undefined };
  hasShortYear?: boolean;
}

export type DateOrder = 'dayFirst' | 'monthFirst';

/** A year of two digits lies in the hundred years from this one on. */
export const FIRST_SHORT_YEAR = 1950;

const ISO = /^\d{4}-\d\d-\d\d(?: \d\d:\d\d:\d\d)?$/;
const TIME = /(?:,? +|T)(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?$/;
const YEAR_LAST = /^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)$/;
const DAY_AND_NAME =
  /^(\d{1,2})(?:\.|st|nd|rd|th|er)?[-/ ]?(?:de )?(\p{L}{3,12})\.?,?[-/ ]?(?:de )?(\d{4}|\d\d)$/iu;
const NAME_AND_DAY = /^([a-z]{3,9})\.? (\d{1,2}),? (\d{4})$/i;
const MAY_BE_DATE = /^(?:\d|[a-z]{3,9}\.? \d\d?,? \d{4})/i;
const LONGEST_DATE = 40;

export function parseDate(text: string): TypedDate | undefined {
  if (ISO.test(text)) return { dayFirst: text, monthFirst: text };
  if (text.length > LONGEST_DATE || !MAY_BE_DATE.test(text)) return undefined;
  const time = TIME.exec(text);
  const date = readDay(text.slice(0, time?.index), isoTime(time));
  return (date?.dayFirst ?? date?.monthFirst ?? date?.short?.yearFirst) ? date : undefined;
}

function readDay(text: string, time: string): TypedDate | undefined {
  function iso(year = '', month: string | number = '', day = ''): string | undefined {
    const fullYear =
      year.length === 2
        ? FIRST_SHORT_YEAR + ((Number(year) + 100 - (FIRST_SHORT_YEAR % 100)) % 100)
        : Number(year);
    const exists =
      new Date(Date.UTC(fullYear, Number(month) - 1, Number(day))).getUTCMonth() + 1 === Number(month);
    const padded = (part: string | number, digits = 2) => String(part).padStart(digits, '0');
    return exists ? `${padded(fullYear, 4)}-${padded(month)}-${padded(day)}${time}` : undefined;
  }
  function certain(year = '', month: string | number = '', day = ''): TypedDate {
    const date = iso(year, month, day);
    return { dayFirst: date, monthFirst: date, hasShortYear: year.length === 2 };
  }

  let match;
  if ((match = YEAR_FIRST.exec(text))) return certain(match[1], match[2], match[3]);
  if ((match = DAY_AND_NAME.exec(text))) return certain(match[3], monthNamed(match[2]), match[1]);
  if ((match = NAME_AND_DAY.exec(text))) return certain(match[3], monthNamed(match[1]), match[2]);
  if (!(match = YEAR_LAST.exec(text))) return undefined;
  const [, first = '', separator, second, year = ''] = match;
  const dayFirst = iso(year, second, first);
  // Where dates are written with dots, the day comes first.
  const monthFirst = separator === '.' && dayFirst ? dayFirst : iso(year, first, second);
  if (year.length > 2) return { dayFirst, monthFirst };
  const yearFirst = first.length === 2 ? iso(first, second, year) : undefined;
  return {
    dayFirst,
    monthFirst,
    hasShortYear: true,
    short: { numbers: [first, second, year].map(Number), yearFirst },
  };
}

function isoTime(time: RegExpExecArray | null): string {
  if (!time) return '';
  const [, typedHour, minute = '', second = '00', half] = time;
  const hour = half ? (Number(typedHour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(typedHour);
  return ` ${String(hour).padStart(2, '0')}:${minute}:${second}`;
}
