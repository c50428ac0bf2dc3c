import { isDecoration } from '../markdown/decoration.ts';
import { SHAPES_ONLY, type Findings } from '../markdown/findings.ts';
import { writeEnding } from '../markdown/margins.ts';
import { TextFlow } from '../markdown/text-flow.ts';
import { area, contains, inVisualOrder, overlaps, type Box } from './visual-order.ts';

/** Something on a slide, in any format. */
export interface Shape {
  /** In points. Undefined if the file gives no position. */
  box: Box | undefined;
  kind: 'title' | 'text' | 'footer' | 'picture' | 'connector' | 'figure' | 'decoration';
  /** Its words without marks. A picture has the name of its stored file here. */
  text: string;
  isHidden?: boolean;
  /** A rectangle that nothing shows through. */
  isOpaque?: boolean;
  /** It paints nothing but its text. */
  isBare?: boolean;
  /** `background` is the colour behind its text, if that is known. */
  write(flow: TextFlow, background?: string): void;
}

export interface Slide {
  isHidden: boolean;
  /** From the back to the front. */
  shapes: Shape[];
  /** The slide's one plain colour, if it is known to have one. */
  background?: string | undefined;
  /** The shapes of its layout and master. */
  templateShapes?: Shape[];
  /** An animation can move a shape onto the slide, or uncover what is behind it. */
  isAnimated: boolean;
  notes(): string;
  comments: string[];
}

/** A picture that comes again in the same place is a logo, unless it covers more of the slide than this. */
const LARGEST_LOGO_SHARE = 0.06;
/** One line or a few shapes without text decorate a slide. From these counts on, they are a drawing. */
const FEWEST_CONNECTORS = 2;
const FEWEST_FIGURES = 8;
/** Looking for covered text compares every two shapes. */
const MOST_COVERS = 200;

/** Writes slides one by one, each under its label and in the order in which it is read. */
export class DeckWriter {
  /** The slide's own box, if it is known. */
  page: Box | undefined;
  readonly #findings: Findings;
  readonly #flow = new TextFlow();
  readonly #footers = new Set<string>();
  readonly #smallPictures = new Set<string>();
  #slides = 0;

  constructor(findings: Findings) {
    this.#findings = findings;
  }

  /** Gives the slide's Markdown. */
  write(slide: Slide): string {
    const flow = this.#flow;
    flow.writeBlock(`[Slide ${++this.#slides}${slide.isHidden ? ', hidden' : ''}]`);
    const unseen = this.#unseen(slide);
    const shapes = slide.shapes.filter((shape) => !unseen.has(shape));
    const ofKind = (kind: Shape['kind']) => shapes.filter((shape) => shape.kind === kind);
    const content = shapes.filter(({ kind, text, box }) =>
      kind === 'picture' ? !this.#isDecoration(text, box) : kind === 'text',
    );
    const placed = content.flatMap(({ box, kind, text }, index) =>
      box ? [{ box, text: kind === 'text' ? text : '', shape: content[index] }] : [],
    );
    const behind = backgroundFinder(slide);
    for (const title of ofKind('title')) title.write(flow, behind(title));
    for (const shape of content) if (!shape.box) shape.write(flow);
    for (const { shape } of inVisualOrder(placed)) shape?.write(flow, behind(shape));
    if (ofKind('connector').length >= FEWEST_CONNECTORS || ofKind('figure').length >= FEWEST_FIGURES) {
      flow.writeBlock(this.#findings.picture(SHAPES_ONLY));
    }
    if ([...unseen].some(({ kind, text }) => kind !== 'picture' && text.trim()))
      flow.writeBlock(this.#findings.hiddenText());
    for (const footer of ofKind('footer')) this.addFooter(TextFlow.textOf((inner) => footer.write(inner)));

    for (const comment of slide.comments) flow.writeBlock(comment);
    const notes = slide.notes().trim();
    if (notes) flow.writeBlock(`Speaker notes:\n${notes.replace(/^/gm, '> ').replace(/^> $/gm, '>')}`);
    return flow.takeOutput();
  }

  /** Text that stands on many slides is given once, at the end. */
  addFooter(text: string): void {
    this.#footers.add(text);
  }

  end(): string {
    writeEnding(this.#flow, this.#findings, this.#footers);
    return this.#flow.takeOutput();
  }

  /** The shapes that are switched off, lie beside the slide, or are covered by a later one. */
  #unseen({ shapes, isAnimated }: Slide): Set<Shape> {
    const { page } = this;
    const unseen = new Set<Shape>();
    const covers: Box[] = [];
    for (const shape of shapes.toReversed()) {
      const { box, isHidden, isOpaque } = shape;
      const isOutside =
        box && page && (box.left >= page.right || box.top >= page.bottom || box.right < 0 || box.bottom < 0);
      const isCovered = box && area(box) > 0 && covers.some((cover) => contains(cover, box));
      if (isHidden || (!isAnimated && (isOutside || isCovered))) unseen.add(shape);
      else if (isOpaque && box && covers.length < MOST_COVERS) covers.push(box);
    }
    return unseen;
  }

  #isDecoration(name: string, box: Box | undefined): boolean {
    if (!box) return false;
    if (isDecoration({ width: box.right - box.left, height: box.bottom - box.top })) return true;
    if (!this.page || area(box) > area(this.page) * LARGEST_LOGO_SHARE) return false;
    const key = `${name} ${box.left} ${box.top}`;
    const isRepeated = this.#smallPictures.has(key);
    this.#smallPictures.add(key);
    return isRepeated;
  }
}

/** Gives a function that tells the colour behind a shape's text, where nothing but the slide itself can lie there. */
function backgroundFinder({ shapes, templateShapes = [], background, isAnimated }: Slide) {
  const painted = [...templateShapes, ...shapes].filter(({ isBare }) => !isBare);
  return ({ box, isBare }: Shape): string | undefined => {
    if (!box || !isBare || isAnimated || painted.length > MOST_COVERS) return undefined;
    return painted.some((other) => !other.box || overlaps(other.box, box)) ? undefined : background;
  };
}
