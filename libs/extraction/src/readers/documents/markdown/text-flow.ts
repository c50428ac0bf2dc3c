import { HIDDEN_TEXT_MARK } from '../../../marks.ts';

/** Indenting without end would make the output grow with the square of the input. */
const DEEPEST_INDENT = 12;
const DEEPEST_HEADING = 6;
const LIST_INDENT = '   ';

/** What a paragraph is, beside its text. */
export interface Role {
  /** From 1. */
  heading?: number | undefined;
  /** The bullet or number in front of it, as shown. */
  label?: string | undefined;
  /** How deep in a list it is, from 0. */
  depth?: number | undefined;
}

interface Container {
  /** Written before the first line, and then blanked unless it is a quote's. */
  marker: string;
  isListItem: boolean;
}

/** Puts Markdown blocks one after the other, inside any lists and quotes. A document has one, as has each cell. */
export class TextFlow {
  #output = '';
  readonly #containers: Container[] = [];
  #last: 'nothing' | 'listItem' | 'block' = 'nothing';
  #lastText = '';

  /** The Markdown that `write` puts into a flow of its own. */
  static textOf(write: (flow: TextFlow) => void): string {
    const flow = new TextFlow();
    write(flow);
    return flow.takeOutput();
  }

  writeParagraph(text: string, { heading, label, depth = 0 }: Role): void {
    if (!text) return;
    if (text === HIDDEN_TEXT_MARK) {
      if (this.#lastText !== text) this.writeBlock(text);
    } else if (heading) {
      const number = label && label !== '-' ? `${label} ` : '';
      this.writeBlock(
        `${'#'.repeat(Math.min(heading, DEEPEST_HEADING))} ${number}${text.replace(/\s*\n\s*/g, ' ')}`,
      );
    } else if (label) {
      this.enter(`${LIST_INDENT.repeat(Math.max(0, Math.min(depth, DEEPEST_INDENT)))}${label} `);
      this.writeBlock(text);
      this.leave();
    } else this.writeBlock(text);
  }

  writeBlock(text: string): void {
    const kind = this.#containers.at(-1)?.isListItem ? 'listItem' : 'block';
    if (this.#last !== 'nothing' && (kind === 'block' || this.#last === 'block')) this.#output += '\n';
    this.#last = kind;
    this.continueBlock(text);
  }

  /** Writes blocks that another flow has put together. */
  writeBlocks(markdown: string): void {
    if (markdown.trim()) this.writeBlock(markdown.trimEnd());
  }

  continueBlock(text: string): void {
    this.#lastText = text;
    if (this.#containers.length === 0) this.#output += `${text}\n`;
    else for (const line of text.split('\n')) this.#output += `${this.#indent()}${line}\n`;
  }

  /** A tracked line does not break a list into two. */
  writeTracked(line: string): void {
    if (this.#last === 'listItem') this.continueBlock(line);
    else this.writeBlock(line);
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
