const BROKEN_WORD = /(?<=\p{L})[-\u00ad\u2010]\n(\p{Ll}\p{L}*)(\S*)[ \n]?/gu;
const LONGEST_WORD = 40;

/** Gives a function that mends words broken over two lines. `pageText` shows how the page spells them elsewhere. */
export function hyphenMender(pageText: () => string): (text: string) => string {
  let words: Set<string> | undefined;
  const isKnown = (word: string) =>
    (words ??= new Set(
      pageText()
        .toLowerCase()
        .split(/[\s.,;:()"“”]+/),
    )).has(word.toLowerCase());

  function isCompound(head: string, tail: string): boolean {
    if (isKnown(head + tail)) return false;
    if (head.includes('-') && isKnown(head.slice(head.lastIndexOf('-') + 1))) return true;

    if (isKnown(`${head}-${tail}`) || /\p{Lu}$/u.test(head)) return true;
    return head.length > 3 && tail.length > 3 && isKnown(head) && isKnown(tail);
  }

  return (text) =>
    text
      .replace(BROKEN_WORD, (broken, tail: string, rest: string, at: number) => {
        const head = /[\p{L}-]+$/u.exec(text.slice(Math.max(0, at - LONGEST_WORD), at))?.[0] ?? '';
        const hyphen = !broken.startsWith('\u00ad') && isCompound(head, tail) ? '-' : '';
        return `${hyphen}${tail}${rest}${/\s$/.test(broken) ? '\n' : ''}`;
      })
      .replace(/\u00ad(?=\p{L})/gu, '-');
}
