const RIGHT_TO_LEFT = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff]/;
const LETTER = /\p{L}/u;

export function isRightToLeft(code: number): boolean {
  return (
    (code >= 0x590 && code <= 0x8ff) ||
    (code >= 0xfb1d && code <= 0xfdff) ||
    (code >= 0xfe70 && code <= 0xfefc)
  );
}

export function hasRightToLeft(text: string): boolean {
  return RIGHT_TO_LEFT.test(text);
}

export function isMostlyRightToLeft(text: string): boolean {
  if (!hasRightToLeft(text)) return false;
  const letters = text.match(/\p{L}/gu) ?? [];
  return letters.filter(hasRightToLeft).length > MIN_RIGHT_TO_LEFT_SHARE * letters.length;
}

/**
 * Adds a letter to a right-to-left ligature. PDFium gives the letters last first, unless the font has one code for
 * the whole shape. It does not tell which, but the usual such shapes can be read in one way only.
 */
export function extendLigature(letters: string, next: string): string {
  if (/[\p{M}\p{Cf}]/u.test(next) || /^ل[اأإآ]$/.test(letters + next)) return letters + next;
  return next + letters === 'هللا' ? 'الله' : next + letters;
}

/** Latin words with what lies between them, or a number with its separators and signs. */
const LEFT_TO_RIGHT_RUN = /L(?:[^R]*[LN])?[%$]?|\$?N(?:[.N]*N)?[%$]?/g;
const RIGHT_TO_LEFT_RUN = /R(?:[^L]*R)?/g;
/** Text with this share of such letters reads from the right. Its words are shorter than Latin ones. */
const MIN_RIGHT_TO_LEFT_SHARE = 0.4;

/** Puts a line's glyphs, given from left to right, in the order in which they are read. */
export function toReadingOrder(glyphs: string[], pageIsRightToLeft: boolean): string {
  const line = glyphs.join('');
  const letters = glyphs.map(classOf).filter((kind) => kind === 'L' || kind === 'R');
  const hasLatinEnds = letters[0] === 'L' && letters.at(-1) === 'L';
  if (isMostlyRightToLeft(line) || (pageIsRightToLeft && !hasLatinEnds))
    return faceBrackets(reverseKeepingRuns(glyphs));
  return replaceRuns(glyphs, RIGHT_TO_LEFT_RUN, (run) => faceBrackets(reverseKeepingRuns(run))).join('');
}

function reverseKeepingRuns(glyphs: string[]): string {
  return replaceRuns(glyphs, LEFT_TO_RIGHT_RUN, (run) => run.join(''))
    .reverse()
    .join('');
}

function replaceRuns(glyphs: string[], pattern: RegExp, replace: (run: string[]) => string): string[] {
  const parts: string[][] = [];
  let done = 0;
  for (const { index, 0: run } of glyphs.map(classOf).join('').matchAll(pattern)) {
    parts.push(glyphs.slice(done, index), [replace(glyphs.slice(index, index + run.length))]);
    done = index + run.length;
  }
  return [...parts.flat(), ...glyphs.slice(done)];
}

function classOf(glyph: string): string {
  if (/\p{Nd}/u.test(glyph)) return 'N';
  if (/[.,:/٫٬-]/.test(glyph)) return '.';
  if (/[%٪°]/.test(glyph)) return '%';
  if (/[#\p{Sc}]/u.test(glyph)) return '$';
  if (hasRightToLeft(glyph)) return 'R';
  return LETTER.test(glyph) ? 'L' : ' ';
}

/** Files differ in whether a bracket is named by its shape or by its meaning, so its place has to tell. */
function faceBrackets(text: string): string {
  return text
    .replace(/[()]([^()]*)[()]/g, (pair, inner: string) => (inner === inner.trim() ? `(${inner})` : pair))
    .replace(/(?<=^|\s)[)\]](?=[\p{L}\p{N}])/gu, (bracket) => (bracket === ')' ? '(' : '['))
    .replace(/(?<=[\p{L}\p{N}])[([](?=$|[\s.,،:])/gu, (bracket) => (bracket === '(' ? ')' : ']'));
}
