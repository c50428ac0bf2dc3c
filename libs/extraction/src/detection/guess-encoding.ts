/** The detector's name for an encoding, and the browsers' name for it. */
type Labels = Record<string, string>;

const windows = (...pages: number[]): Labels =>
  Object.fromEntries(pages.map((page) => [`cp${page}`, `windows-${page}`]));

/** In these, a byte above ASCII often stands alone: an accent, or half of a character. */
const LATIN_AND_EAST_ASIAN: Labels = {
  ...windows(1250, 1252, 1254, 1257, 1258),
  'iso8859-2': 'iso-8859-2',
  'mac-roman': 'macintosh',
  cp932: 'shift_jis',
  euc_jis_2004: 'euc-jp',
  gb18030: 'gb18030',
  big5hkscs: 'big5',
  cp949: 'euc-kr',
};

/** In these, whole words are made of such bytes. */
const OTHER_ALPHABETS: Labels = {
  ...windows(1251, 1253, 1255, 1256, 874),
  cp866: 'ibm866',
  'koi8-r': 'koi8-r',
  'koi8-u': 'koi8-u',
  'iso8859-5': 'iso-8859-5',
  'iso8859-7': 'iso-8859-7',
};

const WIDE: Labels = { 'utf-16-le': 'utf-16le', 'utf-16-be': 'utf-16be' };

/** A lone `£` or `ñ` fits many encodings about equally, and this one is by far the most common. */
const COMMONEST = { label: 'windows-1252', headStart: 0.01 };

/** With this many bytes in words, real text scores above 0.3 and noise below 0.04. */
const CERTAINTY = { wordBytes: 100, leastConfidence: 0.06 };

/** Null when no encoding makes language of the sample, whose bytes come one to a character. */
export async function guessLegacyEncoding(sample: string): Promise<string | null> {
  const runs = sample.match(/[\x80-\xff]+/g) ?? [];
  const wordBytes = runs.filter((run) => run.length > 1).join('').length;
  const isInWords = wordBytes > runs.join('').length / 2;
  // The line break keeps the detector from taking the first letters for a magic number.
  const best = await bestGuess(`\n${sample}`, { ...LATIN_AND_EAST_ASIAN, ...(isInWords && OTHER_ALPHABETS) });
  if (!best) return null;
  const isNoise = isInWords && wordBytes >= CERTAINTY.wordBytes && best.score < CERTAINTY.leastConfidence;
  return isNoise ? null : best.label;
}

export async function guessUtf16(head: string): Promise<string | undefined> {
  return (await bestGuess(head, WIDE))?.label;
}

async function bestGuess(bytes: string, labels: Labels) {
  // Its models take a tenth of a second to load, and most uploads never need them.
  const { chardet } = await import('jschardet');
  const options = { includeEncodings: Object.keys(labels), compatNames: false, ignoreThreshold: true };
  const guesses = chardet
    .detectAll(Buffer.from(bytes, 'latin1'), options)
    .flatMap(({ encoding, confidence }) => {
      const label = labels[encoding ?? ''];
      return label
        ? { label, score: confidence + (label === COMMONEST.label ? COMMONEST.headStart : 0) }
        : [];
    });
  return guesses.sort((a, b) => b.score - a.score)[0];
}
