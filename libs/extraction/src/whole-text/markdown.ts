// Reads back the Markdown that documents are given as. It knows only the marks that their readers write.

/** The line under a table's first row: `| --- | :-: |`. */
export const TABLE_DIVIDER = /^\s*\|(?: ?:?-+:? ?\|)+\s*$/;
export const CODE_FENCE = /^\s*(?:```|~~~)/;

/** An escaped character, which comes first so that it is never taken for a mark, a link, or a mark on its own. */
const INLINE_MARK =
  /\\([!-/:-@[-`{-~])|!?\[((?:[^[\]\\]|\\.){0,500})\]\((?:[^\s()]|\([^\s()]*\)){0,2000}(?: "[^"]{0,200}")?\)|<br ?\/?>|\[\^\w{1,20}\]|\*+(?=\S)|(?<=\S)\*+|`+/g;

/** Text without its emphasis, link addresses, footnote marks and escapes. The marks of struck text stay. */
export function withoutInlineMarks(markdown: string): string {
  return markdown.replace(INLINE_MARK, (mark, escaped?: string, label?: string) => {
    if (label !== undefined) return withoutInlineMarks(label);
    return escaped ?? (mark.startsWith('<') ? ' ' : '');
  });
}

/** The cells of a line such as `| a | b |`, or nothing if it is no row of a table. */
export function markdownCells(line: string): string[] | undefined {
  const row = line.trim();
  if (row.length < 2 || !row.startsWith('|') || !row.endsWith('|')) return undefined;
  return row
    .slice(1, -1)
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());
}
