import type { Span } from '#excerpt';
import type { IndexPart } from './build-index.ts';
import { inTurnIfLarge } from './large-work.ts';
import { countInFiles, scorerFor } from './match-passages.ts';
import { parseSearch } from './query.ts';
import { formsOf } from './word-forms.ts';
import { locateWords } from './words.ts';

/** How many words are taken together in looking for the best place of a passage. */
const WINDOW_WORDS = 25;

interface SearchHit extends Span {
  /** The index of its file among those that were searched. */
  file: number;
  /** Whether it has the whole search word for word. */
  isExact: boolean;
}

/**
 * The passages that match a search, best first. Those that have it word for word come before all others,
 * and each has all that the search puts in double quotes. `hasAllWords` is false if one of its words is in no passage.
 */
export function searchPassages(files: readonly (readonly IndexPart[])[], text: string) {
  return inTurnIfLarge(files.flat(), () => search(files, text));
}

async function search(
  files: readonly (readonly IndexPart[])[],
  text: string,
): Promise<{ hits: SearchHit[]; hasAllWords: boolean }> {
  const { query, counts } = await countInFiles(files, parseSearch(text));
  const score = scorerFor(query, counts.flat());
  const quoted = query.phrases.length - 1;
  const isPhrase = (query.phrases[0]?.length ?? 0) > 1;
  const hits = counts
    .flatMap((parts, file) =>
      parts
        .flatMap(score)
        .filter((match) => match.score > 0 && match.phrases.filter((at) => at > 0).length === quoted)
        .map((match) => {
          const tier = isPhrase && match.phrases.includes(0) ? 1 + Number(match.isNamed) : 0;
          return { file, match, tier };
        }),
    )
    .sort((a, b) => b.tier - a.tier || b.match.score - a.match.score)
    .map(({ file, match: { passage, phrases } }) => ({
      file,
      page: passage.page,
      skip: passage.skip,
      chars: passage.chars,
      isExact: phrases.includes(0),
    }));
  const isSomewhere = (term: number) => counts.flat().some(({ terms }) => terms[term]?.body.some(Boolean));
  return { hits, hasAllWords: query.terms.every((_, term) => isSomewhere(term)) };
}

/** Makes a function that says at which character of a passage a search matches best. */
export function matchLocator(search: string): (passage: string) => number {
  const { terms, phrases } = parseSearch(search);
  const forms = terms.map(({ words: [first = '', ...following] }) => ({ ...formsOf(first), following }));
  return (passage) => {
    const words = locateWords(passage);
    const standsAt = (phrase: string[], at: number) =>
      phrase.every((word, step) => words[at + step]?.word === word);
    for (const phrase of phrases) {
      const exact = words.find((_, at) => standsAt(phrase, at));
      if (exact) return exact.index;
    }
    const found = words.flatMap(({ word, index }, at) => {
      const term = forms.findIndex(
        ({ prefix, weightOf, following }) =>
          word.startsWith(prefix ?? '') && weightOf(word) > 0 && standsAt(following, at + 1),
      );
      return term < 0 ? [] : { term, at, index };
    });
    // More different terms win, and then terms that stand closer together.
    const worth = found.map(({ at: start }, first) => {
      const near = found.slice(first, first + WINDOW_WORDS).filter(({ at }) => at < start + WINDOW_WORDS);
      const firstOfEach = new Map(near.toReversed().map(({ term, at }) => [term, at]));
      return firstOfEach.size * WINDOW_WORDS - (Math.max(...firstOfEach.values()) - start);
    });
    return found[worth.indexOf(Math.max(...worth))]?.index ?? 0;
  };
}
