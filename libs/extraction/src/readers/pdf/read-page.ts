import { HIDDEN_TEXT_MARK } from '../../marks.ts';
import { readAnnotations } from './annotations.ts';
import { readArtwork } from './artwork/read-artwork.ts';
import { rulingOf } from './artwork/ruling-of.ts';
import { captionedFigures } from './figures/captions.ts';
import { draftFigures, type FigureDraft } from './figures/draft-figures.ts';
import { findFigures } from './figures/find-figures.ts';
import { placeFields } from './layout/fields.ts';
import { layOut, type Layout } from './layout/lay-out.ts';
import type { LayoutWriter } from './layout/layout-writer.ts';
import { turnVerticalWriting } from './layout/vertical.ts';
import { joinStrikes, readShownWords } from './marks/shown-words.ts';
import { isBlank, isStampedPicture } from './page-picture.ts';
import type { PdfPage } from './pdf-document.ts';
import { printedLines } from './printed-lines.ts';
import { isRubbish } from './rubbish.ts';
import { numberCandidates, type NumberCandidate } from './structure/page-numbers.ts';
import { sampleType, type TypeSample } from './structure/type-sizes.ts';

const UPRIGHT = { cos: 1, sin: 0 };

/** All the work on a page that does not depend on the pages before it, so that any thread can do it. */
export interface PageDraft {
  /** Null for a page that can only be read as a picture. */
  content: PageContent | null;
  /** Whether the page draws nothing at all. */
  isEmpty: boolean;
  hasHiddenText: boolean;
  attachedFiles: string[];
}

interface PageContent {
  layouts: Layout[];
  /** The comments and marks that follow the page's own text. */
  closingLines: string[];
  unmappedShare: number;
  hasStruckText: boolean;
  figures: FigureDraft[];
  numberCandidates: NumberCandidate[];
  typeSample: TypeSample;
}

export function draftPage(page: PdfPage): PageDraft {
  const artwork = readArtwork(page);
  const annotations = readAnnotations(page);
  const { fields, comments, attachedFiles } = annotations;
  const { layers, unmappedShare, hasStruckText, hasHiddenText, needsClosingMark } = readShownWords(
    page,
    artwork,
    annotations,
  );
  const facts = { isEmpty: artwork.paints.length + artwork.runs.length === 0, hasHiddenText, attachedFiles };

  const isFilledIn = fields.some(({ text }) => /[\p{L}\p{N}]/u.test(text.replace('[x]', '')));
  const hasOnlyArtwork = layers.length === 0 && !isFilledIn && !isBlank(page, artwork);
  if (hasOnlyArtwork || isStampedPicture(artwork, layers)) return { ...facts, content: null };

  const [main] = layers;
  const lines = printedLines(main?.words ?? []);
  const direction = main ?? UPRIGHT;
  const evident = findFigures(artwork);
  const figures = evident.length > 0 ? evident : captionedFigures(artwork, lines, direction);
  const content: PageContent = {
    layouts: placeFields(turnVerticalWriting(layers), fields).map((layer) =>
      layOut(layer.words, rulingOf(artwork, layer)),
    ),
    closingLines: needsClosingMark ? [HIDDEN_TEXT_MARK, ...comments] : comments,
    unmappedShare,
    hasStruckText,
    figures: draftFigures(page, figures, lines, direction),
    numberCandidates: numberCandidates(lines),
    typeSample: sampleType(lines),
  };
  return { ...facts, content };
}

/** A page's text in reading order. It is empty for a blank page, and null for one that must be looked at. */
export function finishPage({ content }: PageDraft, writer: LayoutWriter): string | null {
  if (!content) return null;
  const text = [writer.pageText(content.layouts), ...content.closingLines].filter(Boolean).join('\n\n');
  if (isRubbish(text, content.unmappedShare)) return null;
  return content.hasStruckText ? joinStrikes(text) : text;
}
