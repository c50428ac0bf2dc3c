import { shiftDigits } from '../shift-digits.ts';

export type Attributes = Partial<Record<string, string>>;

const tags = (names: string) => new Set(names.split(' '));
const UNSEEN = tags('script style template noscript svg iframe datalist annotation rp rt xml');
export const BLOCKS = tags(
  'address article aside body caption center dd details dialog div dl dt fieldset figcaption figure footer ' +
    'form header hr legend main nav p section summary title',
);
export const SPACED = tags('button label option select textarea');
const SPANS = new Map<string, (text: string) => string>([
  ['b', (text) => `**${text}**`],
  ['strong', (text) => `**${text}**`],
  ['i', (text) => `*${text}*`],
  ['em', (text) => `*${text}*`],
  ['s', (text) => `~~${text}~~`],
  ['del', (text) => `~~${text}~~`],
  ['code', (text) => `\`${text}\``],
  ['sup', (text) => shiftDigits(text, 'super')],
  ['sub', (text) => shiftDigits(text, 'sub')],
]);

export function isUnseen(name: string, { hidden, style = '' }: Attributes): boolean {
  if (UNSEEN.has(name)) return true;
  // A page often hides its whole body until a script has run.
  if (name === 'html' || name === 'body') return false;
  return (hidden !== undefined && hidden !== 'until-found') || /display\s*:\s*none/i.test(style);
}

export function standInText(name: string, { alt, type = 'text', value, checked }: Attributes): string {
  if (name === 'img') return alt ? ` ${alt} ` : '';
  if (type === 'checkbox' || type === 'radio') return checked === undefined ? '☐ ' : '☒ ';
  return value && type !== 'hidden' && type !== 'password' ? ` ${value} ` : '';
}

/** How to mark the text inside an inline element, if at all. */
export function spanRewriter(name: string, { href }: Attributes) {
  return name === 'a' ? linkTo(href) : SPANS.get(name);
}

/** A relative address leads nowhere once the page has left its site. */
function linkTo(href = '') {
  if (!/^(https?:\/\/|mailto:)\S+$/i.test(href)) return undefined;
  return (text: string) => (text === href ? text : `[${text}](${href})`);
}

export function wholeNumber(attribute: string | undefined): number {
  return attribute && /^\d{1,9}$/.test(attribute) ? Number(attribute) : 1;
}
