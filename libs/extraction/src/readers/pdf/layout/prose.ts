import { share, type Span } from './geometry.ts';

const MIN_COLUMN_EM = 9;

/** Whether a line starts in the middle of a sentence, as far as its script can show. */
export function startsMidSentence({ text }: Span): boolean {
  return /^[\p{Ll}\p{Lo}]/u.test(text);
}

/** Whether a line is long enough to fill a column of text. */
export function isWide({ left, right, size }: Span): boolean {
  return right - left > MIN_COLUMN_EM * size;
}

export function isNumeric({ text }: Span): boolean {
  return /\d/.test(text) && !/\p{L}{4}/u.test(text) && (text.match(/\p{L}/gu)?.length ?? 0) < text.length / 2;
}

/** Whether lines, from the top down, are running text: they fill their column, and go on in the next. */
export function isProse(lines: Span[]): boolean {
  if (lines.length < 3) return false;
  const widths = lines.map(({ left, right }) => right - left).sort((a, b) => a - b);
  const fullWidth = 0.8 * (widths[Math.floor(0.8 * widths.length)] ?? 0);
  const runsOn = (line: Span, index: number) => {
    const next = lines[index + 1];
    if (!next || line.right - line.left < fullWidth || !isWide(line)) return false;
    return (
      next.baseline - line.baseline < 2.5 * line.size && startsMidSentence(next) && hasSeveralWords(line)
    );
  };
  return share(lines, runsOn) >= 0.35;
}

function hasSeveralWords({ text }: Span): boolean {
  return / \S+ |[\u0e00-\u0e7f\u3040-\u9fff]{4}/.test(text);
}
