import { isCover } from '../markdown/colours.ts';
import {
  FEWEST_SHAPES_IN_DRAWING,
  isDecoration,
  TWIPS_PER_POINT,
  type Size,
} from '../markdown/decoration.ts';
import { commentText, SHAPES_ONLY, type Findings } from '../markdown/findings.ts';
import type { Paragraph, TextStyle } from '../markdown/paragraph.ts';
import { checkBox } from '../markdown/symbol-fonts.ts';
import type { DocFile, Entry } from './doc-file.ts';
import { ART, ArtShape, inlinePicture } from './office-art.ts';
import { BinaryRecord, Cursor } from './records.ts';

const PICTURE = {
  headerBytes: 68,
  kind: 6,
  width: 28,
  height: 30,
  widthScale: 32,
  heightScale: 34,
  hasName: 0x66,
};
const FIELD = { checkBox: 1, list: 2, noResult: 25, textsBeforeList: 5 };
const COMMENT = { bytes: 30, author: 20 };
const SHAPE_ANCHOR_BYTES = 26;
const TEXT_BOX_BYTES = 22;

export interface Anchor {
  paragraph: Paragraph;
  style: TextStyle;
  isInMargin: boolean;
  isInCell: boolean;
}

type TextOf = (range: Entry | undefined, isInMargin?: boolean) => string;

/** What single characters of a doc stand for: notes, comments, pictures and shapes. */
export class DocAnchors {
  /** Whether a shape has been met that white text could be standing on. */
  hasBackdrop = false;
  hasPageColour = false;
  readonly #file: DocFile;
  readonly #findings: Findings;
  readonly #textOf: TextOf;
  /** By the position of their character. Each is taken out once it is read. */
  readonly #anchored = new Map<number, (anchor: Anchor) => void>();
  readonly #shapes = new Map<number, ArtShape[]>();
  #pictures: BinaryRecord[] = [];

