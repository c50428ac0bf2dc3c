import { diffArrays } from 'diff';

/** The diff's work grows with the square of the edits, so it is only ever asked to find this many. */
const MAX_EDITS = 400;
/** A run of this many words that each text has only once is taken to be the same place in both. */
const ANCHOR_WORDS = 4;
/** Stretches that share fewer of their runs of words have nothing to do with each other. */
const MIN_SHARED_RUNS = 0.05;
/** A run that is repeated in the whole text may be unique in a part. Parts are split again at most this often. */
const MAX_DEPTH = 4;
/** Text that repeats itself all through has no anchors, and is compared this many words at a time. */
const WINDOW_WORDS = 1000;

/** The words from `from` up to but not including `to`. */
export interface Range {
  from: number;
  to: number;
}

/** A stretch of the first text, and the stretch of the second that stands in its place. Either may be empty. */
export interface Edit {
  first: Range;
  second: Range;
}

/**
 * The edits that turn one list of words into another, in order. Long texts are first cut at the runs of words that
 * both have just once, as patience diff does, so that the time grows with their length and not with its square.
 */
export function findEdits(a: number[], b: number[]): Edit[] {
  const edits: Edit[] = [];

  function compare(stretch: Edit, depth: number): void {
    const edit = withoutCommonEnds(a, b, stretch);
    const [firstLength, secondLength] = [lengthOf(edit.first), lengthOf(edit.second)];
    if (firstLength + secondLength === 0) return;
    if (firstLength === 0 || secondLength === 0) return void edits.push(edit);
    if (firstLength + secondLength <= MAX_EDITS) return void edits.push(...(diff(a, b, edit) ?? [edit]));

    const { anchors, sharedShare } = findAnchors(a, b, edit);
    if (sharedShare < MIN_SHARED_RUNS) return void edits.push(edit);
    if (anchors.length === 0 || depth === MAX_DEPTH) compareInWindows(edit);
    else compareBetween(anchors, edit, depth);
  }

  function compareBetween(anchors: Anchor[], edit: Edit, depth: number): void {
    let [from, otherFrom] = [edit.first.from, edit.second.from];
    for (const [to, otherTo] of [...anchors, [edit.first.to, edit.second.to] as const]) {
      if (
        to > from + 1 ||
        otherTo > otherFrom + 1 ||
        a[from] !== b[otherFrom] ||
        to - from !== otherTo - otherFrom
      )
        compare({ first: { from, to }, second: { from: otherFrom, to: otherTo } }, depth + 1);
      [from, otherFrom] = [to, otherTo];
    }
  }

  function compareInWindows(whole: Edit): void {
    const all = diff(a, b, whole);
    if (all) return void edits.push(...all);
    for (let rest = whole; lengthOf(rest.first) + lengthOf(rest.second) > 0;) {
      const [first, second] = [rest.first, rest.second].map(({ from, to }) => ({
        from,
        to: Math.min(to, from + WINDOW_WORDS),
      })) as [Range, Range];
      const found = diff(a, b, { first, second });
      if (!found) return void edits.push(rest);
      // The edits in the later half may come only from where the window ends.
      const isLast = first.to === rest.first.to && second.to === rest.second.to;
      const sure = isLast
        ? found
        : found.filter((edit, at) => at === 0 || edit.first.from < first.from + WINDOW_WORDS / 2);
      edits.push(...sure);
      const last = sure.at(-1);
      if (isLast || !last) return;
      rest = withoutCommonEnds(a, b, {
        first: { from: last.first.to, to: rest.first.to },
        second: { from: last.second.to, to: rest.second.to },
      });
    }
  }

  compare({ first: { from: 0, to: a.length }, second: { from: 0, to: b.length } }, 0);
  return edits;
}

export function lengthOf({ from, to }: Range): number {
  return to - from;
}

function withoutCommonEnds(a: number[], b: number[], edit: Edit): Edit {
  const [first, second] = [{ ...edit.first }, { ...edit.second }];
  const hasWords = () => first.from < first.to && second.from < second.to;
  while (hasWords() && a[first.from] === b[second.from])
    [first.from, second.from] = [first.from + 1, second.from + 1];
  while (hasWords() && a[first.to - 1] === b[second.to - 1])
    [first.to, second.to] = [first.to - 1, second.to - 1];
  return { first, second };
}

/** Undefined if it takes more than `MAX_EDITS`. */
function diff(a: number[], b: number[], { first, second }: Edit): Edit[] | undefined {
  const parts = diffArrays(a.slice(first.from, first.to), b.slice(second.from, second.to), {
    maxEditLength: MAX_EDITS,
  });
  if (!parts) return undefined;
  const edits: Edit[] = [];
  let [at, otherAt] = [first.from, second.from];
  let open: Edit | undefined;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open)
      edits.push((open = { first: { from: at, to: at }, second: { from: otherAt, to: otherAt } }));
    if (!added) at += count;
    if (!removed) otherAt += count;
    if (open) [open.first.to, open.second.to] = [at, otherAt];
  }
  return edits;
}

type Anchor = readonly [first: number, second: number];
const REPEATED = -1;

/** The most runs that each stretch has once and in the same order, and the share of the shorter one's runs that both have. */
function findAnchors(
  a: number[],
  b: number[],
  { first, second }: Edit,
): { anchors: Anchor[]; sharedShare: number } {
  const [runs, otherRuns] = [runsOf(a, first), runsOf(b, second)];
  const pairs: Anchor[] = [];
  let shared = 0;
  for (const [hash, at] of runs) {
    const otherAt = otherRuns.get(hash);
    if (otherAt === undefined) continue;
    shared++;
    if (at !== REPEATED && otherAt !== REPEATED && a[at] === b[otherAt]) pairs.push([at, otherAt]);
  }
  return { anchors: longestInOrder(pairs), sharedShare: shared / (Math.min(runs.size, otherRuns.size) || 1) };
}

/** Where each run starts, by its hash. Two runs with one hash can only make the result longer, never wrong. */
function runsOf(words: number[], { from, to }: Range): Map<number, number> {
  const runs = new Map<number, number>();
  for (let start = from; start + ANCHOR_WORDS <= to; start++) {
    let hash = 0;
    for (let at = start; at < start + ANCHOR_WORDS; at++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ (words[at] ?? 0), 0x9e3779b1) + 1;
    runs.set(hash >> 1, runs.has(hash >> 1) ? REPEATED : start);
  }
  return runs;
}

/** The longest choice of pairs, which are in the first text's order, that is in the second's order too. */
function longestInOrder(pairs: Anchor[]): Anchor[] {
  // `ends[n]` is the pair that ends the best choice of n + 1 pairs so far.
  const ends: number[] = [];
  const before = pairs.map(([, position], index) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((pairs[ends[middle] ?? 0]?.[1] ?? 0) < position) low = middle + 1;
      else high = middle;
    }
    ends[low] = index;
    return ends[low - 1];
  });
  const chosen: Anchor[] = [];
  for (let index = ends.at(-1); index !== undefined; index = before[index])
    chosen.push(pairs[index] as Anchor);
  return chosen.reverse();
}
