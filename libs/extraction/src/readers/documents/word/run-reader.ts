import { commentText } from '../markdown/findings.ts';
import type { Paragraph, TextStyle } from '../markdown/paragraph.ts';
import { checkBox } from '../markdown/symbol-fonts.ts';
import { linearEquation } from '../office/equations.ts';
import { chosenContent } from '../office/parts.ts';
import { integer, type XmlElement } from '../xml.ts';
import { changeInside, type WordContext } from './context.ts';
import { readDrawing, readOldDrawing } from './drawings.ts';
import { fieldLink, OpenFields } from './fields.ts';
import { runVisibility, isOn, type RunFormat } from './styles.ts';

const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);

/** Reads what stands inside the paragraphs of a docx. */
export class RunReader {
  readonly #paragraph: Paragraph;
  readonly #context: WordContext;
  readonly #fields = new OpenFields();

  constructor(paragraph: Paragraph, context: WordContext) {
    this.#paragraph = paragraph;
    this.#context = context;
  }

  read(elements: XmlElement[], format: RunFormat): void {
    for (const element of elements) {
      switch (element.name) {
        case 'r':
          this.#readRun(element, format);
          break;
        case 'pPr':
        case 'sdtPr':
          break;
        case 'oMath':
        case 'oMathPara':
          this.#paragraph.add(linearEquation(element), { change: format.change, hidden: format.hidden });
          break;
        case 'AlternateContent':
          this.read(chosenContent(element), format);
          break;
        case 'subDoc':
          this.#paragraph.addMark('a document', format, () =>
            this.#context.file.findings.embeddedObject('linked document'),
          );
          break;
        default: {
          const { id, instr = '' } = element.attributes;
          const link = element.name === 'hyperlink' ? this.#context.part.link(id) : fieldLink(instr);
          this.read(element.elements, {
            ...format,
            link: link ?? format.link,
            change: changeInside(element, format.change),
          });
        }
      }
    }
  }

  #readRun(run: XmlElement, inherited: RunFormat): void {
    const { file, background } = this.#context;
    let format = file.styles.run(run.child('rPr'), inherited);
    const visibility = runVisibility(format, background, file.hasBackdrop);
    if (visibility) format = { ...format, ...visibility };
    if (this.#fields.link) format = { ...format, link: this.#fields.link };
    for (const element of run.elements) this.#readContent(element, format);
  }

  #readContent(element: XmlElement, style: TextStyle): void {
    const { name, attributes } = element;
    if (name === 'fldChar') {
      this.#readFieldMark(element, style);
      return;
    }
    if (name === 'instrText' || name === 'delInstrText') {
      this.#fields.addInstruction(element.text);
      return;
    }
    if (this.#fields.isInInstruction || name === 'rPr') return;
    const [paragraph, context] = [this.#paragraph, this.#context];
    switch (name) {
      case 't':
      case 'delText': {
        paragraph.add(element.text, style);
        return;
      }
      case 'sym': {
        paragraph.add(String.fromCharCode(parseInt(attributes.char ?? '', 16) || 32), {
          ...style,
          font: attributes.font,
        });
        return;
      }
      case 'ruby': {
        this.read(element.child('rubyBase')?.elements ?? [], style);
        return;
      }
      case 'footnoteReference':
      case 'endnoteReference': {
        paragraph.addMark('a note', style, () => {
          const note = this.#takeNote(element);
          return note ? context.file.findings.note(note.text) : '';
        });
        return;
      }
      case 'commentReference': {
        const comment = this.#takeNote(element);
        if (comment) paragraph.addComment(commentText(comment.author, comment.text));
        return;
      }
      case 'drawing': {
        readDrawing(element, { paragraph, style, context });
        return;
      }
      case 'pict':
      case 'object': {
        readOldDrawing(element, { paragraph, style, context });
        return;
      }
      case 'AlternateContent':
        for (const chosen of chosenContent(element)) this.#readContent(chosen, style);
        return;
      default:
        paragraph.add(CHARACTERS.get(name) ?? '', style);
    }
  }

  #readFieldMark(mark: XmlElement, style: TextStyle): void {
    const type = mark.attributes.fldCharType;
    const shown = type === 'end' ? this.#fields.end() : chosenText(mark.child('ffData'));
    if (!this.#fields.isInInstruction) this.#paragraph.add(shown, { ...style, font: undefined });
    if (type === 'begin') this.#fields.begin();
    if (type === 'separate') this.#fields.beginResult();
  }

  #takeNote({ name, attributes }: XmlElement) {
    const { file } = this.#context;
    const key = `${name.replace('Reference', '')} ${attributes.id ?? ''}`;
    const note = file.notes.get(key);
    file.notes.delete(key);
    return (
      note && {
        author: note.element.attributes.author,
        text: file.textOf(note.element.elements, { file, part: note.part }),
      }
    );
  }
}

/** The state of a form's check box, or the choice in its list. */
function chosenText(field: XmlElement | undefined): string {
  const box = field?.child('checkBox');
  if (box) return checkBox(isOn(box.child('checked') ?? box.child('default')));
  const list = field?.child('ddList');
  return (
    list?.childrenNamed('listEntry')[integer(list.value('result') ?? list.value('default')) ?? 0]?.attributes
      .val ?? ''
  );
}
