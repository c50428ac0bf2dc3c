// Word processors often record the key that was typed in a symbol font, and not the sign that it drew.
import { drawnText } from '../documents/markdown/symbol-fonts.ts';
import type { Pdfium } from './pdfium.ts';
import { readFontName } from './text-page.ts';

/** OpenSymbol is what LibreOffice draws in place of both Symbol and Wingdings. */
const SYMBOL_FONT = /^(?:[A-Z]{6}\+)?(Symbol|OpenSymbol|Wingdings ?[23]?)(?:MT|-Regular)?(?:[,-].*)?$/;
/** Symbol draws none of these characters, so they can only be keys. The last is the private range, but for bullets. */
const KEY_IN_SYMBOL = /[A-Za-z£³¹¸û-þ\uf021-\uf0a6\uf0a8-\uf0b6\uf0b8-\uf0ff]/;
/** The ticks, arrows and bullets that people use in Wingdings. Symbol has only rare signs there. */
const WINGDINGS_KEYS = /[\x9f¨Øàèû-þ]/;
/** In ems. Symbol's small letters are narrower than this, and the shapes of Wingdings under the same keys wider. */
const WIDEST_GREEK_LETTER = 0.73;
/** The other signs of Wingdings serve as bullets, and are told apart from words by their private codes. */
const MEANINGFUL_SIGN = /[✓✗☑☒☐→←↑↓]/;

/** Gives a function that tells which symbol font the glyph at `index`, of a text object, is set in, if any. */
export function symbolFontFinder(pdfium: Pdfium, text: number) {
  const names = new Map<number, string | undefined>();
  return (object: number, index: number): string | undefined => {
    const font = pdfium.c.FPDFTextObj_GetFont(object);
    if (!names.has(font)) names.set(font, SYMBOL_FONT.exec(readFontName(pdfium, text, index))?.[1]);
    return names.get(font);
  };
}

/** The character that a symbol font shows for a code. `width` is the glyph's, in ems. */
export function drawnCode(font: string, code: number, width: number): number {
  const recorded = String.fromCharCode(code);
  const key = String.fromCharCode(code & 0xff);
  const isShape = WINGDINGS_KEYS.test(key) || (/[a-z]/.test(key) && width > WIDEST_GREEK_LETTER);
  if (font.startsWith('Wingdings') || (font === 'OpenSymbol' && isShape)) {
    const sign = drawnText(recorded, font === 'OpenSymbol' ? 'Wingdings' : font.replace(/ ?(\d)/, ' $1'));
    return MEANINGFUL_SIGN.test(sign) ? sign.charCodeAt(0) : code;
  }
  return KEY_IN_SYMBOL.test(recorded) ? (drawnText(recorded, 'Symbol').codePointAt(0) ?? code) : code;
}
