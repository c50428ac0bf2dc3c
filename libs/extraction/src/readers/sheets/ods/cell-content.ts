import { format } from 'numfmt';
import { markIfInvisible } from '../formats/cell-styles.ts';
import { isoContent, parseIsoDate, type DateParts } from '../formats/date-format.ts';
import { generalText, isShortenedId, withoutPadding } from '../formats/number-format.ts';
import { booleanContent, textContent, uncalculated, type CellContent } from '../workbook.ts';
import { attribute } from '../xml-scanner.ts';

const typeOf = attribute('value-type');
const numberOf = attribute('value');
const dateOf = attribute('date-value');
const timeOf = attribute('time-value');
const booleanOf = attribute('boolean-value');
const stringOf = attribute('string-value');
const formulaOf = attribute('formula');

const DURATION = /^(-)?P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/;
const DAY_SECONDS = 86_400;

/** An OpenDocument cell holds its value in an attribute and, as a rule, the text that was shown for it. */
export function cellContent(attributes: string, shown: string | undefined): CellContent {
  if (shown === undefined && !typeOf(attributes) && formulaOf(attributes)) {
    return uncalculated(formulaIn(attributes));
  }
  const content =
    typedContent(attributes, shown ?? '') ??
    textContent((shown === '' ? undefined : shown) ?? stringOf(attributes) ?? '');
  // A format that hides a value leaves an empty paragraph.
  return shown === '' ? markIfInvisible({ text: '', value: content.value }) : content;
}

/** The cell's formula as its owner typed it: `of:=SUM([.B2:.B5];[$Costs.A1])` is `SUM(B2:B5;Costs!A1)`. */
export function formulaIn(attributes: string): string {
  const saved = (formulaOf(attributes) ?? '').replace(/^\w*:?=/, '');
  return saved.replace(/"[^"]*"|\[([^\]]*)\]/g, (whole, reference: string | undefined) => {
    return (
      reference?.replace(/(^|:)\$?('[^']*'|[^.:]*)\./g, (_, colon: string, sheet: string) => {
        return colon + (sheet && `${sheet}!`);
      }) ?? whole
    );
  });
}

function typedContent(attributes: string, shown: string): CellContent | null {
  switch (typeOf(attributes)) {
    case 'float':
    case 'percentage':
    case 'currency':
      return numberContent(Number(numberOf(attributes)), shown);
    case 'date':
      return dateContent(dateOf(attributes) ?? '', shown);
    case 'time':
      return timeContent(timeOf(attributes) ?? '', shown);
    case 'boolean':
      return booleanContent(booleanOf(attributes) === 'true');
    default:
      return null;
  }
}

function numberContent(value: number, shown: string): CellContent | null {
  if (!Number.isFinite(value)) return null;
  // Some programs save an error as the number 0.
  if (/^(#[A-Z]|Err:)/.test(shown)) return null;
  const isUnformatted = /^-?\d+\.\d{7,}[1-9]$/.test(shown) && shown.length > 15;
  const isUnfit = isShortenedId(value, shown) || isUnformatted || /^#*$/.test(shown);
  return { text: isUnfit ? generalText(value) : withoutPadding(shown), value };
}

function dateContent(saved: string, shown: string): CellContent | null {
  const moment = parseIsoDate(saved);
  if (Number.isNaN(moment)) return null;
  const content = isoContent(moment, { date: true, time: clockShown(shown || saved) });
  // A weekday, a month's name or a year by itself is a label, not a date.
  return /^(\p{L}+\.?|\d{1,4})$/u.test(shown) ? { text: shown, value: content.value } : content;
}

function timeContent(saved: string, shown: string): CellContent | null {
  const match = DURATION.exec(saved);
  if (!match) return null;
  const [, minus, days = 0, hours = 0, minutes = 0, seconds = 0] = match;
  const total = ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds);
  if (!Number.isFinite(total)) return null;
  if (minus || total >= DAY_SECONDS) {
    const value = (minus ? -total : total) / DAY_SECONDS;
    return { text: shown || format('[h]:mm:ss', value), value };
  }
  const time = clockShown(shown) === 'milliseconds' ? 'milliseconds' : 'seconds';
  const { text, value } = isoContent(total * 1000, { date: false, time });
  return { text: /\d/.test(shown) ? shown : text, value };
}

function clockShown(shown: string): DateParts['time'] {
  if (/:\d\d[.,]\d/.test(shown)) return 'milliseconds';
  if (/:\d\d:\d\d/.test(shown)) return 'seconds';
  return /\d:\d\d/.test(shown) ? 'minutes' : 'none';
}
