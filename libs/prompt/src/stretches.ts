// Puts passages in document order, and says what lies between them.
import { characterBoundary, type Excerpt, type LoadedPassage, type Span } from '#excerpt';
import { fence, FENCE_CHARS, note, pageName, pageNoun } from './labels.ts';
import { sum } from './lists.ts';
import type { PromptFile } from './types.ts';

/** `follows` is set where nothing but pages without text lie between it and the passage before. */
export type Piece = LoadedPassage & { follows?: boolean };

/** Unbroken text, or our note on the gap between two such texts. */
export type Stretch = { text: string } | { gap: string };

const endOf = ({ skip, text }: Piece) => skip + text.length;

export function spanOf({ page, skip, text }: Piece): Span {
  return { page, skip, chars: text.length };
}

export function piecesOf({ sections, hasMoreSections }: Excerpt): Piece[] {
  const pieces = sections.map(({ page, text, complete }, at) => ({
    ...{ page, skip: 0, text, endsPage: complete },
    endsFile: complete && !hasMoreSections && at === sections.length - 1,
    follows: at === 0 || (sections[at - 1]?.complete ?? false),
  }));
  return pieces.filter(({ text }) => text);
}

/** In document order, with pieces that touch or overlap joined into one. */
export function merged(pieces: readonly Piece[]): Piece[] {
  const result: Piece[] = [];
  for (const piece of pieces.toSorted((a, b) => (a.page ?? 0) - (b.page ?? 0) || a.skip - b.skip)) {
    const last = result.at(-1);
    if (last?.page !== piece.page || endOf(last) < piece.skip) result.push(piece);
    else if (endOf(piece) > endOf(last)) {
      const text = last.text + piece.text.slice(endOf(last) - piece.skip);
      result[result.length - 1] = { ...last, text, endsPage: piece.endsPage, endsFile: piece.endsFile };
    }
  }
  return result;
}

/** The lines around `focus` that fit in `chars`. */
export function narrowed(passage: LoadedPassage, focus: number, chars: number): LoadedPassage {
  const { text } = passage;
  const from = Math.max(0, Math.min(focus - Math.floor(chars / 2), text.length - chars));
  const to = Math.min(text.length, from + chars);
  // A line is split only where keeping it whole would waste much of the budget.
  const lineStart = from === 0 ? 0 : text.indexOf('\n', from - 1) + 1;
  const start =
    lineStart >= from && lineStart - from < chars / 4 ? lineStart : characterBoundary(text, from + 1);
  const lineEnd = to === text.length ? to : text.lastIndexOf('\n', to - 1) + 1;
  const end = to - lineEnd < chars / 4 ? lineEnd : characterBoundary(text, to);
  const keepsEnd = end === text.length;
  return {
    ...{ page: passage.page, skip: passage.skip + start, text: text.slice(start, end) },
    ...{ endsPage: keepsEnd && passage.endsPage, endsFile: keepsEnd && passage.endsFile },
  };
}

/** The pieces, which are merged already, with a note for each gap before, between and after them. */
export function stretchesOf(file: PromptFile, pieces: Piece[], pageLabels: readonly string[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (let at = 0; at <= pieces.length; at++) {
    const [before, after] = [pieces[at - 1], pieces[at]];
    const missing = missingBetween(file, before, after);
    const isRelabelled =
      after?.page && pageName(file, after.page, pageLabels) !== pageName(file, after.page, []);
    const next = isRelabelled ? `Next is ${pageName(file, Number(after.page), pageLabels)}.` : false;
    if (missing) stretches.push({ gap: note(`Cut here: ${missing}.`, next) });
    const last = stretches.at(-1);
    if (after && last && 'text' in last) last.text += after.text;
    else if (after) stretches.push({ text: after.text });
  }
  return stretches;
}

function missingBetween(file: PromptFile, before: Piece | undefined, after: Piece | undefined): string {
  if (after ? after.follows : before?.endsFile) return '';
  const noun = pageNoun(file);
  if (((after ?? before)?.page ?? null) === null) {
    const from = before ? endOf(before) : 0;
    if (!after) return `the text from offset ${from} on`;
    return after.skip > from ? `the text from offset ${from} to ${after.skip}` : '';
  }
  if (before && before.page === after?.page) return `part of ${noun} ${before.page}`;
  const first = (before?.page ?? 0) + 1;
  const last = after ? Number(after.page) - 1 : file.pages;
  const missing = [
    before && !before.endsPage && `the rest of ${noun} ${before.page}`,
    last === null && `any later ${noun}s`,
    last === first && `${noun} ${first}`,
    last !== null && last > first && `${noun}s ${first}-${last}`,
    after && after.skip > 0 && `the start of ${noun} ${after.page}`,
  ];
  return missing.filter(Boolean).join(' and ');
}

/** The most that `renderStretches` takes. It is far quicker, as it hashes nothing. */
export function mostStretchChars(stretches: readonly Stretch[]): number {
  return sum(
    stretches.map((stretch) => ('gap' in stretch ? stretch.gap.length : stretch.text.length + FENCE_CHARS)),
  );
}

export function renderStretches(stretches: readonly Stretch[]): string[] {
  return stretches.map((stretch) => ('gap' in stretch ? stretch.gap : fence(stretch.text)));
}
