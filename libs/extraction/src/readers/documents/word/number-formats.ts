/** The number styles in the order of the codes that doc and RTF files have for them. */
const STYLES = (
  'decimal upperRoman lowerRoman upperLetter lowerLetter ordinal cardinalText ordinalText hex chicago ' +
  'ideographDigital japaneseCounting aiueo iroha decimalFullWidth decimal japaneseLegal ' +
  'japaneseDigitalTenThousand decimalEnclosedCircle decimalFullWidth2 aiueoFullWidth irohaFullWidth ' +
  'decimalZero bullet ganada chosung decimalEnclosedFullstop decimalEnclosedParen ' +
  'decimalEnclosedCircleChinese ideographEnclosedCircle ideographTraditional ideographZodiac decimal ' +
  'taiwaneseCounting ideographLegalTraditional taiwaneseCountingThousand taiwaneseDigital chineseCounting ' +
  'chineseLegalSimplified chineseCountingThousand decimal koreanDigital koreanCounting decimal ' +
  'koreanDigital2 hebrew1 arabicAlpha hebrew2 arabicAbjad hindiVowels hindiConsonants hindiNumbers decimal ' +
  'thaiLetters thaiNumbers decimal decimal numberInDash russianLower russianUpper'
).split(' ');
const NO_NUMBER = 255;

export function styleOfCode(code: number): string {
  return code === NO_NUMBER ? 'none' : (STYLES[code] ?? 'decimal');
}

/** In these files, the characters 0 to 8 of a label stand for the numbers of the nine levels. */
export function patternOfCodes(label: string): string {
  return Array.from(label, (character) =>
    character < '\t' ? `%${character.charCodeAt(0) + 1}` : character,
  ).join('');
}
