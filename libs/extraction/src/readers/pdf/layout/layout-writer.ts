import type { Extent } from './geometry.ts';
import { HyphenMender } from './hyphens.ts';
import type { Layout } from './lay-out.ts';
import type { Line } from './lines.ts';
import { RunOnTables } from './tables/run-on.ts';
import { isBrokenFigure } from './tables/values.ts';

/** Parts phrases that are far apart but in no table. It is wider than a space, so that two numbers stay two. */
const WIDE_GAP = '  ';

/** Writes layouts as text, with tabs between cells. Give one writer all of a document's pages in order. */
export class LayoutWriter {
  readonly #mender = new HyphenMender();
  readonly #tables = new RunOnTables();

  /** The text of one page, from the layout of each direction in which its words run, the main one first. */
  pageText(layouts: Layout[]): string {
    return layouts
      .map(({ printed, blocks }, index) => {
        this.#mender.learn(printed);
        const texts = (index === 0 ? this.#tables.align(blocks) : blocks).map((lines) =>
          this.#blockText(lines),
        );
        // A sentence that runs on from one column to the next is not parted by an empty line.
        const parted = texts.map((text, at) =>
          at === 0 || /^\p{Ll}[^\t\n]*(?:\n|$)/u.test(text) ? text : `\n${text}`,
        );
        return this.#mender.mend(parted.join('\n'));
      })
      .filter((text) => text.trim())
      .join('\n\n');
  }

  #blockText(lines: Line[]): string {
    const isScattered = (line?: Line) => line !== undefined && !line.columns && line.cells.length > 1;
    const tableOf = (line?: Line): Extent[] | undefined => line?.columns;
    return lines
      .map((line, index) => {
        const [above, below] = [lines[index - 1], lines[index + 1]];
        const opens = index > 0 && (line.opensParagraph || tableOf(line) !== tableOf(above));
        // Lines with tabs that follow each other always are a table.
        const isInRun = (isScattered(above) && !opens) || (isScattered(below) && !below?.opensParagraph);
        const gap = isScattered(line) && isInRun ? WIDE_GAP : '\t';
        return (opens ? '\n' : '') + line.cells.map((cell) => this.#unwrap(cell)).join(gap);
      })
      .join('\n');
  }

  #unwrap(cell: string): string {
    if (!cell.includes('\n')) return cell;
    if (isBrokenFigure(cell)) return cell.replace('\n', '');
    return this.#mender
      .mend(cell)
      .replace(/(?<=\S-)\n/g, '')
      .replaceAll('\n', ' ');
  }
}
