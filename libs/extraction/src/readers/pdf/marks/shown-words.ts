import { HIDDEN_TEXT_MARK, struck } from '../../../marks.ts';
import type { Annotations } from '../annotations.ts';
import type { Artwork } from '../artwork/read-artwork.ts';
import { gapBetween, type Layer, type Word } from '../layout/geometry.ts';
import { MIN_SPACE } from '../layout/spaces.ts';
import { readWords, type PageWords } from '../page-words.ts';
import type { PdfPage } from '../pdf-document.ts';
import { HiddenText } from './hidden-text.ts';
import { findStrikes } from './strikes.ts';

/** Hidden words this many ems apart share one mark. */
const MAX_GAP_IN_PASSAGE = 1;
/** Words whose baselines are closer than this many ems are in each other's way. */
const SAME_LINE = 0.6;
/** The next cell's text starts within this many ems of where a clipped text was cut. */
const CELL_PADDING = 0.8;
/** A page with more hidden passages gets one mark at its end, since more would bury its text. */
const MAX_MARKS_IN_PLACE = 30;

interface ShownWords extends Pick<PageWords, 'layers' | 'unmappedShare'> {
  hasStruckText: boolean;
  hasHiddenText: boolean;
  /** Whether some hidden text has no mark among the words, and so needs one after them. */
  needsClosingMark: boolean;
}

/** A page's words as its reader sees them: struck words are marked, and a mark stands for hidden ones. */
export function readShownWords(page: PdfPage, artwork: Artwork, annotations: Annotations): ShownWords {
  const hiddenText = new HiddenText(page, artwork, annotations.overlays);
  let read = readWords(page, hiddenText, []);
  const strikes = findStrikes(read.layers, artwork, annotations);
  if (hiddenText.moveAside() || strikes.length > 0) read = readWords(page, hiddenText, strikes);
  const { layers, unmappedShare } = read;

  for (const word of read.struckWords) word.text = struck(word.text);
  for (const [layer, cut] of read.cuts) partFromNextCell(cut, layer);
  const lost = [...read.hiddenWords].flatMap(([layer, words]) =>
    passagesOf(words.filter((word) => !isShownToo(word, layer)))
      // Hidden punctuation is a common way to line up figures.
      .filter(({ text }) => /[\p{L}\p{N}]/u.test(text))
      .map((passage) => ({ layer, passage })),
  );
  const inPlace =
    lost.length > MAX_MARKS_IN_PLACE ? [] : lost.filter(({ layer, passage }) => fitsInLine(passage, layer));
  for (const { layer, passage } of inPlace) {
    layer.words.push({ ...passage, text: ` ${HIDDEN_TEXT_MARK} `, space: 'drawn' });
    layer.words.sort((a, b) => a.order - b.order);
  }
  return {
    layers,
    unmappedShare,
    hasStruckText: read.struckWords.length > 0,
    hasHiddenText: lost.length > 0,
    needsClosingMark: inPlace.length < lost.length,
  };
}

/** Joins the marks of neighbouring struck words: `~~a~~ ~~b~~` becomes `~~a b~~`. */
export function joinStrikes(text: string): string {
  return text.replace(/(?<=[^\s~])~~( ?)~~(?=[^\s~])/g, '$1');
}

/** A spreadsheet clips long text at its cell's edge, so that it touches the next cell's text. */
function partFromNextCell(cut: Word, { words }: Layer): void {
  const next = words.find(
    (word) => isOnLineOf(word, cut) && Math.abs(word.left - cut.left) < CELL_PADDING * cut.size,
  );
  if (!next) return;
  next.space = 'cell';
  for (const word of words) {
    if (isOnLineOf(word, next) && word.left < next.left)
      word.right = Math.min(word.right, next.left - MIN_SPACE * next.size);
  }
}

/** Nothing is lost with a shadow or a halo, whose text is drawn again on top of it. */
function isShownToo(hidden: Word, { words }: Layer): boolean {
  return words.some(
    (word) => isOnLineOf(word, hidden) && gapBetween(word, hidden) < 0 && word.text === hidden.text,
  );
}

function passagesOf(words: Word[]): Word[] {
  const passages: Word[] = [];
  for (const word of words) {
    const last = passages.at(-1);
    if (last && isOnLineOf(last, word) && gapBetween(last, word) < MAX_GAP_IN_PASSAGE * word.size) {
      last.text += word.text;
      last.left = Math.min(last.left, word.left);
      last.right = Math.max(last.right, word.right);
    } else passages.push({ ...word });
  }
  return passages;
}

/** A mark takes the place of its passage, unless other text is written there. */
function fitsInLine(passage: Word, { words }: Layer): boolean {
  const isInTheWay = (word: Word) =>
    isOnLineOf(word, passage) && gapBetween(word, passage) < -0.2 * word.size;
  return words.length > 0 && !words.some(isInTheWay);
}

function isOnLineOf(word: Word, other: Word): boolean {
  return Math.abs(word.baseline - other.baseline) < SAME_LINE * Math.min(word.size, other.size);
}
