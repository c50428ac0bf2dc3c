export type DecimalMark = '.' | ',';
export type Side = 'CR' | 'DR';

/** A number as someone typed it, read with each decimal mark that makes sense of it. */
export interface TypedNumber {
  '.': number | undefined;
  ',': number | undefined;
  currency: string;
  /** Set where a statement marks the amount as a credit or a debit. */
  side?: Side | undefined;
}

const PLAIN = /^-?(?:0|[1-9]\d{0,14})$/;
/** With exactly three places, the point could be a thousands mark. */
const PLAIN_DECIMAL = /^-?(?:0\.\d+|[1-9]\d{0,14}\.(?:\d\d?|\d{4,}))$/;
/** Words, references such as `INV-12`, and dates, which most of the other cells are. */
const NO_NUMBER = /^(?:[A-Za-z]{4}|[A-Z]+-\d+$|\d+[-/]\d|[^\d０-９]*$)/;
const CODES =
  'USD|EUR|GBP|CHF|JPY|CNY|RMB|CAD|AUD|NZD|INR|BRL|MXN|SEK|NOK|DKK|ISK|PLN|CZK|HUF|RON|BGN|UAH|ZAR|RUB|KRW|TRY|SGD|' +
  'HKD|TWD|THB|MYR|IDR|PHP|VND|PKR|LKR|BDT|AED|SAR|QAR|ILS|EGP|NGN|KES|ARS|CLP|COP';
const LOCAL_FORMS =
  '[Rr][Ss]\\.?|Rp\\.?|RM|R|[Kk]r\\.?|zł|Kč|Ft|S?Fr\\.?|lei|лв\\.?|грн\\.?|руб\\.?|TL|KSh|S/\\.?|[Ee]uros?|円|元|원';
const CURRENCY = `[A-Z]{0,2}\\p{Sc}|${CODES}|${LOCAL_FORMS}`;
const ONLY_CURRENCY = new RegExp(`^[kKT]?(?:${CURRENCY})(?: ?(?:k|m|bn))?$`, 'u');
/** Ways to write one currency, which a column may mix. */
const SAME_CURRENCY = new Map(
  [
    ['₹', 'INR', 'RS', '₨'],
    ['$', 'USD', 'US$'],
    ['€', 'EUR', 'EURO', 'EUROS'],
    ['£', 'GBP'],
    ['CHF', 'FR', 'SFR'],
    ['¥', 'JPY', '円'],
    ['R$', 'BRL'],
    ['PLN', 'ZŁ'],
    ['CZK', 'KČ'],
    ['₽', 'RUB', 'РУБ'],
    ['₺', 'TRY', 'TL'],
    ['₩', 'KRW', '원'],
    ['ZAR', 'R'],
  ].flatMap((forms) => forms.map((form) => [form, forms[0]])),
);
/** `80.–` and `500/-` are whole amounts. Their dash is no minus. */
const NO_CENTS = /(?<=\d)(?:[.,][-–—]{1,2}|\s?\/[-=])(?=\s*[^\d\s]*$)/;
/** Before a whole number, as in `CR 1042`, the letters are more often part of a code. */
const SIDE = /(?<![a-z])\(?([CD])r\.?\)?$|^([CD])r\.? ?(?=.*\d[.,]\d\d$)/i;
/** Letters that touch a whole number make a code, as in `R12` and `RM101`. */
const LETTERED_CODE = /^(?:R|RM|RS|TL|Ft|Fr)\d+$/;
const DECORATED = new RegExp(
  `^(?<before>[-+(]?)\\s*(?<prefix>${CURRENCY})?\\s*(?<sign>[-+(]?)\\s*` +
    `(?<digits>[.,]?\\d(?:[\\d.,'’\\s]*\\d)?)(?<exponent>[eE][-+]?\\d{1,3})?` +
    `(?<after>\\)?)\\s*(?<suffix>%|${CURRENCY})?(?<end>[-)]?)$`,
  'u',
);
const DIGITS = { '.': digitsPattern('.', ','), ',': digitsPattern(',', '.') };
/** Japanese accounts put a triangle before a negative amount. Before a percentage it often means a rise. */
const MINUS = /[−–]|^[▲△](?=[\d,]+円$)/;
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

export function isCurrency(text: string): boolean {
  return ONLY_CURRENCY.test(text);
}

/** The side that a number as it is shown, such as `80.50 Cr`, is marked with. */
export function sideOf(text: string): Side | undefined {
  const match = SIDE.exec(text);
  return match ? (/c/i.test(match[1] ?? match[2] ?? '') ? 'CR' : 'DR') : undefined;
}

export function parseNumber(text: string): TypedNumber | undefined {
  if (PLAIN.test(text)) return { '.': Number(text), ',': Number(text), currency: '' };
  if (PLAIN_DECIMAL.test(text)) return { '.': Number(text), ',': undefined, currency: '' };
  if (text.length > LONGEST_NUMBER || NO_NUMBER.test(text) || isIdentifier(text)) return undefined;
  const side = sideOf(text);
  const bare = (side ? text.replace(SIDE, '').trim() : text).normalize('NFKC').replace(NO_CENTS, '');
  const parts = DECORATED.exec(bare.replace(MINUS, '-'))?.groups;
  if (!parts || LETTERED_CODE.test(bare)) return undefined;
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
  const written = (prefix ?? (suffix === '%' ? '' : (suffix ?? ''))).replace(/\.$/, '').toUpperCase();
  const number = { '.': read('.'), ',': read(','), currency: SAME_CURRENCY.get(written) ?? written, side };
  return (number['.'] ?? number[',']) === undefined ? undefined : number;
}
