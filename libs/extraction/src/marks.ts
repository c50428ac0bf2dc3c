// How the text shows what a reader of the page would see or miss. Every format uses the same marks.

/** Stands where text is painted over, clipped away or invisible. */
export const HIDDEN_TEXT_MARK = '[Hidden text left out]';

/** `struck('60 ')` is `~~60~~ `. Spaces stay outside the marks, as Markdown needs. */
export function struck(text: string): string {
  const words = text.trim();
  return words ? text.replace(words, () => `~~${words}~~`) : text;
}

/** `[Picture 2] (Sales by region)`. Pictures count from 1 through the whole file. */
export function pictureMark(picture: number, alternativeText = ''): string {
  const description = alternativeText.replace(/\s+/g, ' ').trim();
  return description ? `[Picture ${picture}] (${description})` : `[Picture ${picture}]`;
}

/** Follows an amount that a merged cell repeats, so that neither the model nor a query adds it up twice. */
export const MERGED_MARK = ' [merged]';

/** Digits with their signs and separators, and at most a short currency or unit on either side. */
const AMOUNT = /^[^\d\s]{0,4} ?\d[\d.,'’\s]*[^\d\s]{0,4}$/u;
const YEAR = /^(?:19|20)\d\d$/;

/** What a cell that is merged downwards shows in each row after its first: `North`, or `$400 [merged]`. */
export function mergedRepeat(text: string): string {
  return AMOUNT.test(text) && !YEAR.test(text) ? text + MERGED_MARK : text;
}
