export type DecimalMark = '.' | ',';

/** A number as someone typed it, read with each decimal mark that makes sense of it. */
export interface TypedNumber {
  '.': number | undefined;
  ',': number | undefined;
  currency: string;
}

const PLAIN = /^-?(?:0|[1-9]\d{0,14})$/;
/** With exactly three places, the point could be a thousands mark. */
const PLAIN_DECIMAL = /^-?(?:0\.\d+|[1-9]\d{0,14}\.(?:\d\d?|\d{4,}))$/;
/** Words and dates, which most of the other cells are. */
const NO_NUMBER = /^(?:[A-Za-z]{4}|\d+[-/]\d|[^\d０-９]*$)/;
const CODES =
  'USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|NZD|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK|HUF|ZAR|RUB|KRW|TRY|SGD|HKD';
const CURRENCY = `[A-Z]{0,2}\\p{Sc}|${CODES}|kr\\.?|zł|Kč|Ft|Fr\\.|руб\\.?|円|元`;
const DECORATED = new RegExp(
  `^(?<before>[-+(]?)\\s*(?<prefix>${CURRENCY})?\\s*(?<sign>[-+(]?)` +
    `(?<digits>[.,]?\\d(?:[\\d.,'’\\s]*\\d)?)(?<exponent>[eE][-+]?\\d{1,3})?` +
    `(?<after>\\)?)\\s*(?<suffix>%|${CURRENCY})?(?<end>[-)]?)$`,
  'u',
);
const DIGITS = { '.': digitsPattern('.', ','), ',': digitsPattern(',', '.') };
const LONGEST_NUMBER = 48;

/** Groups of three, or of two and then three as in India. */
function digitsPattern(decimal: string, group: string): RegExp {
  const grouped = `[1-9]\\d{0,2}(?:[${group}'’\\s]\\d{3})+|[1-9]\\d?(?:[${group}]\\d\\d)+[${group}]\\d{3}`;
  return new RegExp(`^(?:${grouped}|0|[1-9]\\d*)?(?:[${decimal}]\\d+)?$`);
}

/** Digits that would not survive as a number: leading zeros, too many of them, or a telephone's plus. */
export function isIdentifier(text: string): boolean {
  return /^(?:0\d+|\d{16,}|\+\d{9,})$/.test(text);
}

export function parseNumber(text: string): TypedNumber | undefined {
  if (PLAIN.test(text)) return { '.': Number(text), ',': Number(text), currency: '' };
  if (PLAIN_DECIMAL.test(text)) return { '.': Number(text), ',': undefined, currency: '' };
  if (text.length > LONGEST_NUMBER || NO_NUMBER.test(text) || isIdentifier(text)) return undefined;
  const parts = DECORATED.exec(text.normalize('NFKC').replace('−', '-'))?.groups;
  if (!parts) return undefined;
  const { before = '', prefix, sign = '', digits = '', exponent = '', after = '', suffix, end = '' } = parts;
  const signs = before + sign + after + end;
  // `12E3` is more often a code than a number.
  if (!['', '+', '-', '()'].includes(signs) || /^\d+[eE]\d/.test(digits + exponent)) return undefined;

  const power = Number(exponent.slice(1)) - (suffix === '%' ? 2 : 0);
  const read = (mark: DecimalMark) => {
    if (!DIGITS[mark].test(digits)) return undefined;
    const [whole = '', fraction = ''] = digits.split(mark);
    const value = Number(`${whole.replace(/\D/g, '')}.${fraction}0e${power}`);
    if (!Number.isFinite(value) || (!exponent && value > Number.MAX_SAFE_INTEGER)) return undefined;
    return signs === '-' || signs === '()' ? -value : value;
  };
  const number = {
    '.': read('.'),
    ',': read(','),
    currency: prefix ?? (suffix === '%' ? '' : (suffix ?? '')),
  };
  return (number['.'] ?? number[',']) === undefined ? undefined : number;
}
