import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import yauzl, { type Entry } from 'yauzl';
import { guessEncoding } from '../../detection/guess-encoding.ts';

const NAME_IS_UTF8 = 0x800;
const UNICODE_PATH_FIELD = 0x7075;
/** The detector has seen enough long before this. */
const MOST_NAMES_SAMPLED = 500;

/** Windows writes names in its DOS code page. The detector knows those of Asia and Russia, but not the Western one. */
const WESTERN_DOS = 'cp850';
/** Read in the Western DOS code page, another encoding gives signs, or capitals inside words, or rows of accents. */
const NOT_WESTERN = /[^\0-\x7f\p{L}°§´]|[a-z][À-Þ]|[À-Þ][À-ÿ]{2}|[^\0-\x7f]{4}/u;

/** Decodes the entries' names. Those that are not Unicode share one legacy encoding, which is guessed. */
export function decodeNames(entries: Entry[]): { names: string[]; guessedEncoding: string | null } {
  const unicode = entries.map(unicodeName);
  const legacy = entries.filter((_, index) => unicode[index] === null).slice(0, MOST_NAMES_SAMPLED);
  const sample = Buffer.concat(legacy.flatMap(({ fileNameRaw }) => [fileNameRaw, Buffer.from('\n')]));
  const isWestern = !NOT_WESTERN.test(iconv.decode(sample, WESTERN_DOS));
  const encoding = isWestern ? WESTERN_DOS : guessEncoding(sample).toLowerCase();
  return {
    names: entries.map(({ fileNameRaw }, index) => unicode[index] ?? iconv.decode(fileNameRaw, encoding)),
    guessedEncoding: legacy.length > 0 ? encoding : null,
  };
}

function unicodeName({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string | null {
  // macOS and Linux write UTF-8 without saying so.
  const isUnicode =
    (generalPurposeBitFlag & NAME_IS_UTF8) !== 0 ||
    isUtf8(fileNameRaw) ||
    extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);
  return isUnicode ? yauzl.getFileNameLowLevel(NAME_IS_UTF8, fileNameRaw, extraFields, false) : null;
}
