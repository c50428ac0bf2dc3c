/** A page or photo costs between 250 and 2,500 tokens, depending on the model. */
export const PICTURE_TOKENS = 1200;

// What each kind of character costs, fitted to err on the high side of OpenAI's o200k tokenizer.
const WORD_START = 0.75;
const LATIN_LETTER = 0.1;
/** A capital inside a word is a sign of an identifier, a code or base64, which split into small tokens. */
const INNER_CAPITAL = 0.6;
const REPEATED_SIGN = 0.15;
const SIGN_AFTER_SIGN = 0.5;
/** Accented Latin letters split their word. */
const ACCENTED_LETTER = 1;
/** Greek, Cyrillic, Hebrew, Arabic, the scripts of India, and Thai. */
const OTHER_LETTER = 0.5;
/** Chinese, Japanese, Korean, symbols, and each half of an emoji. */
const WIDE_CHARACTER = 1;

const SPACE = 0x20;
const isDigit = (code: number) => code >= 0x30 && code <= 0x39;
const isCapital = (code: number) => code >= 0x41 && code <= 0x5a;
const isLetter = (code: number) => isCapital(code) || (code >= 0x61 && code <= 0x7a);

/**
 * Estimates a text's tokens in one pass, without a tokenizer. Figures and CJK cost three to four times as much as
 * English of the same length. Most hosted models take three digits as a token, and most open ones only one.
 */
export function estimateTokens(text: string, digitsPerToken = 3): number {
  let tokens = 0;
  let digits = 0;
  let previous = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (isDigit(code)) {
      // A word takes the space before it along, but a number does not.
      if (previous === SPACE) tokens++;
      if (digits++ % digitsPerToken === 0) tokens++;
    } else {
      digits = 0;
      tokens += costOf(code, previous);
    }
    previous = code;
  }
  return Math.ceil(tokens);
}

function costOf(code: number, previous: number): number {
  if (isLetter(code)) {
    if (!isLetter(previous)) return isDigit(previous) ? 1 : WORD_START;
    return isCapital(code) ? INNER_CAPITAL : LATIN_LETTER;
  }
  if (code >= 0x0e80) return WIDE_CHARACTER;
  if (code >= 0x0370) return OTHER_LETTER;
  if (code >= 0x80) return ACCENTED_LETTER;
  if (code === previous) return REPEATED_SIGN;
  if (code === SPACE) return 0;
  return previous === SPACE || isLetter(previous) || isDigit(previous) ? 1 : SIGN_AFTER_SIGN;
}
