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