  constructor(file: DocFile, findings: Findings, textOf: TextOf) {
    this.#file = file;
    this.#findings = findings;
    this.#textOf = textOf;
    for (const kind of ['footnote', 'endnote'] as const) {
      const texts = file.entries(`${kind}Texts`, 0, `${kind}s`);
      file.entries(`${kind}Marks`, 2).forEach(({ start }, index) => {
        this.#anchored.set(start, ({ paragraph, style }) =>
          paragraph.addMark('a note', style, () => findings.note(textOf(texts[index]))),
        );
      });
    }
    this.#findComments();
    this.#findShapes();
  }

  readAt(position: number, anchor: Anchor): void {
    const read = this.#anchored.get(position);
    this.#anchored.delete(position);
    read?.(anchor);
  }

  readInlinePicture(offset: number, anchor: Anchor): void {
    const { data } = this.#file;
    if (offset + PICTURE.headerBytes > data.length) {
      this.#addPicture(anchor, {}, { description: '' });
      return;
    }
    const header = data.subarray(offset, offset + data.readUInt32LE(offset));
    const side = (goal: number, scale: number) =>
      (header.readUInt16LE(goal) / TWIPS_PER_POINT) * (header.readUInt16LE(scale) / 1000);
    const nameBytes =
      header.readUInt16LE(PICTURE.kind) === PICTURE.hasName ? header.readUInt8(PICTURE.headerBytes) + 1 : 0;
    const size = {
      width: side(PICTURE.width, PICTURE.widthScale),
      height: side(PICTURE.height, PICTURE.heightScale),
    };
    this.#addPicture(anchor, size, inlinePicture(header.subarray(PICTURE.headerBytes + nameBytes)));
  }

  /** The state of a form's check box, or the choice in its list. */
  formFieldText(offset: number): string {
    const field = new Cursor(this.#file.data, offset + PICTURE.headerBytes + 4);
    const bits = field.number(2);
    const [kind, stated] = [bits & 0x3, (bits >> 2) & 0x1f];
    if (kind !== FIELD.checkBox && kind !== FIELD.list) return '';
    const skipText = () => field.bytes(field.number(2) * 2 + 2);
    field.bytes(4);
    skipText();
    const usual = field.number(2);
    const result = stated === FIELD.noResult ? usual : stated;
    if (kind === FIELD.checkBox) return checkBox(result === 1);
    for (let count = 0; count < FIELD.textsBeforeList; count++) skipText();
    const count = field.bytes(6).readUInt16LE(2);
    return Array.from({ length: count }, () => field.string())[result] ?? '';
  }

  #findComments(): void {
    const authors: string[] = [];
    for (const names = new Cursor(this.#file.table('commentAuthors')); !names.isAtEnd;)
      authors.push(names.string());
    const texts = this.#file.entries('commentTexts', 0, 'comments');
    this.#file.entries('commentMarks', COMMENT.bytes).forEach(({ start, data }, index) => {
      const author = authors[data.readUInt16LE(COMMENT.author)];
      this.#anchored.set(start, ({ paragraph }) =>
        paragraph.addComment(commentText(author, this.#textOf(texts[index]))),
      );
    });
  }

  #findShapes(): void {
    const drawings = this.#file.table('drawings');
    // The pictures come first. Then come the drawings of the body and the margins, each after one byte.
    for (let at = 0; at + 1 < drawings.length;) {
      const record = new BinaryRecord(drawings, at);
      if (at === 0) this.#pictures = record.findAll(ART.pictureEntry);
      at += record.size + 1;
      // A shape outside any group is the colour or picture of the page.
      this.hasPageColour ||= record.children.some(
        (it) => it.type === ART.shape && new ArtShape(it).hasFillColour,
      );
      for (const member of record.child(ART.group)?.children ?? []) {
        const shapes = (member.type === ART.shape ? [member] : member.findAll(ART.shape)).map(
          (it) => new ArtShape(it),
        );
        if (shapes[0]) this.#shapes.set(shapes[0].id, shapes);
      }
    }
    for (const [place, story] of [
      ['body', 'body'],
      ['margin', 'margins'],
    ] as const) {
      const boxes = this.#file.entries(`${place}BoxTexts`, TEXT_BOX_BYTES, `${place}Boxes`);
      for (const { start, data } of this.#file.entries(`${place}Shapes`, SHAPE_ANCHOR_BYTES, story)) {
        const side = (from: number) =>
          (data.readInt32LE(from + 8) - data.readInt32LE(from)) / TWIPS_PER_POINT;
        const shapes = this.#shapes.get(data.readUInt32LE()) ?? [];
        this.#anchored.set(start, (anchor) =>
          this.#readShapes(shapes, { width: side(4), height: side(8) }, boxes, anchor),
        );
      }
    }
  }

  #readShapes(shapes: ArtShape[], size: Size, boxes: (Entry | undefined)[], anchor: Anchor): void {
    const { paragraph, style } = anchor;
    const [first] = shapes;
    const isBox =
      shapes.length === 1 && first?.isOpaqueRectangle && !first.textBoxNumber && !first.isBehindText;
    if (!isBox || !isCover(first.fillColour, size.height)) this.hasBackdrop = true;
    else if (!anchor.isInMargin) paragraph.addCoveringBox(style);
    if (shapes.length > FEWEST_SHAPES_IN_DRAWING)
      this.#addPicture(anchor, size, { description: SHAPES_ONLY });
    else if (!anchor.isInMargin && shapes[0]?.isConnector) paragraph.addArrow(style);
    for (const shape of shapes) {
      const { pictureNumber, textBoxNumber, description, wordArt } = shape;
      if (pictureNumber)
        this.#addPicture(anchor, size, {
          description,
          stored: shape.storedPicture(this.#pictures[pictureNumber - 1], this.#file.main),
        });
      paragraph.add(wordArt && ` ${wordArt} `, style);
      // Boxes that are linked share one text.
      const text = this.#textOf(boxes[textBoxNumber - 1], anchor.isInMargin);
      if (textBoxNumber <= boxes.length && textBoxNumber > 0) boxes[textBoxNumber - 1] = undefined;
      if (style.hidden || style.change?.kind === 'deleted' || shape.isHidden)
        paragraph.add(text, { hidden: !style.change, change: style.change });
      else paragraph.attach(text);
    }
  }

  #addPicture(
    { paragraph, style, isInMargin, isInCell }: Anchor,
    size: Size,
    { description, stored }: Partial<ReturnType<typeof inlinePicture>>,
  ): void {
    if (!isInMargin && !isDecoration(size, isInCell))
      paragraph.addMark('a picture', style, () => this.#findings.picture(description, stored));
  }
}
