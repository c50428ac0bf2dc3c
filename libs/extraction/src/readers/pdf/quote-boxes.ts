import { findQuote, type TextRange } from '#excerpt';
import type { PageBox } from '../../results.ts';
import type { Source } from '../../source.ts';
import { readAnnotations } from './annotations.ts';
import { readArtwork } from './artwork/read-artwork.ts';
import { transformed } from './artwork/rects.ts';
import { boxOnPicture } from './draw-page.ts';
import { placeFields } from './layout/fields.ts';
import { firstPassing, type Layer, type Span, type Word } from './layout/geometry.ts';
import { MIN_SPACE } from './layout/spaces.ts';
import { readShownWords } from './marks/shown-words.ts';
import { PdfDocument, type PdfPage } from './pdf-document.ts';
import { printedLines } from './printed-lines.ts';

/** How far letters reach above and below their baseline, in ems. */
const [ASCENT, DESCENT] = [0.9, 0.25];
/** A quote that needs more pieces than this is not on the page. */
const MAX_PIECES = 40;

/**
 * Where a quote stands on a page of a PDF: a box for each of its lines. There are none if the page has no text
 * of its own or lacks the words. It forgives what `findQuote` forgives.
 */
export async function quoteBoxes({
  source,
  page,
  text,
}: {
  source: Source;
  page: number;
  text: string;
}): Promise<PageBox[]> {
  if (source.format !== 'pdf') return [];
  using document = await PdfDocument.open(source.path);
  return document.withPage(page, (loaded) => boxesOnPage(loaded, text)) ?? [];
}

function boxesOnPage(page: PdfPage, quote: string): PageBox[] {
  const annotations = readAnnotations(page);
  const { layers } = readShownWords(page, readArtwork(page), annotations);
  for (const layer of placeFields(layers, annotations.fields)) {
    const { text, starts } = spell(layer.words);
    const ranges = findInPieces(text, quote);
    if (!ranges) continue;
    const quoted = ranges.flatMap((range) =>
      layer.words.flatMap((word, index) => partOf(word, starts[index] ?? 0, range)),
    );
    return printedLines(quoted).map((line) => boxOf(page, line, layer));
  }
  return [];
}

/** The words in the order of drawing, and the offset of each. */
function spell(words: Word[]): { text: string; starts: number[] } {
  let text = '';
  const starts = words.map((word, index) => {
    const last = words[index - 1];
    if (last && Math.abs(word.baseline - last.baseline) > ASCENT * word.size) text += '\n';
    else if (
      last &&
      (word.space !== 'none' ||
        word.baseline !== last.baseline ||
        word.left - last.right > MIN_SPACE * word.size)
    )
      text += ' ';
    text += word.text;
    return text.length - word.text.length;
  });
  return { text, starts };
}

/** Cells and columns are not always drawn in the order in which they are read, so a quote may lie in pieces. */
function findInPieces(text: string, quote: string): TextRange[] | null {
  const whole = findQuote(text, quote);
  if (whole) return [whole];
  const ranges: TextRange[] = [];
  let words = quote
    .split(/\s+/)
    .filter((word) => /[\p{L}\p{N}]/u.test(word) || /\p{Sc}|[%&.,:;()]/u.test(word));
  while (words.length > 0 && ranges.length < MAX_PIECES) {
    const find = (count: number, from = 0) => findQuote(text, words.slice(0, count).join(' '), from);
    const longest = firstPassing([...words.keys()], (index) => !find(index + 1));
    const range = find(longest, ranges.at(-1)?.end) ?? find(longest);
    if (!range) return null;
    ranges.push(range);
    words = words.slice(longest);
  }
  return words.length === 0 && ranges.length > 0 ? ranges : null;
}

/** The part of a word that lies in a range. Its letters are taken to be equally wide. */
function partOf(word: Word, start: number, range: TextRange): Word[] {
  const { text, left, right } = word;
  const [from, to] = [Math.max(0, range.start - start), Math.min(text.length, range.end - start)];
  const at = (offset: number) => left + ((right - left) * offset) / text.length;
  return from < to ? [{ ...word, left: at(from), right: at(to) }] : [];
}

function boxOf(page: PdfPage, { left, right, baseline, size }: Span, { cos, sin }: Layer): PageBox {
  const amongWords = { left, right, bottom: baseline - ASCENT * size, top: baseline + DESCENT * size };
  return boxOnPicture(page, transformed(amongWords, [cos, sin, sin, -cos, 0, 0]));
}
