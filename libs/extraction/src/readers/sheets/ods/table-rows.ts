import { ExtractionError } from '../../../extraction-error.ts';
import { addCell, isBlank, MOST_COLUMNS, type Row } from '../workbook.ts';
import { attribute, xmlScanner, type XmlHandler } from '../xml-scanner.ts';
import { cellContent } from './cell-content.ts';

const MOST_ROWS = 1_048_576;
const MOST_SPACES = 1000;
const CELLS_PER_BATCH = 5000;
/** About what the tags of a cell take when it is written out. */
const CELL_TAG_BYTES = 60;

const columnRepeatsOf = attribute('number-columns-repeated');
const rowRepeatsOf = attribute('number-rows-repeated');
const spacesOf = attribute('c');

/** Repeats are a kind of compression, so what they add counts against `repeatBytes`. */
export async function* tableRows(xml: AsyncIterable<string>, repeatBytes: number): AsyncGenerator<Row[]> {
  const handler = new TableHandler(repeatBytes);
  const scan = xmlScanner(handler);
  for await (const piece of xml) {
    scan(piece);
    let batch: Row[] = [];
    for (const { row, repeats } of handler.rows.splice(0)) {
      for (let count = 0; count < repeats; count++) {
        if (batch.push(row) * row.length < CELLS_PER_BATCH) continue;
        yield batch;
        batch = [];
      }
    }
    yield batch;
  }
}

class TableHandler implements XmlHandler {
  readonly rows: { row: Row; repeats: number }[] = [];
  private bytesLeft: number;
  private row: Row = [];
  private rowRepeats = 1;
  private column = 0;
  private attributes = '';
  private paragraphs: string[] = [];
  private paragraph = '';
  /** How many tags are open in the cell, itself included. */
  private depth = 0;
  /** Comments and drawings in a cell have paragraphs too, but only the cell's own are its text. */
  private inParagraph = false;
  private inPhoneticGuide = false;

  constructor(repeatBytes: number) {
    this.bytesLeft = repeatBytes;
  }

  open(name: string, attributes: string): void {
    if (this.depth > 0) this.openInCell(name, attributes);
    else if (name === 'table-cell' || name === 'covered-table-cell') {
      this.depth = 1;
      this.attributes = attributes;
      this.paragraphs = [];
    } else if (name === 'table-row') {
      this.row = [];
      this.column = 0;
      this.rowRepeats = countOf(rowRepeatsOf(attributes), MOST_ROWS);
    }
  }

  text(text: string): void {
    if (this.inParagraph && !this.inPhoneticGuide) this.paragraph += text;
  }

  close(name: string): void {
    if (this.depth === 0) {
      if (name === 'table-row' && this.row.length > 0)
        this.rows.push({ row: this.row, repeats: this.rowRepeats });
      return;
    }
    this.depth--;
    if (name === 'ruby-text') this.inPhoneticGuide = false;
    if (this.depth === 0) this.endCell();
    else if (this.depth === 1 && this.inParagraph) {
      this.paragraphs.push(this.paragraph);
      this.paragraph = '';
      this.inParagraph = false;
    }
  }

  private openInCell(name: string, attributes: string): void {
    this.depth++;
    if (this.depth === 2) this.inParagraph = name === 'p' || name === 'h';
    else if (name === 's') this.text(' '.repeat(countOf(spacesOf(attributes), MOST_SPACES)));
    else if (name === 'tab') this.text('\t');
    else if (name === 'line-break') this.text('\n');
    else if (name === 'ruby-text') this.inPhoneticGuide = true;
  }

  private endCell(): void {
    const content = cellContent(this.attributes, this.paragraphs);
    const repeats = countOf(columnRepeatsOf(this.attributes), MOST_COLUMNS - this.column);
    const first = this.column;
    this.column += repeats;
    if (isBlank(content)) return;
    this.bytesLeft -= (repeats * this.rowRepeats - 1) * (content.text.length + CELL_TAG_BYTES);
    if (this.bytesLeft < 0) throw new ExtractionError('too_large');
    for (let column = first; column < this.column; column++) addCell(this.row, column, content);
  }
}

function countOf(saved: string | undefined, most: number): number {
  return Math.min(Math.max(Math.floor(Number(saved)) || 1, 1), most);
}
