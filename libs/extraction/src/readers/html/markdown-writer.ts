import { shiftDigits } from '../shift-digits.ts';
import { TableWriter } from './table-writer.ts';
import { TextFlow } from './text-flow.ts';

type Attributes = Partial<Record<string, string>>;

/** What is left to do when an element closes. */
type Closer = (() => void) | undefined;

const tags = (names: string) => new Set(names.split(' '));
const UNSEEN = tags('script style template noscript svg iframe datalist annotation rp rt xml');
const BLOCKS = tags(
  'address article aside body caption center dd details dialog div dl dt fieldset figcaption figure footer ' +
    'form header hr legend main nav p section summary title',
);
const SPACED = tags('button label option select textarea');
const SPANS = new Map<string, (text: string) => string>([
  ['b', (text) => `**${text}**`],
  ['strong', (text) => `**${text}**`],
  ['i', (text) => `*${text}*`],
  ['em', (text) => `*${text}*`],
  ['s', (text) => `~~${text}~~`],
  ['del', (text) => `~~${text}~~`],
  ['code', (text) => `\`${text}\``],
  ['sup', (text) => shiftDigits(text, 'super')],
  ['sub', (text) => shiftDigits(text, 'sub')],
]);

/** Turns the events of an HTML parser into Markdown as they come. Every opened element must be closed. */
export class MarkdownWriter {
  readonly page = new TextFlow();
  #flow = this.page;
  readonly #closers: Closer[] = [];
  #table: TableWriter | undefined;
  #nextMarker = () => '- ';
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
    if (UNSEEN.has(name) || isHidden(name, attributes)) {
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
    const rewrite = name === 'a' ? linkTo(attributes.href) : SPANS.get(name);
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
        return this.#container(this.#nextMarker());
      case 'blockquote':
        return this.#container('> ');
      case 'pre':
        return this.#preformatted();
      case 'table':
        return this.#openTable();
      case 'tr':
        this.#table?.endRow();
        return this.#block(() => this.#table?.endRow());
      case 'td':
      case 'th':
        return this.#table ? this.#cell(this.#table, attributes) : this.#block();
      default:
        return undefined;
    }
  }

  #endBlock(): void {
    this.#flow.endBlock(this.#headingPrefix);
  }

  #block(afterwards?: () => void): Closer {
    this.#endBlock();
    return () => {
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
    const outer = this.#nextMarker;
    let count = 0;
    this.#nextMarker = () => (firstNumber === null ? '- ' : `${firstNumber + count++}. `);
    return this.#block(() => (this.#nextMarker = outer));
  }

  #container(marker: string): Closer {
    const close = this.#block(() => this.#flow.leave());
    this.#flow.enter(marker);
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
    const outer = this.#table;
    const table = (this.#table = new TableWriter(this.#flow));
    return this.#block(() => {
      table.endRow();
      this.#table = outer;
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

/** A page often hides its whole body until a script has run. */
function isHidden(name: string, { hidden, style = '' }: Attributes): boolean {
  if (name === 'html' || name === 'body') return false;
  return hidden === '' || hidden === 'hidden' || /display\s*:\s*none/i.test(style);
}

function standInText(name: string, { alt, type = 'text', value, checked }: Attributes): string {
  if (name === 'img') return alt ? ` ${alt} ` : '';
  if (type === 'checkbox' || type === 'radio') return checked === undefined ? '☐ ' : '☒ ';
  return value && type !== 'hidden' && type !== 'password' ? ` ${value} ` : '';
}

/** A relative address leads nowhere once the page has left its site. */
function linkTo(href = '') {
  if (!/^(https?:\/\/|mailto:)\S+$/i.test(href)) return undefined;
  return (text: string) => (text === href ? text : `[${text}](${href})`);
}

function wholeNumber(attribute: string | undefined): number {
  return attribute && /^\d{1,9}$/.test(attribute) ? Number(attribute) : 1;
}
