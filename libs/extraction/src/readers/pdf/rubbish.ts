const MEANINGLESS = /[\ufffd\p{Co}\p{Cn}]/gu;
/** What Cyrillic, Greek or Hebrew letters become when a font calls them Latin. */
const MISCODED = /[À-ÿ]/g;
/** What a font gives when it numbers its glyphs from the start of ASCII. */
const EARLY_ASCII = /[!"#$%&'*+]/g;
const SAMPLE_CHARS = 600;

/** Whether a text came from fonts that do not say, or say wrongly, which letters their glyphs are. */
export function isRubbish(text: string, unmappedShare: number): boolean {
  const start = Math.max(0, (text.length - SAMPLE_CHARS) / 2);
  const sample = text.slice(start, start + SAMPLE_CHARS).replace(/[\s._-]+/g, '');
  const shareOf = (pattern: RegExp) => (sample.match(pattern)?.length ?? 0) / (sample.length || 1);

  if (shareOf(MEANINGLESS) > 0.4) return true;
  if (sample.length >= 20 && shareOf(MISCODED) > 0.6) return true;
  if (shareOf(EARLY_ASCII) > 0.3 && new Set(sample.match(EARLY_ASCII)).size >= 7) return true;
  if (unmappedShare < 0.5) return false;
  // Glyph numbers stand in for unmapped letters. In old TeX fonts they are the right letters all the same.
  const vowelsAmongLetters = shareOf(/[aeiou]/gi) / shareOf(/[a-z]/gi);
  return !(shareOf(/[a-z\d]/gi) > 0.5 && vowelsAmongLetters > 0.25);
}
