import pLimit from 'p-limit';
import type { TextView } from './text-view.ts';

export const LONGEST_PHRASE = 500;
/** Each running search holds this much text in memory. */
const WINDOW_CHARS = 400_000;
/** Far more than the longest phrase, so that one on the border of two windows is found in the first. */
const OVERLAP_CHARS = 10_000;
const CONTEXT_CHARS = 100;
/** Searches of longer texts take turns. Side by side, their windows would live long enough to pile up in memory. */
const LONG_TEXT_CHARS = 5_000_000;
const longSearches = pLimit(2);

export interface Hit {
  offset: number;
  page: number | null;
  excerpt: string;
}

/** Ignores case, and lets a line break fall anywhere: scripts without spaces wrap inside what is searched for. */
function patternOf(phrase: string): RegExp {
  const words = phrase.normalize('NFC').trim().split(/\s+/);
  const wrappable = words.map((word) => Array.from(word, (letter) => alike(letter)).join('\\n?'));
  return new RegExp(wrappable.join('\\s+'), 'giu');
}

/** People type straight quotes, and word processors print curly ones. Some systems save "ü" as "u" and two dots. */
function alike(letter: string): string {
  const family = ["'‘’", '"“”'].find((quotes) => quotes.includes(letter));
  if (family) return `[${family}]`;
  const decomposed = letter.normalize('NFD');
  return decomposed === letter
    ? RegExp.escape(letter)
    : `(?:${RegExp.escape(letter)}|${RegExp.escape(decomposed)})`;
}

/** A match with the text around it, on one line. */
export function excerptAround(text: string, start: number, end: number): string {
  const around = text.slice(Math.max(0, start - CONTEXT_CHARS), end + CONTEXT_CHARS);
  return around
    .replace(/\p{Surrogate}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The first `most` places where the phrase stands. */
export function findPhrase(view: TextView, phrase: string, most: number): Promise<Hit[]> {
  return view.length > LONG_TEXT_CHARS
    ? longSearches(goThrough, view, phrase, most)
    : goThrough(view, phrase, most);
}

async function goThrough(view: TextView, phrase: string, most: number): Promise<Hit[]> {
  const pattern = patternOf(phrase);
  const hits: Hit[] = [];
  for (let from = 0; from < view.length;) {
    const base = Math.max(0, from - CONTEXT_CHARS);
    const to = from + WINDOW_CHARS;
    const text = await view.slice(base, to + OVERLAP_CHARS);
    pattern.lastIndex = from - base;
    from = to;
    for (const { index, 0: found } of text.matchAll(pattern)) {
      const offset = base + index;
      if (offset >= to) break;
      const excerpt = excerptAround(text, index, index + found.length);
      if (hits.push({ offset, page: view.pageAt(offset), excerpt }) === most) return hits;
      from = Math.max(to, offset + found.length);
    }
  }
  return hits;
}
