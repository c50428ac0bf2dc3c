import type { TextFlow } from './text-flow.ts';

const WIDEST_SPAN = 100;

/** A cell with this much text, in several blocks, is a column of the page and not a value. */
const LAYOUT_CELL_CHARS = 1500;

/** Writes an HTML table row by row: as a Markdown table, or as plain blocks where it only lays out the page. */
export class TableWriter {
  readonly #flow: TextFlow;
  #cells: string[] = [];
  /** For each column, the number of the first row that no cell above reaches into. */
  readonly #coveredUntil: number[] = [];
  #row = 0;
  #hasHeader = false;

  constructor(flow: TextFlow) {
    this.#flow = flow;
  }

  addCell(markdown: string, columnSpan: number, rowSpan: number): void {
    while ((this.#coveredUntil[this.#cells.length] ?? 0) > this.#row) this.#cells.push('');
    for (let column = 0; column < Math.min(Math.max(columnSpan, 1), WIDEST_SPAN); column++) {
      this.#coveredUntil[this.#cells.length] = this.#row + rowSpan;
      this.#cells.push(column === 0 ? markdown.trim() : '');
    }
  }

  endRow(): void {
    const cells = this.#cells;
    if (cells.length === 0) return;
    this.#cells = [];
    this.#row++;
    const filled = cells.filter(Boolean);
    if (filled.length === 0) return;
    if (filled.some(isLayout) || (cells.length === 1 && !this.#hasHeader)) {
      for (const cell of filled) this.#flow.writeBlock(cell);
      this.#hasHeader = false;
      return;
    }
    const line = rowLine(cells.map((cell) => cell.replaceAll('|', '\\|').replace(/\n+/g, '<br>')));
    if (this.#hasHeader) this.#flow.continueBlock(line);
    else this.#flow.writeBlock(`${line}\n${rowLine(cells.map(() => '---'))}`);
    this.#hasHeader = true;
  }
}

function isLayout(cell: string): boolean {
  return cell.includes('\n| --- |') || (cell.length > LAYOUT_CELL_CHARS && cell.includes('\n'));
}

function rowLine(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}
