import { codePoint } from 'dingbat-to-unicode';

const SYMBOL_FONT = /^(symbol|webdings|wingdings( [23])?)(?: ?mt| regular)?$/i;

/** Programs store a symbol font's codes either as they are, or moved to the private range at F000. */
const SYMBOL_CODE = /[!-\xff\uf020-\uf0ff]/g;

/** Unicode has a rare character for the exact shape of these signs. Models and search know the common one. */
const COMMON_FORMS = new Map(
  Object.entries({
    '✓': '🗸',
    '✗': '🗶🗴',
    '☑': '🗹',
    '☒': '🗷🗵⮽',
    '☐': '🞎🞏🞐❑❒□◻',
    '→': '🡪🡺',
    '←': '🡨🡸',
    '↑': '🡩🡹',
    '↓': '🡫🡻',
  }).flatMap(([common, rare]) => Array.from(rare, (sign) => [sign, common] as const)),
);

export function isSymbolFont(font: string | undefined): font is string {
  return font !== undefined && SYMBOL_FONT.test(font);
}

/** What a font draws for a text. In Symbol, `m` is `μ`. An ordinary font leaves the text as it is. */
export function drawnText(text: string, font: string | undefined): string {
  const typeface = font && SYMBOL_FONT.exec(font)?.[1];
  if (!typeface) return text;
  return text.replace(SYMBOL_CODE, (code) => {
    const sign = codePoint(typeface, code.charCodeAt(0) & 0xff)?.string ?? code;
    return COMMON_FORMS.get(sign) ?? sign;
  });
}

/** A list's bullet as Markdown. A tick, a cross or a box is kept, because it says something about the item. */
export function bullet(character = '', font?: string): string {
  const sign = drawnText(character, font);
  return /^[✓✔✗✘☐☑☒]$/.test(sign) ? `- ${sign}` : '-';
}

export function checkBox(isChecked: boolean): string {
  return isChecked ? '☒ ' : '☐ ';
}
