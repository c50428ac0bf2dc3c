/** A stretch of a text, from `start` up to but not including `end`. */
export interface TextRange {
  start: number;
  end: number;
}

/** Spaces, dashes, invisible characters, and the Markdown of emphasis and tables. */
const IGNORED = /[\s\p{Pd}\p{Cf}−~*|]/u;
const DIGIT = /\p{Nd}/u;
const STRUCK = /~~[^~\n]+~~/g;
const MINUS_SIGN = /(?<![\p{L}\p{N}%)-])[-−–](?=\p{Sc}?\.?\p{Nd})/uy;

/** A letter of a script that puts spaces between its words. In the others, a quote may start anywhere. */
const LETTER = String.raw`[[\p{L}\p{M}]--[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]]`;
const INSIDE_WORD_OR_FIGURE = new RegExp(
  [
    String.raw`(?<=[${LETTER}\p{Nd}])(?=[${LETTER}\p{Nd}])`,
    // "refundable" is no quote of "non-refundable", nor "can" of "can't".
    String.raw`(?<=${LETTER}[\-‐‑\xad]\n?)(?=${LETTER})`,
    String.raw`(?<=${LETTER})(?=[\-‐‑\xad]\n?${LETTER}|['’]t\b)`,
    String.raw`(?<=\p{Nd})(?=[.,'’\xa0\u202f]\p{Nd})`,
    String.raw`(?<=\p{Nd}[.,'’\xa0\u202f]|(?:^|\s)\.)(?=\p{Nd})`,
  ].join('|'),
  'vy',
);

/**
 * Where `quote` first stands in `text`, at or after `from`. Spacing, case, hyphens, ligatures and the style of
 * quotation marks may differ, and struck words may be skipped. Words and figures must be whole and unchanged:
 * "50,000" is not found in "150,000", nor "15" in "1.5" or "-15".
 */
export function findQuote(text: string, quote: string, from = 0): TextRange | null {
  const wanted = fold(quote).folded;
  if (!wanted) return null;
  const found = search(text, wanted, from);
  if (found || !text.includes('~~')) return found;
  // Tildes are ignored, and keep every other character at its offset.
  const withoutStruck = text.replace(STRUCK, (words) => '~'.repeat(words.length));
  return search(withoutStruck, wanted, from);
}

function search(text: string, wanted: string, from: number): TextRange | null {
  const { folded, offsets } = fold(text);
  for (let at = folded.indexOf(wanted); at >= 0; at = folded.indexOf(wanted, at + 1)) {
    const start = offsets[at] ?? 0;
    const last = offsets[at + wanted.length - 1] ?? 0;
    const end = last + String.fromCodePoint(text.codePointAt(last) ?? 0).length;
    const splitsCharacter = offsets[at - 1] === start || offsets[at + wanted.length] === last;
    const dropsSign = folded[at - 1] === '-';
    if (start < from || splitsCharacter || dropsSign) continue;
    if (!matchesAt(INSIDE_WORD_OR_FIGURE, text, start) && !matchesAt(INSIDE_WORD_OR_FIGURE, text, end))
      return { start, end };
  }
  return null;
}

/** The text without all that may differ, and for each of its characters the offset that it came from. */
function fold(text: string): { folded: string; offsets: number[] } {
  const known = new Map<string, string>();
  const offsets: number[] = [];
  let folded = '';
  let [offset, last, isAfterGap] = [0, '', false];
  for (const character of text) {
    let plain = known.get(character);
    if (plain === undefined) known.set(character, (plain = plainForm(character)));
    if (!plain && character !== ' ' && matchesAt(MINUS_SIGN, text, offset)) plain = '-';
    if (plain) {
      // A gap between digits parts two figures, so it stays. It counts as part of neither.
      if (isAfterGap && DIGIT.test(last) && DIGIT.test(plain)) {
        folded += ' ';
        offsets.push(offset - 1);
      }
      folded += last = plain;
      while (offsets.length < folded.length) offsets.push(offset);
    }
    isAfterGap = !plain;
    offset += character.length;
  }
  return { folded, offsets };
}

function plainForm(character: string): string {
  if (IGNORED.test(character)) return '';
  if (/['‘’‚‛"“”„«»]/.test(character)) return "'";
  // As plain digits, an exponent or a fraction would change the figure before it.
  if (/\p{No}/u.test(character)) return character;
  return character.normalize('NFKD').toUpperCase().toLowerCase();
}

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}
