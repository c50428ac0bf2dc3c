import { fitExcerpt, type Excerpt, type Guide } from '#excerpt';
import { takeWhatFits, withLongestOpening, type Candidate } from './fit-passages.ts';
import { note, toolCall } from './labels.ts';
import { sum } from './lists.ts';
import { outlineNote } from './outline-note.ts';
import { merged, mostStretchChars, piecesOf, renderStretches, stretchesOf, type Piece } from './stretches.ts';
import type { FileChoice, PromptFile } from './types.ts';

/** The opening says what the file is. It grows by whatever the passages leave. */
const OPENING = { share: 1 / 10, mostChars: 1500 };
/** A workbook's opening holds the header and the first rows of every sheet, without which no row makes sense. */
const SHEET_OPENING_SHARE = 1 / 2;
const OUTLINE = { share: 1 / 10, mostChars: 1500 };

export const NO_GUIDE: Guide = { outline: [], pageLabels: [] };

interface Content {
  excerpt: Excerpt;
  /** Best first. */
  candidates: Candidate[];
  guide: Guide;
}

/**
 * A file's opening, its outline and its best passages in document order, with a note for each gap.
 * All of it, with its labels, is within `budget`. Undefined if no passage fits.
 */
export function renderChosen(
  file: PromptFile,
  { excerpt, candidates, guide }: Content,
  budget: number,
  tools: boolean,
): { text: string; pieces: Piece[] } | undefined {
  const part = ({ share, mostChars }: typeof OPENING) => Math.min(mostChars, Math.floor(budget * share));
  const isSheet = excerpt.unit === 'rows';
  const leastChars = isSheet ? Math.floor(budget * SHEET_OPENING_SHARE) : part(OPENING);
  const outline = outlineNote(file, guide, part(OUTLINE));
  const closing = closingNote(
    file,
    'Above are the start of the file and the parts whose words best match the message.',
    tools,
  );
  const charsLeft = (pieces: Piece[]) =>
    budget - outline.length - closing.length - mostStretchChars(stretchesOf(file, pieces, guide.pageLabels));

  const opening = piecesOf(fitExcerpt(excerpt, leastChars));
  const passages = takeWhatFits(candidates, (taken) => charsLeft(merged([...opening, ...taken])));
  if (passages.length === 0) return undefined;
  const pieces = withLongestOpening(
    excerpt,
    passages,
    { leastChars, mostChars: budget },
    (all) => charsLeft(all) >= 0,
  );
  const [first = '', ...rest] = renderStretches(stretchesOf(file, pieces, guide.pageLabels));
  return { text: first + outline + rest.join('') + closing, pieces };
}

export function closingNote(file: PromptFile, lead: string, tools: boolean): string {
  return note(
    lead,
    file.kind === 'sheet' && 'Rows are missing, so do not total or count from these.',
    tools &&
      `For what is cut, use resource_search, or ${toolCall('resource_read', file)} with a page or offset.`,
  );
}

export function unsearchedNote(searched: FileChoice['searched'] | undefined): string {
  if (searched !== 'start' && searched !== 'unreadable') return '';
  const cause =
    searched === 'start' ? 'The file was still being read' : 'The file could not be read to its end';
  return note(`${cause}, so not all of it was searched for this message. The answer may lie in the rest.`);
}

export function charsOf(pieces: readonly Piece[]): number {
  return sum(pieces.map(({ text }) => text.length));
}

export function pagesOf(pieces: readonly Piece[]): number[] {
  return [...new Set(pieces.flatMap(({ page }) => page ?? []))];
}
