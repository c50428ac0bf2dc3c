import { MERGED_MARK } from '../marks.ts';
import type { Chunk } from '../results.ts';
import { CODE_FENCE, markdownCells, TABLE_DIVIDER, withoutInlineMarks } from '../whole-text/markdown.ts';
import { splitPages, type TextPage, withoutPageNumbers } from '../whole-text/split-pages.ts';
import { withoutRunningHeads } from './running-heads.ts';

/** A document's reader writes each of its page headers and footers once, on a line of its own. */
const DECLARED_HEAD = /^(?:Header|Footer): /;
/** Lines and marks that a reader adds, and that say nothing of what the file says. */
const READER_LINE = /^\[(?:Printed page number: .*|Page \d+ is a picture that OCR could not read)\]$/;
const PICTURE = /\[Picture \d+\](?: \((?:[^()]|\([^()]*\)){0,1000}\))?/g;
const BLOCK_MARKS = /^\s*(?:> ?){0,9}\s*(?:#{1,6} |[-*+] )?/;
const RULE = /^\s*(?:[-*_] ?){3,}$/;
const FOOTNOTE = /^\[\^(\w{1,20})\]:|\[\^(\w{1,20})\]/g;

/** `printed` is the text of a PDF or a scan, and `markdown` that of a document, slides or HTML. */
export type TextStyle = 'printed' | 'markdown' | 'plain';

export interface WholeFileText {
  chunks: Chunk[];
  style: TextStyle;
}

/** The pages of two files, each without what depends only on its format or on where its pages break. */
export function comparablePages(files: [WholeFileText, WholeFileText]): [TextPage[], TextPage[]] {
  const split = files.map(({ chunks, style }) => ({ style, pages: splitPages(chunks) }));
  const declaredHeads = new Set<string>();
  const [first = [], second = []] = split
    .map(({ style, pages }) => ({
      style,
      pages: pages.map((page) => (style === 'plain' ? page : withoutMarks(page, style, declaredHeads))),
    }))
    .map(({ style, pages }) => (style === 'printed' ? withoutRunningHeads(pages, declaredHeads) : pages));
  return [first, second];
}

/** Adds the headers and footers that it takes out to `declaredHeads`. */
function withoutMarks(page: TextPage, style: TextStyle, declaredHeads: Set<string>): TextPage {
  const isBody = ({ text }: { text: string }) => text !== '' && !DECLARED_HEAD.test(text);
  const [bodyStart, bodyEnd] = [page.lines.findIndex(isBody), page.lines.findLastIndex(isBody)];
  let isCode = false;
  const lines = page.lines.flatMap(({ text: line, offset }, index) => {
    if (READER_LINE.test(line)) return [];
    const text = line.replace(PICTURE, '').replaceAll(MERGED_MARK, '');
    if (style === 'printed') return { text, offset };
    if (CODE_FENCE.test(text)) {
      isCode = !isCode;
      return [];
    }
    if (isCode) return { text, offset };
    if (index >= bodyStart && index <= bodyEnd) return { text: withoutMarkdown(text), offset };
    declaredHeads.add(withoutPageNumbers(withoutMarkdown(text.replace(DECLARED_HEAD, ''))));
    return [];
  });
  return { ...page, lines };
}

/** A footnote keeps its number, as it does in print. */
function withoutMarkdown(line: string): string {
  if (TABLE_DIVIDER.test(line) || RULE.test(line)) return '';
  const text = markdownCells(line)?.join('\t') ?? line.replace(BLOCK_MARKS, '');
  return withoutInlineMarks(text.replace(FOOTNOTE, '$1$2'));
}
