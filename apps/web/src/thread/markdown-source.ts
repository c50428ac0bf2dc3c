const CODE = /(?<fence>`{3,}|~{3,})[^]*?(?:\k<fence>|$)|(?<ticks>`+)[^\n]*?\k<ticks>/;
/** The address of a citation, which may hold one level of brackets. */
const CITATION = /\]\((?<citation>attache:(?:[^()\n]|\([^()\n]*\))*)\)/;
const LINK_ADDRESS = /\]\([^)\s]*\)|https?:\/\/\S+/;
const DOUBLE_DOLLARS = /\$\$(?<doubled>[^$]+?)\$\$/;
const BRACKETS = /\\\[(?<block>[^]{1,2000}?)\\\]|\\\((?<inline>[^\n]{1,500}?)\\\)/;
/** Pandoc's rule: no space inside either sign, and no digit after the second. So "$5 or $10" stays money. */
const SINGLE_DOLLARS = /(?<![\\\w])\$(?<single>[^\s$](?:[^$\n]*?[^\s$\\])?)\$(?!\w)/;
const PIECES = new RegExp(
  [CODE, CITATION, LINK_ADDRESS, DOUBLE_DOLLARS, BRACKETS, SINGLE_DOLLARS]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const SIGN_OF_LATEX = /[\\^_={}]/;

/**
 * Rewrites what models write into what the parser reads. A formula in any of LaTeX's delimiters gets double dollars,
 * and a citation whose quote holds spaces stays a link. Code is left alone.
 */
export function toParsableMarkdown(text: string): string {
  return text.replace(PIECES, (piece: string, ...rest: unknown[]) => {
    const { citation, block, inline, single } = rest.at(-1) as Partial<Record<string, string>>;
    if (citation) return `](${citation.trim().replace(/[\s|<>]/g, encodeURIComponent)})`;
    if (inline) return `$$${inline}$$`;
    // Without a sign of LaTeX, these are escaped brackets, as in "\[1\]".
    if (block && (SIGN_OF_LATEX.test(block) || /^\s/.test(block))) return `$$${block}$$`;
    // In "5$/10$" or "$5-$" the signs are money.
    if (single && (SIGN_OF_LATEX.test(single) || /^[a-z]/i.test(single))) return `$$${single}$$`;
    return piece;
  });
}

/** For the clipboard. A citation's address means nothing outside this page, so only its label stays. */
export const withoutCitationAddresses = (text: string): string =>
  text.replace(new RegExp(CITATION, 'g'), ']');
