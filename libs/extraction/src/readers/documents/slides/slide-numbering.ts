import { spellNumber } from '../markdown/number-styles.ts';

export interface AutoNumber {
  /** A number style and its punctuation, such as `alphaLcParenR` for `a)`. */
  scheme: string;
  start: number;
}

const SCHEME = /^(.*?)(ParenBoth|ParenR|Period|Plain|Minus|(?:Db|WdBlack|WdWhite)Plain)$/;
const PATTERNS = new Map([
  ['ParenBoth', '(%)'],
  ['ParenR', '%)'],
  ['Period', '%.'],
  ['Minus', '%-'],
]);

/** Counts the numbered paragraphs of one shape. Any other paragraph at the same depth or above ends a count. */
export class SlideNumbering {
  readonly #counts: ((AutoNumber & { number: number }) | undefined)[] = [];

  /** Is called for each paragraph that has text, and gives the label of one that is numbered. */
  next(depth: number, numbering: AutoNumber | undefined): string | undefined {
    const [previous] = this.#counts.splice(depth);
    if (!numbering) return undefined;
    const { scheme, start } = numbering;
    const number = previous?.scheme === scheme && previous.start === start ? previous.number + 1 : start;
    this.#counts[depth] = { scheme, start, number };
    const [, style = '', punctuation = ''] = SCHEME.exec(scheme) ?? [];
    return (PATTERNS.get(punctuation) ?? '%').replace('%', spellNumber(number, style));
  }
}
