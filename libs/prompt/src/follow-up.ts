// A later message gets, for its own turn only, the passages and figures of earlier files that match it.
import type { Span } from '#excerpt';
import { describeFile } from './describe-file.ts';
import { takeWhatFits, worthLoading, type Candidate } from './fit-passages.ts';
import { sum } from './lists.ts';
import { pictureLabel } from './pixel-notes.ts';
import { closingNote } from './render-chosen.ts';
import { merged, mostStretchChars, renderStretches, stretchesOf, type Piece } from './stretches.ts';
import type { ChosenSpan, FileChoice, PromptFile } from './types.ts';

/** A file that matches worse than this, compared with the best, adds nothing. */
const LEAST_FILE_MATCH = 0.3;
/** A file's passage of this rank counts half as much as its best, which lets other files have a turn. */
const HALVING_RANK = 4;
const LEAD = 'Above are more parts of this earlier file, whose words match this message.';

export interface FollowUp<File extends PromptFile = PromptFile> {
  /** The most that it adds to the prompt, with its labels. */
  chars: number;
  files: { file: File; choice: FileChoice }[];
  /** Best first. */
  passages: { file: File; span: ChosenSpan }[];
}

export const NO_FOLLOW_UP: FollowUp<never> = { chars: 0, files: [], passages: [] };

/** Picks from what a message matches in earlier files that which the prompt has not `given` already. */
export function chooseFollowUp<File extends PromptFile>(
  matches: readonly { file: File; choice: FileChoice }[],
  given: ReadonlyMap<string, readonly Span[]>,
  budget: number,
): FollowUp<File> {
  const ranked = matches
    .filter(({ choice }) => choice.match >= LEAST_FILE_MATCH)
    .flatMap(({ file, choice }) =>
      choice.passages.flatMap((chosen, rank) => {
        const span = notYetGiven(chosen, given.get(file.resourceId) ?? []);
        return span ? { file, span, worth: choice.match / (HALVING_RANK + rank) } : [];
      }),
    )
    .sort((a, b) => b.worth - a.worth);
  const passages = worthLoading(ranked, budget).map(({ file, span }) => ({ file, span }));

  let left = budget;
  const files = matches
    .filter(
      ({ file, choice }) => choice.figures.length > 0 || passages.some((passage) => passage.file === file),
    )
    .filter((match) => (left -= headChars(match)) >= 0);
  const kept = passages.filter(({ file }) => files.some((match) => match.file === file));
  return { chars: files.length > 0 ? budget : 0, files, passages: kept };
}

/** The longer of the two ends of a span that lie outside the given ones. */
function notYetGiven(chosen: ChosenSpan, given: readonly Span[]): ChosenSpan | undefined {
  let [start, end] = [chosen.skip, chosen.skip + chosen.chars];
  for (const { page, skip, chars } of given) {
    if (page !== chosen.page || skip >= end || skip + chars <= start) continue;
    if (skip - start > end - (skip + chars)) end = skip;
    else start = skip + chars;
  }
  const focus = Math.max(0, chosen.skip + chosen.focus - start);
  return end > start ? { page: chosen.page, skip: start, chars: end - start, focus } : undefined;
}

function headChars({ file, choice }: FollowUp['files'][number]): number {
  return (
    describeFile(file).length + 1 + sum(choice.figures.map((figure) => pictureLabel(file, figure).length))
  );
}

/** Each file's descriptor and passages. All of them, with the labels of their figures, are within `chars`. */
export function renderFollowUp<File extends PromptFile>(
  { chars, files }: FollowUp<File>,
  candidates: readonly (Candidate & { file: File })[],
  pageLabels: (file: File) => readonly string[],
  tools: boolean,
): { file: File; text: string; pieces: Piece[] }[] {
  const layOut = (taken: typeof candidates) =>
    files.map(({ file }) => {
      const pieces = merged(taken.filter((passage) => passage.file === file));
      if (pieces.length === 0) return { file, pieces, stretches: [], closing: '' };
      return {
        file,
        pieces,
        stretches: stretchesOf(file, pieces, pageLabels(file)),
        closing: closingNote(file, LEAD, tools),
      };
    });
  const forText = chars - sum(files.map(headChars));
  const taken = takeWhatFits(
    candidates,
    (some) =>
      forText -
      sum(layOut(some).map(({ stretches, closing }) => mostStretchChars(stretches) + closing.length)),
  );
  return layOut(taken).map(({ file, pieces, stretches, closing }) => ({
    file,
    pieces,
    text: `${describeFile(file)}\n${renderStretches(stretches).join('')}${closing}`,
  }));
}
