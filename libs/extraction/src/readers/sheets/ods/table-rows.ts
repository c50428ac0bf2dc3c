import { ExtractionError } from '../../../extraction-error.ts';
import type { ZipArchive } from '../../../zip-archive.ts';
import { MOST_ROWS } from '../addresses.ts';
import { storedPicture } from '../pictures.ts';
import { SheetLayout } from '../sheet-layout.ts';
import { plainText, runsContent, struckContent } from '../struck-text.ts';
import { addCell, isBlank, MOST_COLUMNS, type CellContent, type Overlay, type Row } from '../workbook.ts';
import { attribute, countOf, xmlScanner, type XmlHandler } from '../xml-scanner.ts';
import { cellContent, formulaIn } from './cell-content.ts';
import { OVERLAY_TAGS, OverlayReader } from './overlay-reader.ts';
import { Paragraphs } from './paragraphs.ts';
import type { Styles } from './styles.ts';

const CELLS_PER_BATCH = 5000;
/** About what the tags of a cell take when it is written out. */
const CELL_TAG_BYTES = 60;
/** A cell as nearly every program writes it: its attributes, and one paragraph of plain text. */
const PLAIN_CELL = /<table:table-cell( [^>]*[^/>])><text:p>([^<&]+)<\/text:p><\/table:table-cell>/y;

const columnRepeatsOf = attribute('number-columns-repeated');
const rowRepeatsOf = attribute('number-rows-repeated');
const columnSpanOf = attribute('number-columns-spanned');
const rowSpanOf = attribute('number-rows-spanned');
const visibilityOf = attribute('visibility');
const styleOf = attribute('style-name');
const defaultStyleOf = attribute('default-cell-style-name');

interface SheetContext {
  zip: ZipArchive;
  styles: Styles;
  /** Repeats are a kind of compression, so what they add counts against this. */
  repeatBytes: number;
}

export async function* tableRows(xml: AsyncIterable<string>, context: SheetContext): AsyncGenerator<Row[]> {
  const handler = new TableHandler(context);
  const { layout } = handler;
  const scan = xmlScanner(handler);
  for await (const piece of xml) {
    scan(piece);
    layout.addOverlays(handler.overlays.splice(0));
    let batch: Row[] = [];
    for (const { row, repeats } of handler.rows.splice(0)) {
      for (let count = 0; count < repeats; count++) {
        const repeated = repeats > 1 ? { ...row, index: row.index + count } : row;
        if (batch.push(repeated) * row.cells.length < CELLS_PER_BATCH) continue;
        yield layout.apply(batch);
        batch = [];
      }
    }
    yield layout.apply(batch);
  }
  yield layout.finish();
}

class TableHandler implements XmlHandler {
  readonly layout = new SheetLayout();
  readonly rows: { row: Row; repeats: number }[] = [];
  readonly overlays: Overlay[] = [];
  private readonly zip: ZipArchive;
  private readonly styles: Styles;
  private readonly hasWhiteText: boolean;
  private readonly strikesAnything: boolean;
  /** The style of each column's cells, for those that name none. */
  private readonly columnStyles: (string | undefined)[] = [];
  private bytesLeft: number;
  private row: Row = { index: 0, cells: [] };
  private rowRepeats = 1;
  private rowStyle: string | undefined;
  private column = 0;
  private cell: { attributes: string; paragraphs: Paragraphs } | undefined;
  private overlay: OverlayReader | undefined;

  constructor({ zip, styles, repeatBytes }: SheetContext) {
    this.zip = zip;
    this.styles = styles;
    this.strikesAnything = styles.strikesAnything;
    this.hasWhiteText = styles.hasWhiteText;
    this.bytesLeft = repeatBytes;
  }

  shortcut(xml: string, start: number): number {
    PLAIN_CELL.lastIndex = start;
    const match = this.overlay ? null : PLAIN_CELL.exec(xml);
    if (!match) return start;
    const [, attributes = '', shown] = match;
    const content = cellContent(attributes, shown);
    this.addCells(attributes, this.isStruck(attributes) ? struckContent(content) : content);
    return PLAIN_CELL.lastIndex;
  }

