import { comparablePages, type WholeFileText } from './comparable-text.ts';
import { type Edit, findEdits, lengthOf, type Range } from './find-edits.ts';
import { type Location, Vocabulary, Words } from './words.ts';

/** How many words are given on each side of a difference, so that its sentence can be recognised. */
const CONTEXT_WORDS = 10;
/** Of a longer stretch only the start is given. The rest can be read from its offset. */
const MAX_SHOWN_WORDS = 200;
const MAX_SHOWN_CHARS = 1500;
/** Two edits with no more words between them are read more easily as one. */
const MAX_WORDS_BETWEEN = 2;
/** Fewer words may be taken out in one place and put in at another by chance. */
const MIN_MOVED_WORDS = 5;

/** What one of the files has at a difference. */
interface DifferingText extends Location {
  /** Empty where this file has nothing. */
  text: string;
  /** Whether `text` is only the start. */
  isCut: boolean;
}

interface Difference {
  first: DifferingText;
  second: DifferingText;
  /** The first file's words on each side, with the space that parts them from the difference. */
  before: string;
  after: string;
  /** Whether both files have this text, each in its own place. */
  isMove: boolean;
}

export interface Comparison {
  /** How many differences there are in all. */
  total: number;
  /** Those that were asked for, in the order of the files. */
  differences: Difference[];
  /** The share of the longer file's words that the other has too, from 0 to 1. */
  sameShare: number;
  /** Whether some of either file was read by OCR. */
  isTranscribed: boolean;
}

interface ComparisonRequest {
  files: [WholeFileText, WholeFileText];
  /** How many differences to pass over, and the most to give. */
  skip: number;
  most: number;
}

/** What differs between two files' texts, word by word. Line breaks, page breaks, running heads and marks do not count. */
export function compareTexts({ files, skip, most }: ComparisonRequest): Comparison {
  const vocabulary = new Vocabulary();
  const pages = comparablePages(files);
  const [a, b] = [new Words(pages[0], vocabulary), new Words(pages[1], vocabulary)];
  const isPrinted = files.some(({ style }) => style === 'printed');
  const isReal = ({ first, second }: Edit) => !isPrinted || lettersOf(a, first) !== lettersOf(b, second);
  const edits = pairMoves(joinNear(findEdits(a.ids, b.ids).filter(isReal)).filter(isReal), a, b);
  const changed = edits.reduce((sum, { first, isMove }) => sum + (isMove ? 0 : lengthOf(first)), 0);
  return {
    total: edits.length,
    differences: edits.slice(skip, skip + most).map((edit) => describe(edit, a, b)),
    sameShare: edits.length === 0 ? 1 : (a.ids.length - changed) / Math.max(a.ids.length, b.ids.length),
    isTranscribed: pages.some((file) => file.some(({ isTranscribed }) => isTranscribed)),
  };
}

/** Print breaks words at hyphens, and may lose or gain a space. One between digits, or a minus sign, still counts. */
function lettersOf(words: Words, { from, to }: Range): string {
  const next = words.text(to, to + 1);
  const text = `${words.text(from, to)} ${/^\d/.test(next) ? '0' : 'x'}`;
  return text
    .normalize('NFKC')
    .replace(/[-‐–](?! ?\d)/g, '')
    .replace(/(?<!\d) | (?!\d)/g, '')
    .replace(/ ?.$/, '');
}

function joinNear(edits: Edit[]): Edit[] {
  const joined: Edit[] = [];
  for (const edit of edits) {
    const last = joined.at(-1);
    const between = last && Math.max(edit.first.from - last.first.to, edit.second.from - last.second.to);
    if (last && between !== undefined && between <= MAX_WORDS_BETWEEN)
      [last.first.to, last.second.to] = [edit.first.to, edit.second.to];
    else joined.push(structuredClone(edit));
  }
  return joined;
}

type Move = Edit & { isMove: boolean };

/** Makes one move of a stretch that is taken out and the same stretch put in elsewhere. */
function pairMoves(edits: Edit[], a: Words, b: Words): Move[] {
  const idsIn = (words: Words, { from, to }: Range) => words.ids.slice(from, to);
  const keyOf = (ids: number[]) => ids.toSorted().join();
  const isInsertion = ({ first, second }: Edit) =>
    lengthOf(first) === 0 && lengthOf(second) >= MIN_MOVED_WORDS;
  const insertions = Map.groupBy(edits.filter(isInsertion), ({ second }) => keyOf(idsIn(b, second)));
  const paired = new Set<Edit>();
  const moves = edits.map((edit): Move => {
    const removed = lengthOf(edit.second) === 0 ? idsIn(a, edit.first) : [];
    const insertion = insertions.get(keyOf(removed))?.pop();
    // A diff may start the stretch at the full stop before it in one place, and end it at its own in the other.
    const twice = `,${removed.join()},${removed.join()},`;
    if (!insertion || !twice.includes(`,${idsIn(b, insertion.second).join()},`))
      return { ...edit, isMove: false };
    paired.add(insertion);
    return { first: edit.first, second: insertion.second, isMove: true };
  });
  return moves.filter((_, index) => !paired.has(edits[index] as Edit));
}

function describe({ first, second, isMove }: Move, a: Words, b: Words): Difference {
  const spaceAt = (index: number, otherIndex: number) =>
    a.isSpacedAt(index) && b.isSpacedAt(otherIndex) ? ' ' : '';
  const before = a
    .text(first.from - CONTEXT_WORDS, first.from)
    .slice(-MAX_SHOWN_CHARS)
    .toWellFormed();
  const after = a
    .text(first.to, first.to + CONTEXT_WORDS)
    .slice(0, MAX_SHOWN_CHARS)
    .toWellFormed();
  const startsSpaced = lengthOf(first) > 0 ? a.isSpacedAt(first.from) : b.isSpacedAt(second.from);
  return {
    first: textAt(a, first),
    second: textAt(b, second),
    before: before + (before && startsSpaced ? ' ' : ''),
    after: (after && spaceAt(first.to, second.to)) + after,
    isMove,
  };
}

function textAt(words: Words, { from, to }: Range): DifferingText {
  const start = words.text(from, Math.min(to, from + MAX_SHOWN_WORDS));
  const isCut = to - from > MAX_SHOWN_WORDS || start.length > MAX_SHOWN_CHARS;
  return { ...words.locationOf(from), text: start.slice(0, MAX_SHOWN_CHARS).toWellFormed(), isCut };
}
