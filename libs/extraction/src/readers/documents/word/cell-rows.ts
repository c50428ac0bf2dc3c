import { TableWriter } from '../markdown/table-writer.ts';
import { TextFlow } from '../markdown/text-flow.ts';

/** What a row's definition says about one of its cells. */
export interface CellShape {
  /** The position of its right edge, in twentieths of a point. */
  right: number;
  continuesAbove?: boolean;
}

interface OpenTable {
  writer: TableWriter;
  cell: TextFlow;
  cells: string[];
  rows: { cells: string[]; shapes: CellShape[] }[];
  /** The right edges of the table's columns. */
  edges: number[];
}

const DEEPEST_TABLE = 20;
/** Edges that are closer than this are the same edge, drawn a little differently. */
const EDGE_TOLERANCE = 40;
/** The columns are worked out from this many rows. Waiting for all would hold up a long table. */
const ROWS_FOR_COLUMNS = 50;

/**
 * Builds the tables of doc and RTF files. These have no element for a table: each paragraph says how deep in
 * tables it lies, marks end its cells and rows, and a cell spans columns only by being wider.
 */
export class CellRows {
  readonly #body: TextFlow;
  readonly #tables: OpenTable[] = [];

  constructor(body: TextFlow) {
    this.#body = body;
  }

  /** Where a paragraph at this depth goes. Deeper tables end, and 0 is the body. */
  flowAt(depth: number): TextFlow {
    const wanted = Math.max(0, Math.min(depth, DEEPEST_TABLE));
    for (const table of this.#tables.splice(wanted).reverse()) {
      // A file that is cut short leaves its last row open.
      const rest = table.cell.takeOutput();
      table.rows.push({ cells: rest ? [...table.cells, rest] : table.cells, shapes: [] });
      writeRows(table);
      table.writer.end();
    }
    const innermost = () => this.#tables.at(-1)?.cell ?? this.#body;
    while (this.#tables.length < wanted) {
      this.#tables.push({
        writer: new TableWriter(innermost()),
        cell: new TextFlow(),
        cells: [],
        rows: [],
        edges: [],
      });
    }
    return innermost();
  }

  endCell(depth: number): void {
    const text = this.flowAt(depth).takeOutput();
    const table = this.#tables.at(-1);
    if (!table) return;
    table.cells.push(text);
    table.cell = new TextFlow();
  }

  endRow(depth: number, shapes: CellShape[]): void {
    this.flowAt(depth);
    const table = this.#tables.at(-1);
    if (!table) return;
    table.rows.push({ cells: table.cells.splice(0), shapes: [...shapes] });
    if (table.rows.length >= ROWS_FOR_COLUMNS) writeRows(table);
  }
}

function writeRows(table: OpenTable): void {
  const { writer } = table;
  const rows = table.rows.splice(0);
  if (table.edges.length === 0) {
    const fullest = rows.reduce<CellShape[]>(
      (most, { shapes }) => (shapes.length > most.length ? shapes : most),
      [],
    );
    table.edges = fullest.map(({ right }) => right);
  }
  for (const { cells, shapes } of rows) {
    let column = 0;
    cells.forEach((text, index) => {
      const shape = shapes[index];
      // Some programs end a cell twice after a table inside it.
      if (!shape && !text && shapes.length > 0) return;
      const reached =
        shape && cells.length < table.edges.length
          ? table.edges.findLastIndex((edge) => edge <= shape.right + EDGE_TOLERANCE) + 1
          : 0;
      const span = Math.max(1, reached - column);
      column += span;
      if (shape?.continuesAbove) writer.continueCellAbove(span);
      else writer.addCell(text, span);
    });
    writer.endRow();
  }
}
