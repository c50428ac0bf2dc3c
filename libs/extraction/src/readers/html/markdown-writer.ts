import {
  BLOCKS,
  isUnseen,
  SPACED,
  spanRewriter,
  standInText,
  wholeNumber,
  type Attributes,
} from './elements.ts';
import { TableWriter } from './table-writer.ts';
import { TextFlow } from './text-flow.ts';

/** What is left to do when an element closes. */
type Closer = (() => void) | undefined;

/** Turns the events of an HTML parser into Markdown as they come. Every opened element must be closed. */
export class MarkdownWriter {
  readonly page = new TextFlow();
  #flow = this.page;
  readonly #closers: Closer[] = [];
  #table: TableWriter | undefined;
  #nextMarker = () => '- ';
  // The parser leaves a cell or an item open when its end tag is missing and other tags inside it are too.
  #endCell: Closer;
  #endItem: Closer;
  #headingPrefix = '';
  #isUnseen = false;
  #isPreformatted = false;

  onopentag(name: string, attributes: Attributes): void {
    this.#closers.push(this.#isUnseen ? undefined : this.#open(name, attributes));
  }

  onclosetag(): void {
    this.#closers.pop()?.();
  }

  ontext(text: string): void {
    if (!this.#isUnseen) this.#flow.add(this.#isPreformatted ? text : text.replace(/[ \t-\r\xa0]+/g, ' '));
  }

  onend(): void {
    this.#endBlock();
  }

  #open(name: string, attributes: Attributes): Closer {
    if (isUnseen(name, attributes)) {
      this.#isUnseen = true;
      return () => (this.#isUnseen = false);
    }
    if (name === 'br') this.#flow.add('\n');
    if (this.#isPreformatted) return undefined;
    if (name === 'img' || name === 'input') this.ontext(standInText(name, attributes));
    if (SPACED.has(name)) {
      this.#flow.add(' ');
      return () => this.#flow.add(' ');
    }
    const rewrite = spanRewriter(name, attributes);
    if (rewrite) return this.#flow.startSpan().bind(null, rewrite);
    if (BLOCKS.has(name)) return this.#block();
    if (/^h[1-6]$/.test(name)) return this.#heading(Number(name[1]));
    return this.#openStructure(name, attributes);
  }

  #openStructure(name: string, attributes: Attributes): Closer {
    switch (name) {
      case 'ul':
      case 'ol':
        return this.#list(name === 'ol' ? wholeNumber(attributes.start) : null);
      case 'li':
        this.#endItem?.();
        return (this.#endItem = this.#container(this.#nextMarker()));
      case 'blockquote':
        return this.#container('> ');
      case 'pre':
        return this.#preformatted();
      case 'table':
        return this.#openTable();
      case 'tr':
        this.#endCell?.();
        this.#table?.endRow();
        return this.#block(() => this.#table?.endRow());
      case 'td':
      case 'th':
        this.#endCell?.();
        return this.#table ? (this.#endCell = this.#cell(this.#table, attributes)) : this.#block();
      default:
        return undefined;
    }
  }

  #endBlock(): void {
    this.#flow.endBlock(this.#headingPrefix);
  }

  #block(afterwards?: () => void): Closer {
    this.#endBlock();
    let isOpen = true;
    return () => {
      if (!isOpen) return;
      isOpen = false;
      this.#endBlock();
      afterwards?.();
    };
  }

  #heading(level: number): Closer {
    const close = this.#block(() => (this.#headingPrefix = ''));
    this.#headingPrefix = `${'#'.repeat(level)} `;
    return close;
  }

  #list(firstNumber: number | null): Closer {
    const outer = [this.#nextMarker, this.#endItem] as const;
    this.#endItem = undefined;
    let count = 0;
    this.#nextMarker = () => (firstNumber === null ? '- ' : `${firstNumber + count++}. `);
    return this.#block(() => ([this.#nextMarker, this.#endItem] = outer));
  }

  #container(marker: string): Closer {
    const flow = this.#flow;
    const close = this.#block(() => flow.leave());
    flow.enter(marker);
    return close;
  }

  #preformatted(): Closer {
    this.#endBlock();
    this.#isPreformatted = true;
    return () => {
      this.#isPreformatted = false;
      const code = this.#flow
        .takeInline()
        .replace(/^\r?\n/, '')
        .trimEnd();
      const fence = code.includes('```') ? '~~~~' : '```';
      if (code) this.#flow.writeBlock(`${fence}\n${code}\n${fence}`);
    };
  }

  #openTable(): Closer {
    const outer = [this.#table, this.#endCell] as const;
    this.#endCell = undefined;
    const table = (this.#table = new TableWriter(this.#flow));
    return this.#block(() => {
      table.endRow();
      [this.#table, this.#endCell] = outer;
    });
  }

  #cell(table: TableWriter, { colspan, rowspan }: Attributes): Closer {
    const outer = this.#flow;
    const close = this.#block(() => {
      table.addCell(this.#flow.takeOutput(), wholeNumber(colspan), wholeNumber(rowspan));
      this.#flow = outer;
    });
    this.#flow = new TextFlow();
    return close;
  }
}
