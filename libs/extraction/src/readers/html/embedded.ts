import { isDecoration } from '../documents/markdown/decoration.ts';
import type { Findings } from '../documents/markdown/findings.ts';
import type { Paragraph, TextStyle } from '../documents/markdown/paragraph.ts';
import type { StoredPicture } from '../reader.ts';
import { isMarkedDecorative, pictureInAddress, statedSize } from './elements.ts';
import type { Attributes, PageElement } from './selectors.ts';

/** Finds a picture that is kept with the page, as in a book or a mail. */
export type PictureFinder = (address: string) => StoredPicture | undefined;

/** Adds the marks for what a page shows beside its text: pictures, drawings and frames. */
export class EmbeddedContent {
  readonly #paragraph: Paragraph;
  readonly #findings: Findings;
  readonly #findPicture: PictureFinder | undefined;

  constructor(paragraph: Paragraph, findings: Findings, findPicture: PictureFinder | undefined) {
    this.#paragraph = paragraph;
    this.#findings = findings;
    this.#findPicture = findPicture;
  }

  addImage(attributes: Attributes, style: TextStyle): void {
    if (style.hidden) return;
    const { alt, src = '' } = attributes;
    const stored = pictureInAddress(src) ?? this.#findPicture?.(src);
    const size = statedSize(attributes);
    // An empty `alt` declares decoration, but editors also write one for any picture that they insert.
    const isBlank = alt === '' && !stored && size.width === undefined;
    if (isBlank || isMarkedDecorative(attributes) || isDecoration(size))
      this.#paragraph.add(alt ? ` ${alt} ` : '', style);
    else this.#paragraph.add(` ${this.#findings.picture(alt, stored)} `);
  }

  /** An `svg` or `canvas`, with the words that stand in it. One without words or a size is an icon. */
  addDrawing(attributes: Attributes, words: string, style: TextStyle): void {
    const size = statedSize(attributes);
    const description = `${attributes['aria-label'] ?? ''} ${words}`.trim();
    if (style.hidden || isMarkedDecorative(attributes) || isDecoration(size) || (!description && !size.width))
      return;
    this.#paragraph.add(` ${this.#findings.picture(description)} `);
  }

  addObject({ name, attributes }: PageElement, style: TextStyle): void {
    if (style.hidden || isDecoration(statedSize(attributes))) return;
    this.#paragraph.add(` ${this.#findings.embeddedObject(name === 'iframe' ? 'frame' : name)} `);
  }
}
