const MEANINGLESS = /[\ufffd\p{Co}\p{Cn}]/gu;
/** What Cyrillic, Greek or Hebrew letters become when a font calls them Latin. */
const MISCODED = /[À-ÿ]/g;
/** What a font gives when it numbers its glyphs from the start of ASCII. */
const EARLY_ASCII = /[!"#$%&'*+]/g;
const SAMPLE_CHARS = 600;

// Each limit is a share of the sample. No language, and no table of figures, goes past one.
const MAX_MEANINGLESS = 0.4;
const MAX_MISCODED = { share: 0.6, inAtLeastChars: 20 };
const MAX_EARLY_ASCII = { share: 0.3, ofAtLeastKinds: 7 };
/** With a larger share of unmapped glyphs, a text must look like Latin words to be believed. */
const MAX_UNMAPPED = 0.5;
const LATIN_WORDS = { lettersAndDigits: 0.5, vowelsAmongLetters: 0.25 };

/** Whether a text came from fonts that do not say, or say wrongly, which letters their glyphs are. */
export function isRubbish(text: string, unmappedShare: number): boolean {
  const start = Math.max(0, (text.length - SAMPLE_CHARS) / 2);
  const sample = text.slice(start, start + SAMPLE_CHARS).replace(/[\s._-]+/g, '');
  const shareOf = (pattern: RegExp) => (sample.match(pattern)?.length ?? 0) / (sample.length || 1);

  if (shareOf(MEANINGLESS) > MAX_MEANINGLESS) return true;
  if (sample.length >= MAX_MISCODED.inAtLeastChars && shareOf(MISCODED) > MAX_MISCODED.share) return true;
  const earlyKinds = new Set(sample.match(EARLY_ASCII)).size;
  if (shareOf(EARLY_ASCII) > MAX_EARLY_ASCII.share && earlyKinds >= MAX_EARLY_ASCII.ofAtLeastKinds)
    return true;
  if (unmappedShare < MAX_UNMAPPED) return false;
  // PDFium gives an unmapped glyph's number as its character. In old TeX fonts that is the right letter.
  const vowelsAmongLetters = shareOf(/[aeiou]/gi) / shareOf(/[a-z]/gi);
  return !(
    shareOf(/[a-z\d]/gi) > LATIN_WORDS.lettersAndDigits && vowelsAmongLetters > LATIN_WORDS.vowelsAmongLetters
  );
}