  open(name: string, attributes: string): void {
    if (this.overlay) this.overlay.open(name, attributes);
    else if (OVERLAY_TAGS.has(name)) this.overlay = new OverlayReader(name, attributes, this.styles);
    else if (this.cell) this.cell.paragraphs.open(name, attributes);
    else if (name === 'table-cell' || name === 'covered-table-cell') {
      this.cell = { attributes, paragraphs: new Paragraphs(this.styles) };
    } else if (name === 'table-row') {
      this.rowRepeats = countOf(rowRepeatsOf(attributes), MOST_ROWS);
      this.rowStyle = defaultStyleOf(attributes);
      if (isHidden(attributes)) this.row.hidden = true;
    } else if (name === 'table-column') this.addColumns(attributes);
  }

  text(text: string): void {
    (this.overlay ?? this.cell?.paragraphs)?.text(text);
  }

  close(name: string): void {
    if (this.overlay) {
      if (!this.overlay.close(name)) return;
      const overlay = this.overlay.overlayAt(this.row.index, this.column);
      if (overlay)
        this.overlays.push({ ...overlay, stored: storedPicture(this.zip, this.overlay.picturePart) });
      this.overlay = undefined;
    } else if (this.cell && (name === 'table-cell' || name === 'covered-table-cell')) {
      this.addCells(this.cell.attributes, this.contentOf(this.cell.attributes, this.cell.paragraphs));
      this.cell = undefined;
    } else if (this.cell) this.cell.paragraphs.close(name);
    else if (name === 'table-row') {
      if (this.row.cells.length > 0) this.rows.push({ row: this.row, repeats: this.rowRepeats });
      this.row = { index: this.row.index + this.rowRepeats, cells: [] };
      this.column = 0;
    }
  }

  private addColumns(attributes: string): void {
    const first = this.columnStyles.length;
    if (first >= MOST_COLUMNS) return;
    this.columnStyles.length += countOf(columnRepeatsOf(attributes), MOST_COLUMNS - first);
    this.columnStyles.fill(defaultStyleOf(attributes), first);
    if (isHidden(attributes)) this.layout.hideColumns(first, this.columnStyles.length - 1);
  }

  private isStruck(attributes: string): boolean {
    return this.strikesAnything && (this.styles.isStruck(this.cellStyle(attributes)) ?? false);
  }

  private cellStyle(attributes: string): string | undefined {
    return styleOf(attributes) ?? this.rowStyle ?? this.columnStyles[this.column];
  }

  private contentOf(attributes: string, { runs, count }: Paragraphs): CellContent {
    const content = cellContent(attributes, count > 0 ? plainText(runs) : undefined);
    if (!this.strikesAnything) return content;
    const marked = runsContent(runs, this.isStruck(attributes));
    if (!marked.omits) return content;
    return marked.value === null ? struckContent(content) : marked;
  }

  private addCells(attributes: string, content: CellContent): void {
    if (this.hasWhiteText && this.styles.isWhiteOnWhite(this.cellStyle(attributes)))
      content = { ...content, isWhite: true };
    const first = this.column;
    const isPlain = !attributes.includes('number-');
    const repeats = isPlain ? 1 : countOf(columnRepeatsOf(attributes), MOST_COLUMNS - first);
    this.column += repeats;
    if (isBlank(content) || first >= MOST_COLUMNS) return;
    this.bytesLeft -= (repeats * this.rowRepeats - 1) * (content.text.length + CELL_TAG_BYTES);
    if (this.bytesLeft < 0) throw new ExtractionError('too_large');
    const formula = attributes.includes(':formula') ? () => formulaIn(attributes) : undefined;
    for (let column = first; column < this.column; column++)
      addCell(this.row.cells, column, content, formula);
    if (isPlain || !attributes.includes('-spanned')) return;
    const top = this.row.index;
    const bottom = top + countOf(rowSpanOf(attributes), MOST_ROWS) - 1;
    const right = first + countOf(columnSpanOf(attributes), MOST_COLUMNS - first) - 1;
    this.layout.merge({ top, left: first, bottom, right });
  }
}

/** A row or column that was hidden by hand is `collapse`, and one that a filter hides is `filter`. */
function isHidden(attributes: string): boolean {
  return (visibilityOf(attributes) ?? 'visible') !== 'visible';
}
