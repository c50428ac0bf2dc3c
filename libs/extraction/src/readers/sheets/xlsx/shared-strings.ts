import type { Run } from '../struck-text.ts';
import { decode, xmlScanner } from '../xml-scanner.ts';
import { RichText, unescapeText } from './rich-text.ts';

const PLAIN_STRING = /<si><t(?: xml:space="preserve")?>([^<]*)<\/t><\/si>/y;

/** A workbook's table of strings, read only as far as its cells have pointed. */
export class SharedStrings {
  private readonly strings: (string | Run[])[] = [];
  private readonly reading: AsyncGenerator<void>;

  constructor(xml: AsyncIterable<string> | Iterable<string>) {
    this.reading = this.read(xml);
  }

  async readThrough(index: number): Promise<void> {
    while (this.strings.length <= index && !(await this.reading.next()).done);
  }

  at(index: number): string | Run[] {
    return this.strings[index] ?? '';
  }

  private async *read(xml: AsyncIterable<string> | Iterable<string>): AsyncGenerator<void> {
    const richText = new RichText();
    const scan = xmlScanner({
      shortcut: (piece, start) => {
        PLAIN_STRING.lastIndex = start;
        const text = PLAIN_STRING.exec(piece)?.[1];
        if (text === undefined) return start;
        this.strings.push(unescapeText(decode(text)));
        return PLAIN_STRING.lastIndex;
      },
      open: (name, attributes) => richText.open(name, attributes),
      text: (text) => richText.text(text),
      close: (name) => {
        if (name === 'si') this.strings.push(richText.take());
        else richText.close(name);
      },
    });
    for await (const piece of xml) {
      scan(piece);
      yield;
    }
  }
}
