import { Parser } from 'htmlparser2';
import iconv from 'iconv-lite';
import { decodeText } from '../../decode-text.ts';
import { Findings } from '../documents/markdown/findings.ts';
import { openDocument, type DocumentText } from '../documents/markdown/open-document.ts';
import { TextFlow } from '../documents/markdown/text-flow.ts';
import type { Reader } from '../reader.ts';
import { MarkdownWriter } from './markdown-writer.ts';
import { surveyPage, type Surroundings } from './page.ts';

/** Small pieces keep the work done past a budget small. */
const PIECE_CHARS = 64 * 1024;

export const readHtml: Reader = async (source) => {
  const findings = new Findings();
  const html = (await Array.fromAsync(decodeText(source))).join('');
  return openDocument(htmlPieces(html, findings), findings);
};

export function htmlToText(html: string, surroundings: Surroundings = {}): DocumentText {
  const findings = new Findings();
  const text = [...htmlPieces(html, findings, surroundings)].join('');
  return { text, warnings: findings.warnings };
}

/** A page's Markdown, piece by piece. With a `flow`, it goes on from what was written there. */
export function* htmlPieces(
  html: string,
  findings: Findings,
  { flow = new TextFlow(), ...surroundings }: Surroundings & { flow?: TextFlow } = {},
): Generator<string> {
  const writer = new MarkdownWriter(surveyPage(html, surroundings), flow, findings);
  const parser: Parser = new Parser(
    {
      onopentag: (name, attributes) => writer.open(name, attributes, parser.startIndex),
      onclosetag: () => writer.close(),
      ontext: (text) => writer.addText(text),
    },
    // XHTML closes an empty script or title with a slash, and without this the rest of the page is lost in it.
    { recognizeSelfClosing: true },
  );
  for (let start = 0; start < html.length; start += PIECE_CHARS) {
    parser.write(html.slice(start, start + PIECE_CHARS));
    yield flow.takeOutput();
  }
  parser.end();
  writer.endBlock();
  yield flow.takeOutput();
}

/** For a page inside another file. It is in the encoding that it declares, or else in UTF-8. */
export function decodeHtml(bytes: Buffer): string {
  const head = bytes.toString('latin1', 0, 1024);
  if (/^(\xff\xfe|\xfe\xff)/.test(head)) return iconv.decode(bytes, 'utf-16');
  const declared =
    /^(?!\xef\xbb\xbf)[^]*?(?:charset|encoding)\s*=\s*["']?(?!utf-?16)([\w-]+)/i.exec(head)?.[1] ?? '';
  return iconv.decode(bytes, iconv.encodingExists(declared) ? declared : 'utf-8');
}
