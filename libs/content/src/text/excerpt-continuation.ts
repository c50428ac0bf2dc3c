import type { Excerpt, Section } from '#excerpt';
import type { Chunk, WholeExtraction } from '#extraction';

/** A new reader adds marks, but hardly doubles a text. */
const MOST_GROWTH = 2;
const SLACK_CHARS = 10_000;

const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}]+|\p{N}+/gu;

/**
 * Lets today's reader go on from an excerpt that an older reader made. Prompts have shown that excerpt, and offsets
 * into it, so it stays the start of the whole text. Of the new text, only what comes after it is stored.
 */
export async function continueExcerpt(
  excerpt: Excerpt,
  oldPixelPages: number[],
  read: (onChunks: (chunks: Chunk[]) => Promise<void>) => Promise<WholeExtraction>,
  store: (chunks: Chunk[]) => Promise<void>,
): Promise<WholeExtraction> {
  const continuation = new ExcerptContinuation(excerpt);
  // A transcribed page is in the whole text already.
  await store(excerpt.sections.filter(({ page }) => page === null || !oldPixelPages.includes(page)));
  const whole = await read((chunks) => store(continuation.after(chunks)));
  await store(continuation.flush());
  const pixelPages = [
    ...oldPixelPages.filter((page) => continuation.covers(page)),
    ...whole.pixelPages.filter((page) => !continuation.covers(page)),
  ];
  return { ...whole, pixelPages };
}

/** Takes from a new reader's chunks what an old excerpt has already. */
export class ExcerptContinuation {
  readonly #sections: Map<number | null, Section>;
  /** Up to this page, a page that the excerpt lacks had no text. */
  readonly #lastPage: number;
  #waiting: { section: Section; text: string } | undefined;
  readonly #joined = new Set<Section>();

  constructor({ sections }: Excerpt) {
    this.#sections = new Map(sections.map((section) => [section.page, section]));
    this.#lastPage = sections.at(-1)?.page ?? 0;
  }

  covers(page: number): boolean {
    return page <= this.#lastPage;
  }

  /** Gives those parts of the new reader's next chunks that the excerpt does not have. */
  after(chunks: Chunk[]): Chunk[] {
    return chunks.flatMap(({ page: newPage, text }) => {
      const page = this.#sections.has(null) ? null : newPage;
      const before = this.#waiting && this.#waiting.section.page !== page ? this.flush() : [];
      const section = this.#sections.get(page);
      if (section ? this.#joined.has(section) : !this.covers(page ?? 1)) return [...before, { page, text }];
      if (!section || section.complete) return before;
      this.#waiting = { section, text: (this.#waiting?.text ?? '') + text };
      const hasEnough = this.#waiting.text.length > section.text.length * MOST_GROWTH + SLACK_CHARS;
      return hasEnough ? [...before, ...this.flush()] : before;
    });
  }

  /** Call this after the last chunk, for what was held back. */
  flush(): Chunk[] {
    if (!this.#waiting) return [];
    const { section, text } = this.#waiting;
    this.#waiting = undefined;
    this.#joined.add(section);
    const rest = text.slice(endOfOldText(section.text, text));
    return rest ? [{ page: section.page, text: rest }] : [];
  }
}

/** Where in the new text the old text ends. */
function endOfOldText(oldText: string, newText: string): number {
  if (newText.startsWith(oldText)) return oldText.length;
  const oldWords = Array.from(oldText.matchAll(WORD), ([word]) => word);
  const newWords = [...newText.matchAll(WORD)];
  const lastWord =
    newWords[
      wordsInCommon(
        oldWords,
        newWords.map(([word]) => word),
      ) - 1
    ];
  if (!lastWord) return 0;
  const end = lastWord.index + lastWord[0].length;
  // The old text has the signs that follow its last word, or all of that line if it ends with a line.
  const rest = oldText.endsWith('\n') ? /^[^\n]*\n*/ : /^[^\p{L}\p{N}\s]*/u;
  return end + (rest.exec(newText.slice(end))?.[0].length ?? 0);
}

/**
 * The length of that start of the new words which differs least from the old ones. This is Myers's diff, stopped as
 * soon as the old words are used up. A diff library would go on to the end, and match them anywhere.
 */
function wordsInCommon(oldWords: string[], newWords: string[]): number {
  // For each `lead` of old words over new ones, how many old words can be passed with this many edits.
  const passed = new Map<number, number>();
  for (let edits = 0; ; edits++) {
    for (let lead = -edits; lead <= edits; lead += 2) {
      let at = Math.max(passed.get(lead + 1) ?? 0, (passed.get(lead - 1) ?? -1) + 1);
      while (at < oldWords.length && oldWords[at] === newWords[at - lead]) at++;
      if (at >= oldWords.length) return Math.min(at - lead, newWords.length);
      passed.set(lead, at);
    }
  }
}
