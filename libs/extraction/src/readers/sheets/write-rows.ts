import { mergedRepeat, pictureMark } from '../../marks.ts';
import type { StoredPicture } from '../reader.ts';
import { cellAddress, columnLetters } from './addresses.ts';
import type { Overlay, Row, SheetCell } from './workbook.ts';

/** A gap up to this wide is always written out as commas. */
const WIDEST_PLAIN_GAP = 30;
const MOST_WHITE_CELLS = 5;
const NEEDS_QUOTES = /[",\r\n]/;

export const HIDDEN_ROW_MARK = '[hidden row]';

/**
 * Writes one sheet's rows as CSV. Columns stay aligned as far as the table reaches. A cell far out to its right is
 * not padded up to, but follows a field that names its column.
 */
export class RowWriter {
  /** What the rows so far have had that the user should be warned of. */
  readonly found = {
    hiddenColumns: new Set<number>(),
    hiddenRows: false,
    invisibleCells: false,
    objects: false,
    /** The addresses of the first few. */
    whiteCells: [] as string[],
  };
  /** The number of the last picture that was marked. */
  lastPicture = 0;
  readonly storedPictures = new Map<number, StoredPicture>();
  private readonly hiddenNames: Map<number, string>;
  private fullestRow = 0;

  /** `headerRows` name the hidden columns. */
  constructor(headerRows: Row[]) {
    const names = headerRows.flatMap(({ hiddenCells = [] }) => hiddenCells);
    this.hiddenNames = new Map(names.map(({ column, text }) => [column, oneLine(text)]));
  }

  write(rows: Row[]): string {
    let text = '';
    for (const { index, cells, hidden, hiddenCells, overlays } of rows) {
      if (hiddenCells) text += this.nameHiddenColumns(hiddenCells);
      const line = this.line(index, cells);
      if (line && hidden) this.found.hiddenRows = true;
      if (line) text += hidden ? `${HIDDEN_ROW_MARK} ${line}\n` : `${line}\n`;
      if (overlays) for (const overlay of overlays) text += `${this.overlayLine(overlay)}\n`;
    }
    return text;
  }

  private line(row: number, cells: SheetCell[]): string {
    this.fullestRow = Math.max(this.fullestRow, cells.length);
    let written = '';
    let previous = 0;
    for (const { column, text, isCopy, omits, isWhite } of cells) {
      if (!text) continue;
      if (omits === 'invisible') this.found.invisibleCells = true;
      if (isWhite && this.found.whiteCells.length < MOST_WHITE_CELLS)
        this.found.whiteCells.push(cellAddress(row, column));
      const gap = column - previous;
      if (gap > WIDEST_PLAIN_GAP && column > 2 * this.fullestRow + WIDEST_PLAIN_GAP) {
        written += `${written && ','}[column ${columnLetters(column)}],`;
      } else written += ','.repeat(Math.max(gap, written ? 1 : 0));
      written += field(isCopy ? mergedRepeat(text) : text);
      previous = column;
    }
    return written;
  }

  /** Each is named once, above the first row in which it holds something. */
  private nameHiddenColumns(cells: SheetCell[]): string {
    let lines = '';
    for (const { column } of cells) {
      if (this.found.hiddenColumns.has(column)) continue;
      this.found.hiddenColumns.add(column);
      const name = this.hiddenNames.get(column);
      lines += `[Column ${columnLetters(column)}${name ? `: ${name}` : ''} (hidden, not read)]\n`;
    }
    return lines;
  }

  private overlayLine(overlay: Overlay): string {
    if (overlay.kind === 'picture') {
      this.lastPicture++;
      if (overlay.stored) this.storedPictures.set(this.lastPicture, overlay.stored);
      return pictureMark(this.lastPicture, overlay.text);
    }
    if (overlay.kind !== 'object') return overlayText(overlay);
    this.found.objects = true;
    return '[Embedded object, not read]';
  }
}

/** A comment or a text box, on one line. */
export function overlayText({ kind, row, column, text, author = '' }: Overlay): string {
  const address = cellAddress(row, column);
  if (kind === 'textBox') return `[Text box at ${address}: ${oneLine(text)}]`;
  // Excel starts a comment with its author's name.
  const words = author && text.startsWith(`${author}:`) ? text.slice(author.length + 1) : text;
  return `[Comment on ${address}${author.trim() && ` by ${oneLine(author)}`}: ${oneLine(words)}]`;
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

function field(text: string): string {
  return NEEDS_QUOTES.test(text) ? `"${text.replace(/\r\n?/g, '\n').replaceAll('"', '""')}"` : text;
}
