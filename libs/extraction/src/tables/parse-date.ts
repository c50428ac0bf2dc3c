/** A date as someone typed it, in ISO form, read with each order of day and month that makes sense of it. */
export interface TypedDate {
  dayFirst: string | undefined;
  monthFirst: string | undefined;
}

export type DateOrder = keyof TypedDate;

const MONTH_NAMES = 'january february march april may june july august september october november december';
const MONTHS = MONTH_NAMES.split(' ');
const ISO = /^\d{4}-\d\d-\d\d(?: \d\d:\d\d:\d\d)?$/;
const TIME = /(?:,? +|T)(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?$/;
const YEAR_LAST = /^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4})$/;
const DAY_AND_NAME = /^(\d{1,2})\.?[- ]([a-z]{3,9})\.?[- ](\d{4})$/i;
const NAME_AND_DAY = /^([a-z]{3,9})\.? (\d{1,2}),? (\d{4})$/i;
const MAY_BE_DATE = /^(?:\d|[a-z]{3,9}\.? \d\d?,? \d{4})/i;
const LONGEST_DATE = 40;

export function parseDate(text: string): TypedDate | undefined {
  if (ISO.test(text)) return { dayFirst: text, monthFirst: text };
  if (text.length > LONGEST_DATE || !MAY_BE_DATE.test(text)) return undefined;
  const time = TIME.exec(text);
  const [dayFirst, monthFirst] = readDay(text.slice(0, time?.index)).map((day) => day && day + isoTime(time));
  return (dayFirst ?? monthFirst) ? { dayFirst, monthFirst } : undefined;
}

function readDay(text: string): (string | undefined)[] {
  const either = (day: string | undefined) => [day, day];
  let match;
  if ((match = YEAR_FIRST.exec(text))) return either(isoDay(match[1], match[2], match[3]));
  if ((match = DAY_AND_NAME.exec(text))) return either(isoDay(match[3], monthNamed(match[2]), match[1]));
  if ((match = NAME_AND_DAY.exec(text))) return either(isoDay(match[3], monthNamed(match[1]), match[2]));
  if (!(match = YEAR_LAST.exec(text))) return [];
  const [, first, separator, second, year] = match;
  const dayFirst = isoDay(year, second, first);
  // Where dates are written with dots, the day comes first.
  return separator === '.' && dayFirst ? either(dayFirst) : [dayFirst, isoDay(year, first, second)];
}

function monthNamed(name = ''): string {
  return String(MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1);
}

function isoDay(year = '', month = '', day = ''): string | undefined {
  const exists =
    new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCMonth() + 1 === Number(month);
  return exists ? `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}` : undefined;
}

function isoTime(time: RegExpExecArray | null): string {
  if (!time) return '';
  const [, typedHour, minute = '', second = '00', half] = time;
  const hour = half ? (Number(typedHour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(typedHour);
  return ` ${String(hour).padStart(2, '0')}:${minute}:${second}`;
}
