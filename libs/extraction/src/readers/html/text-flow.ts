/** Indenting without end would make the output grow with the square of the input. */
const DEEPEST_INDENT = 12;

interface Container {
  /** Written before the first line, and then blanked unless it is a quote's. */
  marker: string;
  isListItem: boolean;
}

/** Collects inline text into Markdown blocks, inside any lists and quotes. A page has one, and so has each cell. */
export class TextFlow {
  #output = '';
  #inline: string[] = [];
  readonly #containers: Container[] = [];
  #last: 'nothing' | 'listItem' | 'block' = 'nothing';

  add(text: string): void {
    this.#inline.push(text);
  }

  /** Gives a function that rewrites the text added from now on, provided that no block ends in between. */
  startSpan(): (rewrite: (text: string) => string) => void {
    const inline = this.#inline;
    const start = inline.length;
    return (rewrite) => {
      if (inline !== this.#inline) return;
      const text = inline.splice(start).join('');
      const core = text.trim();
      inline.push(core ? text.replace(core, () => rewrite(core)) : text);
    };
  }

  takeInline(): string {
    const text = this.#inline.join('');
    this.#inline = [];
    return text;
  }

  endBlock(prefix = ''): void {
    const text = this.takeInline()
      .replace(/ {2,}/g, ' ')
      .replace(/ ?\n ?/g, '\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim();
    if (text) this.writeBlock(prefix + text);
  }

  writeBlock(text: string): void {
    const kind = this.#containers.at(-1)?.isListItem ? 'listItem' : 'block';
    if (this.#last !== 'nothing' && (kind === 'block' || this.#last === 'block')) this.#output += '\n';
    this.#last = kind;
    this.continueBlock(text);
  }

  continueBlock(text: string): void {
    if (this.#containers.length === 0) this.#output += `${text}\n`;
    else for (const line of text.split('\n')) this.#output += `${this.#indent()}${line}\n`;
  }

  enter(marker: string): void {
    this.#containers.push({ marker, isListItem: marker !== '> ' });
  }

  leave(): void {
    this.#containers.pop();
  }

  /** The blocks finished since the last call. */
  takeOutput(): string {
    const output = this.#output;
    this.#output = '';
    return output;
  }

  #indent(): string {
    let indent = '';
    for (const container of this.#containers.slice(-DEEPEST_INDENT)) {
      indent += container.marker;
      if (container.isListItem) container.marker = ' '.repeat(container.marker.length);
    }
    return indent;
  }
}
