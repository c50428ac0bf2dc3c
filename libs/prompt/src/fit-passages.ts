import { fitExcerpt, type Excerpt, type LoadedPassage, type Span } from '#excerpt';
import { merged, narrowed, piecesOf, type Piece } from './stretches.ts';
import type { ChosenSpan } from './types.ts';

/** So many of the best passages are cut to size if they do not fit. Any other goes whole or not at all. */
const MOST_NARROWED = 3;
/** Less than this is too little to understand a match by. */
const LEAST_NARROWED_CHARS = 200;
/** Generous for the fence and the gap notes that one more passage brings. */
const PASSAGE_LABEL_CHARS = 200;

export type Candidate = LoadedPassage & { focus: number };

/** The spans, best first, that may get into a budget, and so have to be loaded. */
export function worthLoading<Item extends { span: Span }>(items: readonly Item[], budget: number): Item[] {
  let left = budget;
  return items.filter(({ span }, rank) => {
    if (span.chars > left) return rank < MOST_NARROWED && budget > LEAST_NARROWED_CHARS;
    left -= span.chars;
    return true;
  });
}

export function withFocus(passage: LoadedPassage | undefined, { focus }: ChosenSpan): Candidate[] {
  return passage?.text ? [{ ...passage, focus }] : [];
}

/** Takes candidates, best first, for as long as `charsLeft` with them is not below 0. */
export function takeWhatFits<Item extends Candidate>(
  candidates: readonly Item[],
  charsLeft: (taken: Item[]) => number,
): Item[] {
  const taken: Item[] = [];
  for (const [rank, candidate] of candidates.entries()) {
    if (charsLeft([...taken, candidate]) >= 0) taken.push(candidate);
    else if (rank < MOST_NARROWED) {
      const chars = charsLeft(taken) - PASSAGE_LABEL_CHARS;
      if (chars < LEAST_NARROWED_CHARS) continue;
      const shorter = { ...candidate, ...narrowed(candidate, candidate.focus, chars) };
      if (charsLeft([...taken, shorter]) >= 0) taken.push(shorter);
    }
  }
  return taken;
}

/** The passages with the longest opening that still fits, which is at least the one of `leastChars`. */
export function withLongestOpening(
  excerpt: Excerpt,
  passages: readonly Piece[],
  { leastChars, mostChars }: { leastChars: number; mostChars: number },
  fits: (pieces: Piece[]) => boolean,
): Piece[] {
  const withOpening = (chars: number) => merged([...piecesOf(fitExcerpt(excerpt, chars)), ...passages]);
  let [fitting, tooLong] = [leastChars, mostChars + 1];
  while (tooLong - fitting > 1) {
    const middle = Math.floor((fitting + tooLong) / 2);
    if (fits(withOpening(middle))) fitting = middle;
    else tooLong = middle;
  }
  return withOpening(fitting);
}
