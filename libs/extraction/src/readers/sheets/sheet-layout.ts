import type { Range } from './addresses.ts';
import { MOST_COLUMNS, type Overlay, type Row, type SheetCell } from './workbook.ts';

/**
 * Turns rows as a file saves them into rows as a spreadsheet shows them, in the same way for every format.
 * A reader tells it of merged cells, hidden columns and overlays before it passes the rows that they concern.
 */
export class SheetLayout {
  private hiddenColumns: Uint8Array | undefined;
  private readonly mergesByTop = new Map<number, Range[]>();
  /** The merged cells that may reach down into the next row. */
  private reaching: { range: Range; copy: SheetCell }[] = [];
  /** Those not yet given out, with the topmost last. */
  private overlays: Overlay[] = [];

  hideColumns(first: number, last: number): void {
    (this.hiddenColumns ??= new Uint8Array(MOST_COLUMNS)).fill(1, Math.max(first, 0), last + 1);
  }

  merge(range: Range): void {
    const others = this.mergesByTop.get(range.top);
    if (others) others.push(range);
    else this.mergesByTop.set(range.top, [range]);
  }

  addOverlays(overlays: Overlay[]): void {
    if (overlays.length === 0) return;
    this.overlays = [...this.overlays.reverse(), ...overlays]
      .sort((left, right) => left.row - right.row || left.column - right.column)
      .reverse();
  }

  /** Takes rows from the top down. Overlays on empty rows come out as rows without cells. */
  apply(rows: Row[]): Row[] {
    const shown: Row[] = [];
    for (const row of rows) {
      if (this.overlays.length > 0) this.giveOverlaysAbove(row.index, shown);
      if (this.reaching.length > 0) this.continueMerges(row);
      this.startMerges(row);
      if (this.hiddenColumns) this.setHiddenCellsAside(row);
      if (this.overlays.at(-1)?.row === row.index) row.overlays = this.takeOverlays(row.index);
      shown.push(row);
    }
    return shown;
  }

  /** The overlays below the last row. */
  finish(): Row[] {
    const rows: Row[] = [];
    this.giveOverlaysAbove(Infinity, rows);
    return rows;
  }

  /** `apply` does this itself. A reader calls it for a row that it passed before it knew of the merged cells. */
  startMerges(row: Row): void {
    const ranges = this.mergesByTop.get(row.index);
    if (!ranges) return;
    this.mergesByTop.delete(row.index);
    for (const range of ranges) {
      const first = row.cells.find(({ column }) => column === range.left);
      if (!first) continue;
      let column = range.left;
      while (column < range.right && this.hiddenColumns?.[column]) column++;
      const cell = { ...first, column, span: range.right - column + 1 };
      row.cells = withCell(row.cells, range, cell);
      if (range.bottom > range.top) this.reaching.push({ range, copy: { ...cell, isCopy: true } });
    }
  }

  private continueMerges(row: Row): void {
    this.reaching = this.reaching.filter(({ range }) => range.bottom >= row.index);
    for (const { range, copy } of this.reaching) row.cells = withCell(row.cells, range, copy);
    if (row.cells.every(({ isCopy }) => isCopy)) row.cells = [];
  }

  private setHiddenCellsAside(row: Row): void {
    const isHidden = ({ column }: { column: number }) => this.hiddenColumns?.[column] === 1;
    if (!row.cells.some(isHidden)) return;
    row.hiddenCells = row.cells.filter(isHidden);
    row.cells = row.cells.filter((cell) => !isHidden(cell));
  }

  private giveOverlaysAbove(limit: number, rows: Row[]): void {
    for (let next = this.overlays.at(-1); next && next.row < limit; next = this.overlays.at(-1)) {
      rows.push({ index: next.row, cells: [], overlays: this.takeOverlays(next.row) });
    }
  }

  private takeOverlays(index: number): Overlay[] {
    const taken = this.overlays.splice(this.overlays.findLastIndex(({ row }) => row !== index) + 1);
    return taken.reverse().filter(({ kind, column }) => kind !== 'comment' || !this.hiddenColumns?.[column]);
  }
}

/** A merged cell covers whatever else was saved within its range. */
function withCell(cells: SheetCell[], { left, right }: Range, cell: SheetCell): SheetCell[] {
  return [
    ...cells.filter(({ column }) => column < left),
    cell,
    ...cells.filter(({ column }) => column > right),
  ];
}
