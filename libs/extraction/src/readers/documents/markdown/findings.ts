import { HIDDEN_TEXT_MARK, pictureMark } from '../../../marks.ts';
import type { Figure } from '../../../results.ts';
import type { Warning } from '../../../warnings.ts';
import type { StoredPicture } from '../../reader.ts';

/** The description of a drawing that has none of its own. */
export const SHAPES_ONLY = 'Drawing: only the text of its shapes is given';

/** A file with hundreds of kinds of embedded objects must not fill the prompt with warnings. */
const MOST_WARNINGS = 12;
const LONGEST_NAME = 80;

/** Collects what one document holds beside its running text, and gives the marks that stand for it. */
export class Findings {
  /** In the order of their numbers. A picture that cannot be shown is undefined. */
  readonly pictures: (StoredPicture | undefined)[] = [];
  readonly #warnings = new Map<string, Warning>();
  #notes: string[] = [];
  #noteCount = 0;
  #lastArrow: number | undefined;
  #isDamaged = false;
  #hasWhiteText = false;

  get warnings(): Warning[] {
    return [...this.#warnings.values()];
  }

  get figures(): Figure[] {
    return this.pictures.flatMap((stored, index) => (stored ? [{ picture: index + 1, page: null }] : []));
  }

  get isDamaged(): boolean {
    return this.#isDamaged;
  }

  warn(code: Warning['code'], detail: string): void {
    if (code !== 'not_read' || this.#warnings.size < MOST_WARNINGS)
      this.#warnings.set(detail, { code, detail });
  }

  damaged(): void {
    this.#isDamaged = true;
    this.warn('damaged', 'The file is damaged, so some of its content may be missing.');
  }

  trackedChange(): void {
    this.warn(
      'tracked_changes',
      'The document has tracked changes. Its text is given as if they were accepted, and a line that ' +
        'starts with "[Tracked" tells what was deleted and inserted.',
    );
  }

  hiddenText(): string {
    this.warn('hidden_content', 'The file has hidden text, which is left out.');
    return HIDDEN_TEXT_MARK;
  }

  /** For white text that a shape or a style sheet may or may not put a colour behind. The first is quoted. */
  whiteText(text: string): void {
    if (this.#hasWhiteText) return;
    this.#hasWhiteText = true;
    const start = oneLine(text).slice(0, LONGEST_NAME);
    this.warn(
      'hidden_content',
      `The file has white text that may not show on its page, such as "${start}". It is read like any other.`,
    );
  }

  /** What a box covers depends on how the page is laid out, which is not worked out here. */
  coveringBox(): string {
    this.warn(
      'hidden_content',
      'A black or white box lies over the page. Text that it covers is read like any other, though the page does not show it.',
    );
    return '[A box may cover text near here]';
  }

  /** `name` is what the file calls the object, such as `Excel.Sheet.12`. */
  embeddedObject(name = ''): string {
    const label = oneLine(name).slice(0, LONGEST_NAME);
    this.warn('not_read', `An embedded object${label && ` (${label})`} was not read.`);
    return `[Embedded object not read${label && `: ${label}`}]`;
  }

  picture(alternativeText?: string, stored?: StoredPicture): string {
    return pictureMark(this.pictures.push(stored), alternativeText);
  }

  /** A flow chart is often made of loose boxes and arrows. Arrows that follow each other share one mark. */
  arrow(): string {
    if (this.#lastArrow === this.pictures.length) return '';
    this.#lastArrow = this.pictures.length + 1;
    return this.picture(SHAPES_ONLY);
  }

  /** Keeps a footnote or endnote for the end of the document, and gives the mark that refers to it. */
  note(markdown: string): string {
    const mark = `[^${++this.#noteCount}]`;
    this.#notes.push(`${mark}: ${markdown.trim().replace(/\n+/g, '\n')}`);
    return mark;
  }

  takeNotes(): string[] {
    const notes = this.#notes;
    this.#notes = [];
    return notes;
  }
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function commentText(author: string | undefined, text: string): string {
  return `(Comment${author ? ` by ${oneLine(author)}` : ''}: ${oneLine(text)})`;
}
