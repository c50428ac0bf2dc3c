import { WHITE } from '../markdown/colours.ts';
import { commentText } from '../markdown/findings.ts';
import { Paragraph, type TextStyle } from '../markdown/paragraph.ts';
import { bullet } from '../markdown/symbol-fonts.ts';
import { TextFlow } from '../markdown/text-flow.ts';
import { CellRows, type CellShape } from '../word/cell-rows.ts';
import { fieldLink, fieldSymbol } from '../word/fields.ts';
import { applyControl, CHARACTERS, headingLevel, plainFormats, tableDepth, textStyle } from './formats.ts';
import {
  addPicture,
  chosenText,
  instructionOf,
  isCoveringBox,
  shapeProperty,
  type RtfFile,
} from './objects.ts';
import { Group, type Control, type RtfNode } from './syntax.ts';

const NOT_TEXT = new Set(
  'info nonshppict nonesttables xe tc pn fldinst ftnsep ftnsepc aftnsep aftnsepc'.split(' '),
);
/** Optional groups whose content is read like any other text. */
const WRAPPERS = new Set(['shppict', 'nesttableprops', 'ud', 'moMath', 'moMathPara']);
const CODE_PAGES = new Map(Object.entries({ mac: 10000, pc: 437, pca: 850 }));
/** What stands around the parts of an equation when it is written on one line. */
const EQUATION_MARKS = new Map(
  Object.entries({ mnum: '(%)/', mden: '(%)', msup: '^(%)', msub: '_(%)', mrad: '√(%)', md: '(%)' }),
);

/** Reads the text of an RTF file's body, or of a note, margin or text box in it. */
export class RtfTextReader {
  readonly #file: RtfFile;
  readonly #place: 'body' | 'margin' | 'apart';
  readonly #rows: CellRows;
  readonly #paragraph: Paragraph;
  #formats = plainFormats();
  /** Text waits here until it is whole, because one character can take several bytes. */
  #bytes = '';
  #bytesToSkip = 0;
  /** The label that the file spells out for readers that know no lists. */
  #statedLabel: string | undefined;
  #commentAuthor: string | undefined;
  #shapes: CellShape[] = [];
  #outerShapes: CellShape[] = [];
  #continuesAbove = false;
  /** Whether the row was described before its text, with no colour in any cell. */
  #isRowPlain = false;

  constructor(flow: TextFlow, file: RtfFile, place: 'body' | 'margin' | 'apart' = 'body') {
    this.#file = file;
    this.#place = place;
    this.#rows = new CellRows(flow);
    this.#paragraph = new Paragraph(file.findings);
  }

  read(node: RtfNode): void {
    if (typeof node === 'string') {
      this.#bytes += node.slice(this.#bytesToSkip);
      this.#bytesToSkip = Math.max(0, this.#bytesToSkip - node.length);
      return;
    }
    this.#flush();
    if (node instanceof Group) this.#readGroup(node);
    else this.#readControl(node);
  }

