import { mergedRepeat } from '../../../marks.ts';
import { TextFlow } from './text-flow.ts';
import { inRow, splitTracked } from './tracked-changes.ts';

const WIDEST_SPAN = 100;
/** Spans that pile up from row to row would make the text grow with the square of the table. */
const LAST_SPANNED_COLUMN = 200;

/** On a web page, a cell with this much text, in several blocks, is a column of the page and not a value. */
const LAYOUT_CELL_CHARS = 1500;

/** Repeating a very long cell in every row would multiply the size of the text. */
const LONGEST_REPEAT = 500;

const HEADER_RULE = /\n\|( --- \|)+/g;

/** Writes a table row by row: as a Markdown table, or as plain blocks where it only lays out the page. */
export class TableWriter {
  readonly #flow: TextFlow;
  readonly #isOnWebPage: boolean;
  #cells: string[] = [];
  #hasOwnText = false;
  /** For each column, the last cell that began in it, and the first row that this cell does not reach. */
  readonly #above: ({ text: string; endRow: number } | undefined)[] = [];
  #row = 0;
  #hasHeader = false;
  #trackedInRow: string[] = [];
  readonly #afterwards: string[] = [];

  constructor(flow: TextFlow, { isOnWebPage = false } = {}) {
    this.#flow = flow;
    this.#isOnWebPage = isOnWebPage;
  }

  /** A table of plain values. */
  static textOf(rows: string[][]): string {
    return TextFlow.textOf((flow) => {
      const table = new TableWriter(flow);
      for (const row of rows) {
        for (const cell of row) table.addCell(cell);
        table.endRow();
      }
    });
  }

  /** The places that a cell's spans cover must not be added again. */
  addCell(markdown: string, columnSpan = 1, rowSpan = 1): void {
    this.#fillCovered();
    const { text, tracked } = splitTracked(markdown);
    this.#trackedInRow = this.#trackedInRow.concat(tracked);
    this.#hasOwnText ||= text !== '';
    if (this.#cells.length >= LAST_SPANNED_COLUMN) [columnSpan, rowSpan] = [1, 1];
    for (let column = 0; column < width(columnSpan); column++) {
      const shown = column === 0 ? text : '';
      this.#above[this.#cells.length] = { text: shown, endRow: this.#row + rowSpan };
      this.#cells.push(shown);
    }
  }

  /** Word gives no row span. It marks each cell that goes on from the one above. */
  continueCellAbove(columnSpan = 1): void {
    for (let column = 0; column < width(columnSpan); column++) this.#repeatAbove();
  }

  endRow(): void {
    if (this.#cells.length > 0) this.#fillToLastCovered();
    const cells = this.#cells;
    for (const line of this.#trackedInRow) this.addAfterwards(inRow(line, cells.find(Boolean)));
    if (this.#hasOwnText) this.#writeRow(cells);
    [this.#cells, this.#trackedInRow, this.#hasOwnText] = [[], [], false];
    this.#row++;
  }

  /** HTML may leave out the tags of a row. */
  endStartedRow(): void {
    if (this.#cells.length > 0) this.endRow();
  }

  /** Any other line between two rows would end the table, so it comes after the last row. */
  addAfterwards(markdown: string): void {
    const text = markdown.trim();
    if (text && text !== this.#afterwards.at(-1)) this.#afterwards.push(text);
  }

  end(): void {
    this.endStartedRow();
    this.#flow.writeBlocks(this.#afterwards.splice(0).join('\n'));
  }

  #writeRow(cells: string[]): void {
    if ((cells.length === 1 && !this.#hasHeader) || (this.#isOnWebPage && cells.some(isLayout))) {
      for (const cell of cells) this.#flow.writeBlocks(cell);
      this.#hasHeader = false;
      return;
    }
    const line = rowLine(cells.map(cellText));
    if (this.#hasHeader) this.#flow.continueBlock(line);
    else this.#flow.writeBlock(`${line}\n${rowLine(cells.map(() => '---'))}`);
    this.#hasHeader = true;
  }

  #isCovered(column: number): boolean {
    return (this.#above[column]?.endRow ?? 0) > this.#row;
  }

  #fillCovered(): void {
    while (this.#isCovered(this.#cells.length)) this.#repeatAbove();
  }

  #fillToLastCovered(): void {
    const last = this.#above.findLastIndex((_, column) => this.#isCovered(column));
    for (let column = this.#cells.length; column <= last; column++) {
      if (this.#isCovered(column)) this.#repeatAbove();
      else this.#cells.push('');
    }
  }

  #repeatAbove(): void {
    const text = this.#above[this.#cells.length]?.text ?? '';
    if (this.#isOnWebPage && isLayout(text)) this.#cells.push('');
    else if (text.length > LONGEST_REPEAT) this.#cells.push(`${text.slice(0, LONGEST_REPEAT)}… (as above)`);
    else this.#cells.push(mergedRepeat(text.replaceAll('**', '')));
  }
}

function width(columnSpan: number): number {
  return Math.min(Math.max(columnSpan, 1), WIDEST_SPAN);
}

function isLayout(cell: string): boolean {
  return cell.includes('\n| --- |') || (cell.length > LAYOUT_CELL_CHARS && cell.includes('\n'));
}

/** A table inside the cell keeps its rows, as lines of the cell. */
function cellText(cell: string): string {
  if (!/[|\n]/.test(cell)) return cell;
  return cell.replace(HEADER_RULE, '').replace(/\\?\|/g, '\\|').replace(/\n+/g, '<br>');
}

function rowLine(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}
