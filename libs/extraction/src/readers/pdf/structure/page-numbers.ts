import type { Span } from '../layout/geometry.ts';

/** How many of a page's first and last lines may hold its number. */
const EDGE_LINES = 2;
const LONGEST_RUNNING_HEAD = 120;
/** A number counts when this many other pages, no further than `NEIGHBOURHOOD` away, count in step with it. */
export const MIN_AGREEING = 2;
const NEIGHBOURHOOD = 3;

const NUMERAL = String.raw`(?<label>(?<prefix>[A-Z]{1,2}-)?(?<value>\d{1,4}|[ivxl]{1,7}))`;
const PAGE_WORD = String.raw`(?:page|pg?\.|seite|p[aá]gina|pag\.|sida|side|strona|стр\.|第)`;
/** A number on its own, after the word for "page", or set off from a running head by a bar or a dot. */
const PATTERNS = [
  String.raw`^[-–—\[( ]*${NUMERAL}(?: ?(?:/|of) ?\d+)?[-–—\]). ]*$`,
  String.raw`(?:^|\s)${PAGE_WORD} ?${NUMERAL}(?![\w.,-])`,
  String.raw`[|•·–—] ?${NUMERAL}$`,
  String.raw`^${NUMERAL} ?[|•·–—]`,
].map((pattern) => new RegExp(pattern, 'iu'));
const ROMAN_DIGITS: Record<string, number> = { i: 1, v: 5, x: 10, l: 50 };

/** Something in a page's head or foot that may be its number. */
export interface NumberCandidate {
  label: string;
  value: number;
  /** Numbers of one series have the same prefix and kind of numeral, at the same end of the page. */
  series: string;
}

/** Those of the foot come first, since a head may also number slides or chapters. */
export function numberCandidates(lines: Span[]): NumberCandidate[] {
  const baselines = [...new Set(lines.map(({ baseline }) => Math.round(baseline)))].sort((a, b) => a - b);
  const ends = { foot: baselines.slice(-EDGE_LINES), head: baselines.slice(0, EDGE_LINES) };
  return Object.entries(ends).flatMap(([end, edge]) =>
    lines
      .filter(
        ({ baseline, text }) => text.length <= LONGEST_RUNNING_HEAD && edge.includes(Math.round(baseline)),
      )
      .flatMap(({ text }) => {
        const {
          label,
          prefix = '',
          value,
        } = PATTERNS.map((pattern) => pattern.exec(text)).find(Boolean)?.groups ?? {};
        if (!label || !value) return [];
        const isArabic = /\d/.test(value);
        return [
          {
            label,
            value: isArabic ? Number(value) : romanValue(value),
            series: `${end} ${prefix} ${isArabic}`,
          },
        ];
      }),
  );
}

/** The number printed on a page, or '' if its neighbours bear out none of its candidates. */
export function printedNumber(page: number, candidatesByPage: Map<number, NumberCandidate[]>): string {
  const agreeing = ({ value, series }: NumberCandidate) => {
    let pages = 0;
    for (let step = -NEIGHBOURHOOD; step <= NEIGHBOURHOOD; step++) {
      const others = step === 0 ? [] : (candidatesByPage.get(page + step) ?? []);
      if (others.some((other) => other.series === series && other.value === value + step)) pages++;
    }
    return pages;
  };
  return candidatesByPage.get(page)?.find((candidate) => agreeing(candidate) >= MIN_AGREEING)?.label ?? '';
}

function romanValue(numeral: string): number {
  const digits = Array.from(numeral.toLowerCase(), (letter) => ROMAN_DIGITS[letter] ?? 0);
  return digits.reduce((sum, digit, index) => sum + (digit < (digits[index + 1] ?? 0) ? -digit : digit), 0);
}
