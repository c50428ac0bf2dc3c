const BREAK = /(?<=\p{L})[-\u00ad\u2010]\n(\p{Ll}\p{L}*)(\S*)(?: +|\n)?/gu;
/** How far back from a hyphen the start of its word is looked for. */
const LONGEST_WORD = 40;
/** A page with this many broken words was hyphenated by its typesetter. */
const MANY_BREAKS = 3;
const COMPOUND_HEAD = /^(?:self|well|half|best|one|two|three|four|five)$/;

/** Mends words broken over two lines. How the document has spelt them so far tells whether the hyphen stays. */
export class HyphenMender {
  readonly #words = new Set<string>();
  /** Pages are split into words only when a broken word asks for them. */
  readonly #unsplit: string[] = [];
  #isHyphenated = false;

  /** Takes in a page's text, with its breaks still in it. */
  learn(text: string): void {
    this.#unsplit.push(text);
  }

  mend(text: string): string {
    const mended = text.replace(BREAK, (broken, tail: string, rest: string, at: number) => {
      const head = /[\p{L}-]+$/u.exec(text.slice(Math.max(0, at - LONGEST_WORD), at))?.[0] ?? '';
      const hyphen = !broken.startsWith('\u00ad') && this.#isCompound(head, tail) ? '-' : '';
      return `${hyphen}${tail}${rest}${/\s$/.test(broken) ? '\n' : ''}`;
    });
    return mended.replace(/\u00ad(?=\p{L})/gu, '-');
  }

  #isCompound(head: string, tail: string): boolean {
    if (this.#knows(head + tail)) return false;
    if (this.#knows(`${head}-${tail}`) || /\p{Lu}$/u.test(head)) return true;
    const lastPart = head.slice(head.lastIndexOf('-') + 1).toLowerCase();
    // A typesetter breaks a compound at its hyphens only.
    if (head.includes('-') && (this.#knows(lastPart) || this.#knows(tail))) return true;
    if (COMPOUND_HEAD.test(lastPart) && tail.length > 3) return true;
    if (this.#isHyphenated)
      return head.length > 2 && tail.length > 3 && this.#knows(head) && this.#knows(tail);
    return (head.length > 3 && this.#knows(head)) || (tail.length > 3 && this.#knows(tail));
  }

  #knows(word: string): boolean {
    for (const text of this.#unsplit.splice(0)) {
      // The tails of broken words are no words.
      const parts = text.toLowerCase().split(/[-\u00ad\u2010]\n\S+/);
      this.#isHyphenated ||= parts.length > MANY_BREAKS;
      for (const known of parts.join('- ').split(/[\s.,;:()"“”]+/)) this.#words.add(known);
    }
    return this.#words.has(word.toLowerCase());
  }
}
