import { findQuote } from '#excerpt';
import { pictureMark } from '../../../marks.ts';
import type { Figure } from '../../../results.ts';
import type { FigureDraft } from './draft-figures.ts';

/** Numbers the figures of a document and marks them in its text. Give it the pages in order. */
export class FigureMarks {
  readonly figures: Figure[] = [];
  readonly #seen = new Set<string>();

  mark(page: number, text: string, drafts: FigureDraft[]): string {
    // What stands unchanged in the same place on an earlier page belongs to the design.
    const fresh = drafts.filter(({ fingerprint }) => !this.#seen.has(fingerprint));
    const placed = fresh
      .map((draft) => ({ ...draft, at: offsetOf(draft, text) }))
      .sort((a, b) => a.at - b.at);
    let [marked, from] = ['', 0];
    for (const { at, box, alternativeText, fingerprint } of placed) {
      this.#seen.add(fingerprint);
      const picture = this.figures.length + 1;
      this.figures.push({ picture, page, pageShare: box.width * box.height, box });
      const mark = pictureMark(picture, alternativeText);
      marked += at === 0 ? `${mark}\n` : `${text.slice(from, at)}\n${mark}`;
      from = at;
    }
    return marked + text.slice(from);
  }
}

/** The end of the line that the figure follows. If layout has changed that line, the figure ends the page. */
function offsetOf({ after }: FigureDraft, text: string): number {
  if (!after) return 0;
  // The line's first and last words may have been joined to the rest of a hyphenated word.
  const words = after.text.split(' ');
  const inner = words.slice(1, -1).join(' ');
  let found =
    findQuote(text, after.text) ?? findQuote(text, inner) ?? findQuote(text, words.slice(-2).join(' '));
  for (let skipped = 0; found && skipped < after.repeats; skipped++)
    found = findQuote(text, after.text, found.end) ?? found;
  if (!found) return text.length;
  // A mark between the rows of a table would split it, so it goes after the last row.
  const lineStart = text.lastIndexOf('\n', found.end - 1) + 1;
  const [lines = ''] = /^(?:.*\t.*(?:\n.*\t.*)*|.*)/.exec(text.slice(lineStart)) ?? [];
  return lineStart + lines.length;
}
