import type { Word } from './geometry.ts';

/** Bounds the work on a page of very many large letters. */
const MOST_CAPS = 20;
/** An initial that spans two lines is at least this many times the size of the text. */
const MIN_CAP_SIZE = 1.8;
/** The height of a capital in ems. The first line beside an initial is no higher than its top. */
const CAP_HEIGHT = 0.7;

/** Joins each large initial to the first of the lines that are set beside it. */
export function joinDropCaps(words: Word[]): Word[] {
  const isLargerThan = (cap: Word, word?: Word) => word !== undefined && cap.size > MIN_CAP_SIZE * word.size;
  const caps = words.filter(
    (word, index) =>
      word.text.length === 1 &&
      (isLargerThan(word, words[index + 1]) || isLargerThan(word, words[index - 1])) &&
      /\p{Lu}/u.test(word.text),
  );
  const joined = caps.slice(0, MOST_CAPS).filter((cap) => {
    const [first] = words
      .filter((word) => isLargerThan(cap, word) && startsBeside(cap, word))
      .sort((a, b) => a.baseline - b.baseline || a.left - b.left);
    if (first) Object.assign(first, { text: cap.text + first.text, left: cap.left });
    return first;
  });
  return joined.length === 0 ? words : words.filter((word) => !joined.includes(word));
}

function startsBeside(cap: Word, word: Word): boolean {
  const rise = cap.baseline - word.baseline;
  return Math.abs(word.left - cap.right) < word.size && rise > word.size / 2 && rise < CAP_HEIGHT * cap.size;
}
