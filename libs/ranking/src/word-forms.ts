import { stem } from 'porter2';

/** A word that only starts alike may be an inflection in any language, or may be another word. */
const RELATED_WEIGHT = 0.4;
const SHORTEST_RELATED = 5;
const LONGEST_ENDING = 3;

export interface WordForms {
  /** All forms of the word start with this. Null if it has no other forms, as a number has none. */
  prefix: string | null;
  /** How far another word counts as this one: 1 for the same English stem, 0 for an unrelated word. */
  weightOf: (other: string) => number;
}

export function formsOf(word: string): WordForms {
  if (word.length < 3 || !/^\p{L}/u.test(word))
    return { prefix: null, weightOf: (other) => Number(other === word) };
  const root = stem(word);
  const stemLength = sharedLength(word, root.replace(/(?<=...)[ei]$/, ''));
  // The stemmer knows only English. Other languages, too, mostly inflect a word's last few letters.
  const relatedLength = Math.max(SHORTEST_RELATED, word.length - LONGEST_ENDING);
  const leastShared = /^[a-z]/.test(word) ? relatedLength : Math.max(4, word.length - LONGEST_ENDING);
  return {
    prefix: word.slice(0, Math.max(2, Math.min(stemLength, leastShared))),
    weightOf(other) {
      if (other === word || stem(other) === root) return 1;
      const shared = sharedLength(word, other);
      const isRelated =
        shared >= leastShared && (shared === word.length || other.length - shared <= LONGEST_ENDING);
      return isRelated ? RELATED_WEIGHT : 0;
    },
  };
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
