// A model that cannot see is given what OCR read in the pictures inside a file.
import { fence, FENCE_CHARS, note } from './labels.ts';
import { sum } from './lists.ts';
import type { ChosenPictureText } from './types.ts';

const LEAD = note("What OCR read in the file's pictures. It may have mistakes:");

const labelOf = (picture: number) => `[Picture ${picture}]\n`;

export function pictureTextChars(chosen: readonly ChosenPictureText[]): number {
  if (chosen.length === 0) return 0;
  return (
    LEAD.length + FENCE_CHARS + sum(chosen.map(({ picture, chars }) => labelOf(picture).length + chars + 1))
  );
}

/** Of each file's texts, which are given best first, those that fit a budget that the files share. */
export function fitPictureTexts(
  ofFiles: readonly (readonly ChosenPictureText[] | undefined)[],
  budget: number,
): ChosenPictureText[][] {
  let left = budget;
  return ofFiles.map((chosen = []) => {
    const kept: ChosenPictureText[] = [];
    for (const one of chosen) if (pictureTextChars([...kept, one]) <= left) kept.push(one);
    left -= pictureTextChars(kept);
    return kept;
  });
}

export function renderPictureTexts(
  chosen: readonly ChosenPictureText[],
  texts: ReadonlyMap<number, string> | undefined,
): string {
  const sections = chosen
    .toSorted((a, b) => a.picture - b.picture)
    .flatMap(({ picture, chars }) =>
      texts?.has(picture) ? `${labelOf(picture)}${texts.get(picture)?.slice(0, chars)}\n` : [],
    );
  return sections.length > 0 ? LEAD + fence(sections.join('')) : '';
}