  end(): void {
    this.#flush();
    if (this.#paragraph.hasText) this.#endParagraph(tableDepth(this.#formats.paragraph), true);
    this.#paragraph.writeTo(this.#rows.flowAt(0));
  }

  get #style(): TextStyle {
    const { tables, hasBackdrop, hasPageColour } = this.#file;
    const depth = tableDepth(this.#formats.paragraph);
    const isOnPage =
      this.#place === 'body' && !hasPageColour && (depth === 0 || (depth === 1 && this.#isRowPlain));
    return textStyle(this.#formats, tables, isOnPage ? WHITE : undefined, hasBackdrop);
  }

  #flush(): void {
    if (this.#bytes)
      this.#paragraph.add(this.#file.tables.decode(this.#bytes, this.#formats.character.f), this.#style);
    [this.#bytes, this.#bytesToSkip] = ['', 0];
  }

  #readControl(control: Control): void {
    const { word, value = 0 } = control;
    const { tables } = this.#file;
    const depth = tableDepth(this.#formats.paragraph);
    const character = CHARACTERS.get(word);
    if (character) {
      this.#paragraph.add(character, { ...this.#style, font: undefined });
      return;
    }
    switch (word) {
      case 'u':
        this.#bytesToSkip = Math.max(0, this.#formats.fallbackBytes);
        {
          this.#paragraph.add(String.fromCharCode(value), this.#style);
          return;
        }
      case 'par': {
        this.#endParagraph(depth);
        return;
      }
      case 'sect':
      case 'page':
        if (this.#paragraph.hasText) this.#endParagraph(depth);
        return;
      case 'cell':
      case 'nestcell':
        this.#endParagraph(word === 'cell' ? 1 : Math.max(depth, 2), true);
        {
          this.#rows.endCell(word === 'cell' ? 1 : Math.max(depth, 2));
          return;
        }
      case 'row': {
        this.#rows.endRow(1, this.#shapes);
        this.#isRowPlain = false;
        return;
      }
      case 'nestrow':
        this.#rows.endRow(Math.max(depth, 2), this.#shapes);
        this.#shapes = this.#outerShapes;
        return;
      case 'trowd':
        [this.#outerShapes, this.#shapes] = [this.#shapes, []];
        this.#isRowPlain = true;
        return;
      case 'clcbpat':
      case 'clcbpatraw':
      case 'clshdng':
      case 'trcbpat':
        this.#isRowPlain &&= value === 0;
        return;
      case 'clvmrg':
        this.#continuesAbove = true;
        return;
      case 'cellx':
        this.#shapes.push({ right: value, continuesAbove: this.#continuesAbove });
        this.#continuesAbove = false;
        return;
    }
    if (word === 'deff') tables.defaultFont = value;
    tables.codePage = word === 'ansicpg' ? value : (CODE_PAGES.get(word) ?? tables.codePage);
    this.#formats = applyControl(this.#formats, control);
  }

  #endParagraph(depth: number, isLast = false): void {
    const { tables } = this.#file;
    const { paragraph } = this.#formats;
    const stated = this.#statedLabel;
    this.#statedLabel = undefined;
    const flow = this.#rows.flowAt(depth);
    // Accepting the deletion of a paragraph's end joins what is left of it to the next paragraph.
    const isEndDeleted = this.#style.change?.kind === 'deleted';
    if (isEndDeleted && this.#paragraph.hasText && !isLast) return;
    if (this.#paragraph.isAllDeleted || (isEndDeleted && !isLast)) {
      this.#paragraph.writeTo(flow);
      return;
    }
    const level = paragraph.ilvl ?? 0;
    const label = tables.nextLabel(paragraph.ls, level) ?? stated;
    this.#paragraph.writeTo(flow, {
      label,
      depth: level,
      heading: depth ? undefined : headingLevel(paragraph, tables),
    });
  }

  #readGroup(group: Group): void {
    const { name } = group;
    const { tables, findings, headers, footers } = this.#file;
    const paragraph = this.#paragraph;
    if (NOT_TEXT.has(name) || tables.add(group)) return;
    if (/^(header|footer)[lrf]?$/.test(name))
      (name[0] === 'h' ? headers : footers).push(this.#textOf(group, 'margin'));
    else if (name === 'footnote')
      paragraph.addMark('a note', this.#style, () => findings.note(this.#textOf(group)));
    else if (name === 'atnauthor') this.#commentAuthor = tables.plainText(group);
    else if (name === 'annotation')
      paragraph.addComment(commentText(this.#commentAuthor, this.#textOf(group)));
    else if (name === 'listtext' || name === 'pntext') {
      const label = this.#textOf(group).replaceAll('*', '').trim();
      this.#statedLabel = /[\p{N}.)]|\p{L}{2}/u.test(label) ? label : label && bullet(label);
    } else if (name === 'pict') this.#addPicture(group, group);
    else if (name === 'object') {
      paragraph.addMark('an object', this.#style, () =>
        findings.embeddedObject(group.findAll('objclass')[0]?.text),
      );
    } else if (['shp', 'shpgrp', 'do', 'background'].includes(name)) this.#readShape(group);
    else if (name === 'field') this.#readField(group);
    else if (name === 'upr') this.#readInside(group.findAll('ud'));
    else if (!group.isOptional || WRAPPERS.has(name)) {
      const [before = '', after = ''] = EQUATION_MARKS.get(name)?.split('%') ?? [];
      paragraph.add(before);
      this.#readInside(group.nodes);
      paragraph.add(after);
    }
  }

  #readInside(nodes: RtfNode[], link = this.#formats.link): void {
    const outer = this.#formats;
    this.#formats = { ...outer, link };
    for (const node of nodes) this.read(node);
    this.#flush();
    this.#formats = outer;
  }

  #readField(field: Group): void {
    const instruction = instructionOf(field);
    const shown = chosenText(field, this.#file.tables) ?? fieldSymbol(instruction);
    if (shown !== undefined) this.#paragraph.add(shown, { ...this.#style, font: undefined });
    else
      this.#readInside(
        field.groups.find(({ name }) => name === 'fldrslt')?.nodes ?? [],
        fieldLink(instruction),
      );
  }

  #readShape(shape: Group): void {
    this.#file.hasPageColour ||= shape.name === 'background';
    // What follows the instructions is the same shape again, for older readers.
    const content = shape.findAll('shpinst')[0] ?? shape;
    const boxes = [...content.findAll('shptxt'), ...content.findAll('dptxbxtext')];
    if (boxes.length > 0 || !isCoveringBox(content, this.#file.tables)) this.#file.hasBackdrop = true;
    else if (this.#place !== 'margin') this.#paragraph.addCoveringBox(this.#style);
    const words = shapeProperty(content, 'gtextUNICODE', this.#file.tables);
    this.#paragraph.add(words && ` ${words} `, this.#style);
    for (const picture of content.findAll('sp').flatMap((it) => it.findAll('pict')))
      this.#addPicture(picture, content);
    const hasArrow = Number(shapeProperty(content, 'lineEndArrowhead', this.#file.tables)) > 0;
    if (hasArrow && this.#place !== 'margin') this.#paragraph.addArrow(this.#style);
    for (const box of boxes)
      this.#paragraph.attach(this.#textOf(box, this.#place === 'margin' ? 'margin' : 'apart'));
  }

  #addPicture(picture: Group, holder: Group): void {
    const isInCell = tableDepth(this.#formats.paragraph) > 0;
    if (this.#place !== 'margin')
      addPicture(picture, holder, this.#paragraph, this.#style, this.#file, isInCell);
  }

  #textOf(group: Group, place: 'margin' | 'apart' = 'apart'): string {
    return TextFlow.textOf((flow) => {
      const reader = new RtfTextReader(flow, this.#file, place);
      reader.#formats = { ...plainFormats(), fallbackBytes: this.#formats.fallbackBytes };
      for (const node of group.nodes) reader.read(node);
      reader.end();
    });
  }
}
