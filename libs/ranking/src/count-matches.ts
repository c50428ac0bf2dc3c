import type { IndexPart } from './build-index.ts';
import type { Query, Term } from './query.ts';
import { formsOf } from './word-forms.ts';
import { FIELD, occurrence, readWordIndex, type WordIndex } from './word-index.ts';

/** Two words are near each other with up to this many steps between them, as in "change in the control". */
const NEAR_WORDS = 5;
const INITIALS_WEIGHT = 0.6;
/** About two sentences. */
const FOCUS_WORDS = 50;

/** A number for each passage of an index part. */
type Counts = Float32Array;

/** How often the pieces of a query occur in each passage of one index part. */
export interface PartCounts {
  part: IndexPart;
  terms: { body: Counts; title: Counts; labels: Counts }[];
  pairs: Counts[];
  /** The passages that have each of the query's captions, and each of its phrases. */
  captions: number[][];
  phrases: number[][];
  /** The position of the word around which most of the query's terms stand. */
  focus: Counts;
}

/** Counts for parts that share one word index. */
export function countMatches(words: Uint8Array, parts: readonly IndexPart[], query: Query): PartCounts[] {
  const size = parts.reduce((most, { first, passages }) => Math.max(most, first + passages.length), 0);
  const all = countInIndex(words, size, query);
  return parts.map((part) => {
    const end = part.first + part.passages.length;
    const own = (counts: Counts) => counts.subarray(part.first, end);
    const ownOf = (passages: number[]) =>
      passages.filter((at) => at >= part.first && at < end).map((at) => at - part.first);
    return {
      part,
      terms: all.terms.map(({ body, title, labels }) => ({
        body: own(body),
        title: own(title),
        labels: own(labels),
      })),
      pairs: all.pairs.map(own),
      captions: all.captions.map(ownOf),
      phrases: all.phrases.map(ownOf),
      focus: own(all.focus),
    };
  });
}

function countInIndex(words: Uint8Array, passages: number, query: Query): Omit<PartCounts, 'part'> {
  const zeros = () => new Float32Array(passages);
  return readWordIndex(words, (index) => {
    const found = query.terms.map((term) => findTerm(index, term));
    const inBody = found.map((forms) =>
      Float64Array.from(
        forms.flatMap(({ places }) => places.filter((place) => occurrence.field(place) === FIELD.body)),
      ).sort(),
    );
    return {
      terms: found.map((forms) => {
        const counts = { body: zeros(), title: zeros(), labels: zeros() };
        const byField = [counts.body, counts.title, counts.labels];
        for (const { places, weight, isInitials } of forms) {
          for (const place of places) {
            add(byField[occurrence.field(place)], occurrence.passage(place), weight);
            if (isInitials) add(counts.body, occurrence.passage(place), weight);
          }
        }
        return counts;
      }),
      pairs: query.pairs.map(([a, b]) => countNear(inBody[a] ?? [], inBody[b] ?? [], zeros())),
      captions: query.captions.map((key) => index.occurrencesOf(key).map(occurrence.passage)),
      phrases: query.phrases.map((words) => (words.length > 0 ? index.passagesWithPhrase(words) : [])),
      focus: densestPlaces(inBody, zeros()),
    };
  });
}

function add(counts: Counts | undefined, passage: number, amount: number): void {
  if (counts) counts[passage] = (counts[passage] ?? 0) + amount;
}

function findTerm(
  index: WordIndex,
  term: Term,
): { places: number[]; weight: number; isInitials?: boolean }[] {
  const [first = '', ...following] = term.words;
  if (following.length > 0) {
    const places = following.reduce((starts, word, at) => {
      const next = new Set(index.occurrencesOf(word));
      return starts.filter((start) => next.has(start + at + 1));
    }, index.occurrencesOf(first));
    return [{ places, weight: 1 }];
  }
  const { prefix, weightOf } = formsOf(first);
  const forms = (prefix === null ? [first] : index.wordsStartingWith(prefix))
    .filter((word) => weightOf(word) > 0)
    .map((word) => ({ places: index.occurrencesOf(word), weight: weightOf(word) }));
  if (!term.initials) return forms;
  return [
    ...forms,
    { places: index.occurrencesOf(term.initials), weight: INITIALS_WEIGHT, isInitials: true },
  ];
}

/** Both lists rise, and places in different passages are far apart. */
function countNear(firsts: Iterable<number>, seconds: ArrayLike<number>, counts: Counts): Counts {
  let at = 0;
  for (const first of firsts) {
    while ((seconds[at] ?? Infinity) < first - NEAR_WORDS) at++;
    if ((seconds[at] ?? Infinity) <= first + NEAR_WORDS) add(counts, occurrence.passage(first), 1);
  }
  return counts;
}

/** A rare term draws the focus more than a frequent one does. */
function densestPlaces(terms: Float64Array[], focus: Counts): Counts {
  const windows = new Map<number, number>();
  for (const places of terms) {
    const weight = 1 / Math.log2(1 + places.length);
    let last = -1;
    for (const place of places) {
      const window = place - (occurrence.position(place) % FOCUS_WORDS);
      if (window !== last) windows.set(window, (windows.get(window) ?? 0) + weight);
      last = window;
    }
  }
  const best = new Float32Array(focus.length);
  for (const [window, weight] of windows) {
    const passage = occurrence.passage(window);
    if (weight <= (best[passage] ?? 0)) continue;
    best[passage] = weight;
    focus[passage] = occurrence.position(window) + FOCUS_WORDS / 2;
  }
  return focus;
}
