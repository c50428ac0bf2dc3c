// A later message gets, for its own turn only, the passages and figures of earlier files that match it.
import type { Span } from '#excerpt';
import { describeFile } from './describe-file.ts';
import { takeWhatFits, worthLoading, type Candidate } from './fit-passages.ts';
import { sum } from './lists.ts';
import { fitPictureTexts, pictureTextChars, renderPictureTexts } from './picture-texts.ts';
import { pictureLabel } from './pixel-notes.ts';
import { closingNote, unsearchedNote } from './render-chosen.ts';
import { merged, mostStretchChars, renderStretches, stretchesOf, type Piece } from './stretches.ts';
import type { ChosenSpan, FileChoice, Loaded, PromptFile } from './types.ts';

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

/** What a prompt holds of one file: stretches of its text, and the text of some of its pictures. */
export interface Given {
  spans: Span[];
  pictures: number[];
}

export const NO_FOLLOW_UP: FollowUp<never> = { chars: 0, files: [], passages: [] };

/** Picks from what a message matches in earlier files that which the prompt has not `given` already. */
export function chooseFollowUp<File extends PromptFile>(
  matches: readonly { file: File; choice: FileChoice }[],
  given: ReadonlyMap<string, Given>,
  budget: number,
): FollowUp<File> {
  const ranked = matches
    .filter(({ choice }) => choice.match >= LEAST_FILE_MATCH)
    .flatMap(({ file, choice }) =>
      choice.passages.flatMap((chosen, rank) => {
        const span = notYetGiven(chosen, given.get(file.resourceId)?.spans ?? []);
        return span ? { file, span, worth: choice.match / (HALVING_RANK + rank) } : [];
      }),
    )
    .sort((a, b) => b.worth - a.worth);
  const passages = worthLoading(ranked, budget).map(({ file, span }) => ({ file, span }));

  const pictureTexts = fitPictureTexts(
    matches.map(({ file, choice }) =>
      choice.pictureTexts?.filter(({ picture }) => !given.get(file.resourceId)?.pictures.includes(picture)),
    ),
    budget / 2,
  );

  let left = budget;
  const files = matches
    .map(({ file, choice }, at) => ({ file, choice: { ...choice, pictureTexts: pictureTexts[at] ?? [] } }))
    .filter(
      ({ file, choice }) =>
        choice.figures.length + choice.pictureTexts.length > 0 ||
        choice.searched === 'start' ||
        passages.some((passage) => passage.file === file),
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

/** All that a file adds apart from its passages. */
function headChars({ file, choice }: FollowUp['files'][number]): number {
  const labels = [
    `${describeFile(file)}\n`,
    unsearchedNote(choice.searched),
    ...choice.figures.map((figure) => pictureLabel(file, figure)),
  ];
  return labels.join('').length + pictureTextChars(choice.pictureTexts ?? []);
}

/** Each file's passages and notes. All of them, with their descriptors and their figures' labels, are within `chars`. */
export function renderFollowUp<File extends PromptFile>(
  { chars, files }: FollowUp<File>,
  candidates: readonly (Candidate & { file: File })[],
  loaded: Pick<Loaded<File>, 'guide' | 'pictureTexts'>,
  tools: boolean,
): { file: File; text: string; pieces: Piece[] }[] {
  const layOut = (taken: typeof candidates) =>
    files.map(({ file, choice }) => {
      const pieces = merged(taken.filter((passage) => passage.file === file));
      if (pieces.length === 0) return { file, choice, pieces, stretches: [], closing: '' };
      return {
        file,
        choice,
        pieces,
        stretches: stretchesOf(file, pieces, loaded.guide(file)?.pageLabels ?? []),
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
  return layOut(taken).map(({ file, choice, pieces, stretches, closing }) => {
    const inPictures = renderPictureTexts(choice.pictureTexts ?? [], loaded.pictureTexts(file));
    const text = [...renderStretches(stretches), closing, inPictures, unsearchedNote(choice.searched)].join(
      '',
    );
    return { file, pieces, text };
  });
}
