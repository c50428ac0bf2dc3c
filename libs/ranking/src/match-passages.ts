import { setImmediate } from 'node:timers/promises';
import type { IndexedPassage, IndexPart } from './build-index.ts';
import { countMatches, type PartCounts } from './count-matches.ts';
import { withAbbreviations, type Query } from './query.ts';

/** BM25's two constants. Both are below the usual, as a table names its subject once and is still the answer. */
const SATURATION = 0.8;
const LENGTH_EFFECT = 0.65;
/** What a term adds in a title, in a label and near the next term, where 1 is a text full of it. */
const WEIGHTS = { title: 0.15, labels: 0.25, pair: 0.55, phrase: 1 };
/** A caption that more passages have is a date or a running header. */
const MOST_PASSAGES_PER_CAPTION = 4;
/** Other requests get their turn after this long. */
const MOST_BUSY_MS = 10;

export interface Match {
  passage: IndexedPassage;
  /** How well its words match. 0 if it has none of the query's. */
  score: number;
  /** Whether it has a term that most passages lack. */
  isDistinct: boolean;
  /** Whether it has a figure, table or section that the query names. */
  isNamed: boolean;
  /** The indexes of the query's phrases that it has. */
  phrases: number[];
  /** About how many characters into the passage the match is best. */
  focus: number;
}

/** Counts a query's words in the files' indexes, with pauses for other work. */
export async function countInFiles(files: readonly (readonly IndexPart[])[], asked: Query) {
  const query = withAbbreviations(
    asked,
    files.flat().flatMap(({ abbreviations }) => abbreviations),
  );
  const counted = new Map<IndexPart, PartCounts>();
  let busySince = performance.now();
  for (const [words, parts] of Map.groupBy(files.flat(), (part) => part.words)) {
    for (const counts of countMatches(await words(), parts, query)) counted.set(counts.part, counts);
    if (performance.now() - busySince < MOST_BUSY_MS) continue;
    await setImmediate();
    busySince = performance.now();
  }
  return { query, counts: files.map((parts) => parts.flatMap((part) => counted.get(part) ?? [])) };
}

/** Scores every passage by BM25 over its words, title, labels and word pairs. Rarity is judged among `among`. */
export function scorerFor(query: Query, among: readonly PartCounts[]): (counts: PartCounts) => Match[] {
  const total = (of: (counts: PartCounts) => number) => among.reduce((sum, counts) => sum + of(counts), 0);
  const passages = total(({ part }) => part.passages.length);
  const meanWords =
    total(({ part }) => part.passages.reduce((sum, { words }) => sum + words, 0)) / passages || 1;
  const rarity = (having: number) => Math.log(1 + (passages - having + 0.5) / (having + 0.5));

  const having = query.terms.map((_, term) => total(({ terms }) => passagesHaving(terms[term]?.body)));
  const termWeights = query.terms.map(({ weight }, term) => weight * rarity(having[term] ?? 0));
  const titleWeights = query.terms.map(
    ({ weight }, term) => weight * rarity(total(({ terms }) => passagesHaving(terms[term]?.title))),
  );
  const pairWeights = query.pairs.map((_, pair) => rarity(total(({ pairs }) => passagesHaving(pairs[pair]))));
  const phraseWeights = query.phrases.map((_, at) =>
    rarity(total(({ phrases }) => phrases[at]?.length ?? 0)),
  );

  return ({ part, terms, pairs, captions, phrases, focus }) => {
    const named = new Set(captions.filter(({ length }) => length <= MOST_PASSAGES_PER_CAPTION).flat());
    const matches = part.passages.map((passage, at): Match => {
      const damping = SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * passage.words) / meanWords);
      const saturated = (count = 0) => count / (count + damping);
      let score = 0;
      let isDistinct = false;
      terms.forEach(({ body, title, labels }, term) => {
        if (!body[at]) return;
        score +=
          (termWeights[term] ?? 0) * (saturated(body[at]) + WEIGHTS.labels * Math.min(1, labels[at] ?? 0));
        score += (titleWeights[term] ?? 0) * WEIGHTS.title * Math.min(1, title[at] ?? 0);
        isDistinct ||= (having[term] ?? 0) <= Math.max(1, passages * 0.8);
      });
      if (score > 0)
        pairs.forEach(
          (near, pair) => (score += (pairWeights[pair] ?? 0) * WEIGHTS.pair * saturated(near[at])),
        );
      const share = Math.min(1, (focus[at] ?? 0) / (passage.words || 1));
      return {
        passage,
        score,
        isDistinct,
        isNamed: named.has(at),
        phrases: [],
        focus: Math.floor(share * passage.chars),
      };
    });
    for (const [phrase, found] of phrases.entries()) {
      for (const match of found.flatMap((at) => matches[at] ?? [])) {
        match.phrases.push(phrase);
        match.score += WEIGHTS.phrase * (phraseWeights[phrase] ?? 0);
      }
    }
    return matches;
  };
}

function passagesHaving(counts: Float32Array | undefined): number {
  let having = 0;
  for (const count of counts ?? []) if (count > 0) having++;
  return having;
}
