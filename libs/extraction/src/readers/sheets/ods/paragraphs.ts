import type { Run } from '../struck-text.ts';
import { attribute, countOf } from '../xml-scanner.ts';
import type { Styles } from './styles.ts';

const MOST_SPACES = 1000;

const styleOf = attribute('style-name');
const spacesOf = attribute('c');

/** Collects the text of the paragraphs in a cell, a comment or a shape. */
export class Paragraphs {
  readonly runs: Run[] = [];
  count = 0;
  private readonly styles: Styles;
  /** For the paragraph and each span that is open in it, whether it is struck out. */
  private readonly struck: (boolean | undefined)[] = [];
  private inPhoneticGuide = false;

  constructor(styles: Styles) {
    this.styles = styles;
  }

  open(name: string, attributes: string): void {
    if (name === 'p' || name === 'h' || name === 'span') {
      if (name !== 'span' && this.count++ > 0) this.runs.push({ text: '\n' });
      const own = attributes ? this.styles.isStruck(styleOf(attributes)) : undefined;
      this.struck.push(own ?? this.struck.at(-1));
    } else if (name === 's') this.text(' '.repeat(countOf(spacesOf(attributes), MOST_SPACES)));
    else if (name === 'tab') this.text('\t');
    else if (name === 'line-break') this.text('\n');
    else if (name === 'ruby-text') this.inPhoneticGuide = true;
  }

  text(text: string): void {
    if (this.struck.length > 0 && !this.inPhoneticGuide)
      this.runs.push({ text, isStruck: this.struck.at(-1) });
  }

  close(name: string): void {
    if (name === 'p' || name === 'h' || name === 'span') this.struck.pop();
    else if (name === 'ruby-text') this.inPhoneticGuide = false;
  }
}
