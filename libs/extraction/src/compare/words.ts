import type { TextPage } from '../whole-text/split-pages.ts';

/** Scripts without spaces are compared letter by letter. */
const UNSPACED =
  '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]';
const LETTERS = `[[\\p{L}\\p{N}\\p{M}]--${UNSPACED}]+`;
/** The mark of struck text, a word or number with the punctuation inside it, or any other single character. */
const WORD = new RegExp(`~~|${LETTERS}(?:(?:['’\\-]|(?<=\\d)[.,](?=\\d))${LETTERS})*|\\S\\p{M}*`, 'gv');
/** Bullets differ from format to format. In a symbol font they are private-use characters. */
const BULLET = /^[•◦▪■●○‣·➢►\ue000-\uf8ff]$/u;
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g;

export interface Location {
  page: number | null;
  /** In the file's whole text. Marks before it on its line may put it a little early. */
  offset: number;
}

/** Gives the same number to the same word in both files, so that comparing two words costs nothing. */
export class Vocabulary {
  readonly #ids = new Map<string, number>();
  readonly #idsOfSpellings = new Map<string, number>();

  idOf(spelling: string): number {
    let id = this.#idsOfSpellings.get(spelling);
    if (id === undefined) {
      const word = spelling
        .normalize('NFC')
        .replace(/[‘’]/g, "'")
        .replace(/[“”]/g, '"')
        .replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize('NFKC'));
      id = this.#ids.get(word) ?? this.#ids.size;
      this.#ids.set(word, id);
      this.#idsOfSpellings.set(spelling, id);
    }
    return id;
  }
}

/** A file's text as a list of words and signs. */
export class Words {
  readonly ids: number[] = [];
  readonly #spellings: string[] = [];
  readonly #offsets: number[] = [];
  /** Whether each word follows the one before without a space. */
  readonly #isJoined: boolean[] = [];
  readonly #pageStarts: { page: number | null; index: number }[] = [];

  constructor(pages: TextPage[], vocabulary: Vocabulary) {
    for (const { page, lines } of pages) {
      this.#pageStarts.push({ page, index: this.ids.length });
      for (const { text, offset } of lines) this.#addLine(text.replace(INVISIBLE, ''), offset, vocabulary);
    }
  }

  /** The words from `from` up to but not including `to`, on one line. */
  text(from: number, to: number): string {
    let text = '';
    for (let index = Math.max(from, 0); index < Math.min(to, this.ids.length); index++)
      text += (text && this.isSpacedAt(index) ? ' ' : '') + (this.#spellings[index] ?? '');
    return text.replaceAll('~~ ~~', ' ').replaceAll('~~~~', '');
  }

  isSpacedAt(index: number): boolean {
    return !this.#isJoined[index];
  }

  /** Past the last word, this is where that word is. */
  locationOf(index: number): Location {
    const at = Math.min(index, this.ids.length - 1);
    const page = this.#pageStarts.findLast((start) => start.index <= at)?.page ?? null;
    return { page, offset: this.#offsets[at] ?? 0 };
  }

  #addLine(line: string, offset: number, vocabulary: Vocabulary): void {
    let [isStruck, end] = [false, -1];
    for (const { 0: word, index } of line.matchAll(WORD)) {
      if (word === '~~') {
        isStruck = !isStruck;
        if (index === end) end += word.length;
        continue;
      }
      if (word.length === 1 && BULLET.test(word)) continue;
      // Each struck word carries its own marks, since a PDF closes them at the end of every line.
      const spelling = isStruck ? `~~${word}~~` : word;
      this.ids.push(vocabulary.idOf(spelling));
      this.#spellings.push(spelling);
      this.#offsets.push(offset + index);
      this.#isJoined.push(index === end);
      end = index + word.length;
    }
  }
}
