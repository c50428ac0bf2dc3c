import { share, type Span } from './geometry.ts';

/** The narrowest column of a newspaper is about this many ems wide. */
const MIN_COLUMN_EM = 9;
/** A column's width is that of its line at this rank by length, which passes over a few that stick out. */
const FULL_LINE_RANK = 0.8;
/** A line with a ragged end still fills this share of its column. */
const MIN_FULL_LINE = 0.8;
/** Lines of one paragraph are closer than this many ems, even with double spacing. */
const MAX_PROSE_STEP = 2.5;
/** In prose, this share of the lines run on. The rest end a paragraph, or come before a capital. */
const MIN_RUN_ON_SHARE = 0.35;

/** Whether a line starts in the middle of a sentence, as far as its script can show. */
export function startsMidSentence({ text }: Span): boolean {
  return /^[\p{Ll}\p{Lo}]/u.test(text);
}

/** Whether a line is long enough to fill a column of text. */
export function isWide({ left, right, size }: Span): boolean {
  return right - left > MIN_COLUMN_EM * size;
}

export function isNumeric({ text }: Span): boolean {
  if (/^[\d$(][\d.,)%]*\d[)%]?$/.test(text)) return true;
  return /\d/.test(text) && !/\p{L}{4}/u.test(text) && (text.match(/\p{L}/gu)?.length ?? 0) < text.length / 2;
}

/** Whether lines, from the top down, are running text: they fill their column, and go on in the next. */
export function isProse(lines: Span[]): boolean {
  if (lines.length < 3) return false;
  const widths = lines.map(({ left, right }) => right - left).sort((a, b) => a - b);
  const fullWidth = MIN_FULL_LINE * (widths[Math.floor(FULL_LINE_RANK * widths.length)] ?? 0);
  const runsOn = (line: Span, index: number) => {
    const next = lines[index + 1];
    if (!next || line.right - line.left < fullWidth || !isWide(line)) return false;
    return (
      next.baseline - line.baseline < MAX_PROSE_STEP * line.size &&
      startsMidSentence(next) &&
      hasSeveralWords(line)
    );
  };
  return share(lines, runsOn) >= MIN_RUN_ON_SHARE;
}

function hasSeveralWords({ text }: Span): boolean {
  return / \S+ |[\u0e00-\u0e7f\u3040-\u9fff]{4}/.test(text);
}
