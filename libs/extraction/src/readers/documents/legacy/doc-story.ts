import { wideText } from '../../../wide-text.ts';
import { WHITE } from '../markdown/colours.ts';
import type { Findings } from '../markdown/findings.ts';
import type { NumberedList } from '../markdown/list-counter.ts';
import { Paragraph, type TextStyle } from '../markdown/paragraph.ts';
import type { TextFlow } from '../markdown/text-flow.ts';
import { CellRows } from '../word/cell-rows.ts';
import { OpenFields } from '../word/fields.ts';
import type { Anchor, DocAnchors } from './doc-anchors.ts';
import { PROPERTY, type Properties } from './doc-properties.ts';
import type { DocStyles } from './doc-styles.ts';
import type { StoredParagraph } from './doc-text.ts';

/** What all the text of one doc shares. */
export interface DocParts {
  findings: Findings;
  styles: DocStyles;
  lists: NumberedList[];
  anchors: DocAnchors;
}

type Place = 'body' | 'margin' | 'apart';

// eslint-disable-next-line no-control-regex -- Word marks structure with control characters
const AROUND_CONTROLS = /([\0-\x08\n-\x1f])/;
const MARK = { picture: '\x01', cellEnd: '\x07', fieldStart: '\x13', fieldResult: '\x14', fieldEnd: '\x15' };
const CHARACTERS = new Map([
  ['\v', '\n'],
  ['\x0e', '\n'],
  ['\x1e', '-'],
]);

/** Reads the paragraphs of a doc's body, or of a note, margin or text box in it. */
export class DocStory {
  readonly #parts: DocParts;
  readonly #place: Place;
  readonly #rows: CellRows;
  readonly #paragraph: Paragraph;
  readonly #fields = new OpenFields();

  constructor(flow: TextFlow, parts: DocParts, place: Place) {
    this.#parts = parts;
    this.#place = place;
    this.#rows = new CellRows(flow);
    this.#paragraph = new Paragraph(parts.findings);
  }

  read(stored: StoredParagraph): void {
    const { styles, lists, anchors } = this.#parts;
    const { properties, characters: inherited, heading } = styles.paragraph(stored);
    const depth = properties.number(PROPERTY.tableDepth) ?? Number(properties.isOn(PROPERTY.isInTable));
    if (properties.isOn(PROPERTY.endsRow) || properties.isOn(PROPERTY.endsInnerRow)) {
      this.#rows.endRow(Math.max(depth, 1), properties.cells);
      return;
    }
    const paragraph = this.#paragraph;
    let style: TextStyle = {};
    for (const { text, position, changes } of stored.spans) {
      const characters = styles.characters(changes, inherited);
      const page = this.#place === 'body' && depth === 0 && !anchors.hasPageColour ? WHITE : undefined;
      style = styles.textStyle(characters, properties, page, anchors.hasBackdrop);
      this.#readSpan(text, position, characters, {
        paragraph,
        style,
        isInMargin: this.#place === 'margin',
        isInCell: depth > 0,
      });
    }

    const flow = this.#rows.flowAt(depth);
    const endsCell =
      stored.spans.at(-1)?.text.endsWith(MARK.cellEnd) || properties.isOn(PROPERTY.endsInnerCell);
    if (style.change?.kind === 'deleted' || paragraph.isAllDeleted) {
      // Accepting the deletion of a paragraph's end joins what is left of it to the next paragraph.
      if (endsCell || !paragraph.hasText) paragraph.writeTo(flow);
    } else {
      const level = properties.number(PROPERTY.listDepth) ?? 0;
      const label = lists[(properties.number(PROPERTY.list) ?? 0) - 1]?.next(level);
      paragraph.writeTo(flow, { label, depth: level, heading: depth > 0 ? undefined : heading });
    }
    if (endsCell) this.#rows.endCell(Math.max(depth, 1));
  }

  end(): void {
    this.#paragraph.writeTo(this.#rows.flowAt(0));
  }

  #readSpan(span: string, position: number, characters: Properties, anchor: Anchor): void {
    const fields = this.#fields;
    const { styles, anchors } = this.#parts;
    const symbol = characters.bytes(PROPERTY.symbol);
    for (const text of span.split(AROUND_CONTROLS)) {
      const style = { ...anchor.style, link: fields.link };
      if (text === MARK.fieldStart) fields.begin();
      else if (text === MARK.fieldResult) fields.beginResult();
      else if (text === MARK.fieldEnd) this.#paragraph.add(fields.end(), style);
      else if (text === MARK.picture) this.#readObject(characters, anchor);
      else if (fields.isInInstruction) fields.addInstruction(text);
      else if (text) {
        anchors.readAt(position, anchor);
        if (AROUND_CONTROLS.test(text)) this.#paragraph.add(CHARACTERS.get(text) ?? '', style);
        else if (!symbol) this.#paragraph.add(text, style);
        else
          this.#paragraph.add(wideText(symbol.subarray(2)).repeat(text.length), {
            ...style,
            font: styles.fonts[symbol.readUInt16LE()],
          });
      }
      position += text.length;
    }
  }

  #readObject(characters: Properties, anchor: Anchor): void {
    const { anchors, findings } = this.#parts;
    const { instruction, isInInstruction } = this.#fields;
    const offset = characters.number(PROPERTY.dataOffset) ?? 0;
    const program = /^\s*(?:EMBED|LINK|CONTROL)\b\s*(\S*)/.exec(instruction)?.[1];
    if (isInInstruction) {
      if (/^\s*FORM/.test(instruction))
        this.#paragraph.add(anchors.formFieldText(offset), { change: anchor.style.change });
    } else if (program !== undefined || characters.isOn(PROPERTY.isObject)) {
      this.#paragraph.addMark('an object', anchor.style, () => findings.embeddedObject(program));
    } else if (!characters.isOn(PROPERTY.isFormData)) anchors.readInlinePicture(offset, anchor);
  }
}
