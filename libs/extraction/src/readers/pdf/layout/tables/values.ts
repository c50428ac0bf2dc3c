import type { Span } from '../geometry.ts';
import { splitPhrase } from '../phrases.ts';
import { isNumeric } from '../prose.ts';

const PLACEHOLDER = /^(?:[-–—−*†‡#.…]+|n\/?a|n\.a\.|\(?[xX]\)?)$/i;
/** `2019`, `2007–08`, `FY2019` or `2019 (1)`. */
const YEAR = /^(?:FY ?)?(?:19|20)\d\d(?:[-–/](?:\d\d){1,2})?(?: ?\(\w\)|[*¹²³a-z])?$/;
const WHOLE_FIGURE = /^(?:\d\d[./-]\d\d[./-](?:19|20)\d\d|\d{4}-\d\d-\d\d|[-\p{Sc}]{0,2}\d[\d.,]*[.,]\d\d)$/u;
const CURRENCY_SIGN = /^[A-Z]{0,2}\p{Sc}$/u;
const TRAILING_SIGN = /[\d)%—–] [$£]$/;
const ENDS_IN_SIGN = /\p{Sc}$|^[%)]+$/u;
const CLOSING_SIGN = /^(?:%|\)|\)%|%\))$/;

/** Whether a phrase is a figure, or a sign that stands for a missing one. Years are not, since they head columns. */
export function isValue(span: Span): boolean {
  return (isNumeric(span) && !isYear(span)) || PLACEHOLDER.test(span.text);
}

/** Whether two lines are one date or amount that was too wide for its column, such as `01/05/20` and `24`. */
export function isBrokenFigure(lines: string): boolean {
  const [, upper = '', lower = ''] = /^(\S+)\n(\d{1,3})$/.exec(lines) ?? [];
  return WHOLE_FIGURE.test(upper + lower) && !WHOLE_FIGURE.test(upper);
}

export function isYear({ text }: Span): boolean {
  return YEAR.test(text);
}

/** Whether a line has a figure after its first phrase, as a row of data does. */
export function hasValues(line: Span[]): boolean {
  return line.some((span, index) => index > 0 && isValue(span));
}

/** Accounts print `$` at the far left of a column, and `%` or `)` past its right. This joins them to their figure. */
export function joinSigns<Line extends Span[]>(line: Line): Line {
  if (line.length < 2 || !line.some(({ text }) => ENDS_IN_SIGN.test(text))) return line;
  // In a tight table, the sign of one column is closer to the figure before it. Then the last figure has none.
  const isSignFirst = !TRAILING_SIGN.test(line.at(-1)?.text ?? '');
  const parts = line.flatMap((span) =>
    isSignFirst && TRAILING_SIGN.test(span.text)
      ? splitPhrase(span, (_, after) => after === span.words?.at(-1), false)
      : span,
  );
  const joined: Span[] = [];
  for (const span of parts) {
    const last = joined.at(-1);
    // The figure keeps its own place, since that is what lines up with the others in its column.
    if (last && CURRENCY_SIGN.test(last.text) && (isValue(span) || isYear(span)))
      joined[joined.length - 1] = { ...span, text: last.text + span.text, words: undefined };
    else if (last && CLOSING_SIGN.test(span.text) && isValue(last))
      joined[joined.length - 1] = { ...last, text: last.text + span.text, words: undefined };
    else joined.push(span);
  }
  return joined as Line;
}
