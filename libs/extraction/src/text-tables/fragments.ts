import { CODE_FENCE, markdownCells, TABLE_DIVIDER, withoutInlineMarks } from '../whole-text/markdown.ts';
import type { TextPage } from '../whole-text/split-pages.ts';

/** PDFs and OCR part their cells by tabs. Documents, slides and HTML have Markdown tables. */
export type TableSyntax = 'tabs' | 'markdown';

/** Lines in a row that hold cells: a whole table, or the part of one that is on one page. */
export interface Fragment {
  source: TextPage;
  rows: string[][];
  /** The indexes of its first line, and of the line after its last, among the lines of its page. */
  from: number;
  to: number;
}

/** What a reader adds to a cell, and is no part of its value. */
const REMARK = /(?:^|<br>)\[Tracked .*?(?=<br>|$)| ?\(Comment(?: by [^:]{1,100})?: .*?(?=<br>|$)/g;

export function fragmentsOf(source: TextPage, syntax: TableSyntax): Fragment[] {
  const fragments: Fragment[] = [];
  let isCode = false;
  source.lines.forEach(({ text }, index) => {
    if (syntax === 'markdown' && CODE_FENCE.test(text)) isCode = !isCode;
    const cells = syntax === 'tabs' ? tabbedCells(text) : isCode ? undefined : markdownCells(text);
    if (!cells) return;
    let fragment = fragments.at(-1);
    if (fragment?.to !== index) fragments.push((fragment = { source, rows: [], from: index, to: index }));
    fragment.to++;
    if (syntax === 'markdown' && index === fragment.from + 1 && TABLE_DIVIDER.test(text)) return;
    const row =
      syntax === 'tabs' ? cells : cells.map((cell) => withoutInlineMarks(cell.replace(REMARK, '')).trim());
    if (row.some(Boolean)) fragment.rows.push(row);
  });
  return fragments.filter(({ rows }) => rows.length > 0);
}

function tabbedCells(line: string): string[] | undefined {
  return line.includes('\t') ? line.split('\t').map((cell) => cell.trim()) : undefined;
}
