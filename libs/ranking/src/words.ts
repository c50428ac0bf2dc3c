/** Scripts that put no spaces between words, or glue endings to them. Each of their characters is indexed alone. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー`;
const LETTER = String.raw`[[\p{L}\p{M}]--[${UNSPACED}]]`;
const NUMBER = String.raw`\d+(?:[.,]\d+)*`;

/** Letters and digits are separate words, so that "FY2018" finds "2018". "R&D" is one word. */
const WORD = new RegExp(String.raw`${LETTER}+(?:&[a-z]\b)?|${NUMBER}|\p{N}+|[${UNSPACED}]\p{M}*`, 'gv');
/** The same for text without letters beyond ASCII, where it is several times as fast. */
const ASCII_WORD = new RegExp(String.raw`[a-z]+(?:&[a-z]\b)?|${NUMBER}`, 'g');
const BEYOND_ASCII_AND_SIGNS = /[^\0-\x7f\u2010-\u2023\u20a0-\u20bf\u2500-\u26ff§©®°£·×]/;
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'v');

/** Accents, the optional vowel signs of Hebrew and Arabic, and characters that only steer line breaks. */
const IGNORED = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]|[\u00ad\u0640\u200b\u2060]/g;
/** Letters that Unicode does not split into a base letter and an accent. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');
const THOUSANDS_COMMA = /,(?<=\d,)(?=\d{3}(?!\d))/g;
const NO_CENTS = /\.(?<=\d\.)00(?![.,]?\d)/g;

/** The words of a text as the index holds them: without case or accents, and with "1,250.00" as "1250". */
export function wordsOf(text: string): string[] {
  const isPlain = !BEYOND_ASCII_AND_SIGNS.test(text);
  const folded = (isPlain ? text.toLowerCase() : fold(text))
    .replace(THOUSANDS_COMMA, '')
    .replace(NO_CENTS, '');
  return folded.match(isPlain || !BEYOND_ASCII_AND_SIGNS.test(folded) ? ASCII_WORD : WORD) ?? [];
}

function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(IGNORED, '')
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize('NFC');
}

export function isUnspaced(word: string): boolean {
  return STARTS_UNSPACED.test(word);
}

/** Stretches that fold to the same words alone as they do within their text. A Korean syllable may be decomposed. */
const FOLDABLE = new RegExp(
  String.raw`[${UNSPACED}][\p{M}\u1160-\u11ff\uff9e\uff9f]*|(?:${LETTER}|[\p{N}&\u00ad\u200b\u2060]|[.,](?=\d))+`,
  'gv',
);

/** The same words, each with where it stands in the text. This is far slower than `wordsOf`. */
export function locateWords(text: string): { word: string; index: number }[] {
  return [...text.matchAll(FOLDABLE)].flatMap(({ 0: stretch, index }) =>
    wordsOf(stretch).map((word) => ({ word, index })),
  );
}
