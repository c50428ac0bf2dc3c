const MAX_CHARS = 200;

/** Makes a title, label or name from a file safe to store and to show on one line. */
export function oneLine(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, MAX_CHARS)
    .toWellFormed();
}
