import { Parser } from 'htmlparser2';
import { decodeText } from '../../decode-text.ts';
import type { Source } from '../../source.ts';
import { singleSection } from '../read-text.ts';
import type { Reader } from '../reader.ts';
import { MarkdownWriter } from './markdown-writer.ts';

export const readHtml: Reader = (source) => Promise.resolve(singleSection(markdownOf(source)));

async function* markdownOf(source: Source): AsyncGenerator<string> {
  const writer = new MarkdownWriter();
  // XHTML closes an empty script or title with a slash, and without this the rest of the page is lost in it.
  const parser = new Parser(writer, { recognizeSelfClosing: true });
  for await (const html of decodeText(source)) {
    parser.write(html);
    yield writer.page.takeOutput();
  }
  parser.end();
  yield writer.page.takeOutput();
}
