import pLimit from 'p-limit';
import type { IndexPart } from './build-index.ts';

/** Ranking this many passages takes several megabytes, for as long as it runs. */
const MANY_PASSAGES = 5000;
/** They share one thread, so more at once would finish no sooner. */
const largeRankings = pLimit(2);

/** Runs a ranking at once if it is small. Large ones take turns, which bounds the memory that they need together. */
export function inTurnIfLarge<Result>(
  parts: readonly IndexPart[],
  rank: () => Promise<Result>,
): Promise<Result> {
  const passages = parts.reduce((sum, part) => sum + part.passages.length, 0);
  return passages > MANY_PASSAGES ? largeRankings(rank) : rank();
}
