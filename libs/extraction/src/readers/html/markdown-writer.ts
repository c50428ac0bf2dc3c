import { WHITE } from '../documents/markdown/colours.ts';
import type { Findings } from '../documents/markdown/findings.ts';
import { Paragraph } from '../documents/markdown/paragraph.ts';
import { TableWriter } from '../documents/markdown/table-writer.ts';
import { TextFlow } from '../documents/markdown/text-flow.ts';
import { integer } from '../documents/xml.ts';
import { appearanceOf, type Appearance } from './appearance.ts';
import { BLOCKS, EMBEDDED, inputText, NOT_TEXT, SPACED } from './elements.ts';
import { EmbeddedContent } from './embedded.ts';
import { Counters, HtmlList } from './numbering.ts';
import type { Page } from './page.ts';
import { indexKeys, type Attributes, type PageElement } from './selectors.ts';
import type { Declarations } from './style-sheet.ts';

/** What is left to do when an element closes. */
type Closer = (() => void) | undefined;

interface OpenElement extends PageElement {
  parent: OpenElement | undefined;
  look: Appearance;
  children: number;
  close?: Closer;
}

/** Turns the events of an HTML parser into Markdown as they come. Every opened element must be closed. */
export class MarkdownWriter {
  readonly #page: Page;
  readonly #paragraph: Paragraph;
  readonly #embedded: EmbeddedContent;
  readonly #counters = new Counters();
  #flow: TextFlow;
  #element: OpenElement = {
    name: '',
    attributes: {},
    parent: undefined,
    keys: [],
    position: 1,
    look: { background: WHITE },
    children: 0,
  };
  #table: TableWriter | undefined;
  #list: HtmlList | undefined;
  // The parser leaves a cell or an item open when its end tag is missing and other tags inside it are too.
  #endCell: Closer;
  #endItem: Closer;
  #heading: number | undefined;
  /** The text inside an element whose markup is not followed, such as a script or a drawing. */
  #raw: string[] | undefined;
  #isPreformatted = false;

  constructor(page: Page, flow: TextFlow, findings: Findings) {
    this.#page = page;
    this.#flow = flow;
    if (page.lacksStyles) this.#element.look = {};
    this.#paragraph = new Paragraph(findings);
    this.#embedded = new EmbeddedContent(this.#paragraph, findings, page.picture);
  }

  /** `start` is where the tag begins in the page. */
  open(name: string, attributes: Attributes, start: number): void {
    const parent = this.#element;
    const element: OpenElement = {
      name,
      attributes,
      parent,
      keys: this.#raw ? [] : indexKeys(name, attributes),
      position: ++parent.children,
      look: parent.look,
      children: 0,
    };
    this.#element = element;
    if (this.#raw) {
      // A book wraps a picture that fills its page in a drawing.
      if (name === 'image')
        this.#embedded.addImage({ src: attributes['xlink:href'] ?? attributes.href }, element.look);
      return;
    }
    const css = this.#page.styles.enter(element);
    element.look = appearanceOf(element, css, parent.look, this.#page);
    element.close =
      this.#openContent(element) ??
      (element.look.isRemoved ? undefined : this.#openShown(element, css, start));
  }

  close(): void {
    const element = this.#element;
    element.close?.();
    this.#counters.leave(element);
    this.#page.styles.leave(element);
    this.#element = element.parent ?? element;
  }

  addText(text: string): void {
    const { name, look } = this.#element;
    if (this.#raw) {
      if (!NOT_TEXT.has(name)) this.#raw.push(text);
    } else if (this.#isPreformatted) this.#paragraph.add(text, { hidden: look.hidden, struck: look.struck });
    else this.#paragraph.add(text.replace(/[ \t-\r\xa0]+/g, ' '), look);
  }

  endBlock(): void {
    this.#paragraph.writeTo(this.#flow, { heading: this.#heading }, tidySpaces);
  }

  #openContent(element: OpenElement): Closer {
    const { name, attributes, look } = element;
    const isDrawing = name === 'svg' || name === 'canvas';
    if (
      !isDrawing &&
      !EMBEDDED.has(name) &&
      !NOT_TEXT.has(name) &&
      !(name === 'title' && this.#page.omitsTitle)
    )
      return undefined;
    if (EMBEDDED.has(name)) this.#embedded.addObject(element, look);
    const words: string[] = (this.#raw = []);
    return () => {
      this.#raw = undefined;
      if (isDrawing) this.#embedded.addDrawing(attributes, words.join(' '), look);
    };
  }

  #openShown(element: OpenElement, css: Declarations, start: number): Closer {
    const { name, attributes, look } = element;
    if (name === 'br') this.#paragraph.add('\n');
    if (this.#isPreformatted) return undefined;
    if (name === 'img') this.#embedded.addImage(attributes, look);
    if (name === 'input') this.addText(inputText(attributes));
    const before = this.#page.styles.declaredBefore(element);
    this.#counters.update(css, element);
    this.#counters.update(before, element);
    const number = this.#counters.text(before.content);
    if (name === 'li') {
      this.#endItem?.();
      return (this.#endItem = this.#container(`${number || (this.#list?.marker(element, css) ?? '-')} `));
    }
    const close = this.#openStructure(element, css, start);
    if (number) this.addText(`${number} `);
    if (name === 'option' && attributes.selected !== undefined) this.addText('(selected) ');
    return close;
  }

  #openStructure(element: OpenElement, css: Declarations, start: number): Closer {
    const { name } = element;
    if (BLOCKS.has(name)) return this.#block();
    if (/^h[1-6]$/.test(name)) return this.#openHeading(Number(name[1]));
    switch (name) {
      case 'ul':
      case 'ol':
        return this.#openList(new HtmlList(element, css, this.#page.reversedLengths.get(start)));
      case 'blockquote':
        return this.#container('> ');
      case 'pre':
        return this.#preformatted();
      case 'table':
        return this.#openTable();
      case 'tr':
        this.#endCell?.();
        this.#table?.endStartedRow();
        return () => this.#table?.endRow();
      case 'td':
      case 'th':
        this.#endCell?.();
        return this.#table ? (this.#endCell = this.#cell(this.#table, element.attributes)) : this.#block();
    }
    if (!SPACED.has(name) && !/^(inline-)?(block|flex|grid|table)/.test(css.display ?? '')) return undefined;
    this.#paragraph.add(' ');
    return () => this.#paragraph.add(' ');
  }

  #block(afterwards?: () => void): Closer {
    this.endBlock();
    let isOpen = true;
    return () => {
      if (!isOpen) return;
      isOpen = false;
      this.endBlock();
      afterwards?.();
    };
  }

  #openHeading(level: number): Closer {
    const close = this.#block(() => (this.#heading = undefined));
    this.#heading = level;
    return close;
  }

  #openList(list: HtmlList): Closer {
    const outer = [this.#list, this.#endItem] as const;
    [this.#list, this.#endItem] = [list, undefined];
    return this.#block(() => ([this.#list, this.#endItem] = outer));
  }

  #container(marker: string): Closer {
    const flow = this.#flow;
    const close = this.#block(() => flow.leave());
    flow.enter(marker);
    return close;
  }

  #preformatted(): Closer {
    this.endBlock();
    this.#isPreformatted = true;
    return () => {
      this.#isPreformatted = false;
      this.#paragraph.writeTo(this.#flow, {}, fenced);
    };
  }

  #openTable(): Closer {
    const outer = [this.#table, this.#endCell] as const;
    const table = new TableWriter(this.#flow, { isOnWebPage: true });
    [this.#table, this.#endCell] = [table, undefined];
    return this.#block(() => {
      table.end();
      [this.#table, this.#endCell] = outer;
    });
  }

  #cell(table: TableWriter, { colspan, rowspan }: Attributes): Closer {
    const outer = this.#flow;
    // What stands between cells, such as the mark for a hidden row, must not break the table in two.
    table.addAfterwards(TextFlow.textOf((flow) => this.#paragraph.writeTo(flow, {}, tidySpaces)));
    const close = this.#block(() => {
      // A span of 0 reaches to the end of the table.
      table.addCell(this.#flow.takeOutput(), integer(colspan), rowspan === '0' ? Infinity : integer(rowspan));
      this.#flow = outer;
    });
    this.#flow = new TextFlow();
    return close;
  }
}

function tidySpaces(text: string): string {
  return text
    .replace(/ {2,}/g, ' ')
    .replace(/ ?\n ?/g, '\n')
    .replace(/\n{3,}/g, '\n\n');
}

function fenced(text: string): string {
  const code = text.replace(/^\r?\n/, '').trimEnd();
  const fence = code.includes('```') ? '~~~~' : '```';
  return code && `${fence}\n${code}\n${fence}`;
}
