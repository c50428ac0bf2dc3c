import { ExtractionError } from '../../../extraction-error.ts';
import { columnOf } from '../addresses.ts';
import { styledContent, type CellStyle, type SavedValue } from '../formats/cell-styles.ts';
import { isoDateValue } from '../formats/iso-value.ts';
import type { SheetLayout } from '../sheet-layout.ts';
import { addCell, booleanContent, isBlank, textContent, uncalculated } from '../workbook.ts';
import type { Row, SheetCell } from '../workbook.ts';
import { attribute, isTrue, xmlScanner, type XmlHandler } from '../xml-scanner.ts';
import type { SavedRow } from './merges.ts';
import { RichText, unescapeText } from './rich-text.ts';
import { movedFormula } from './shared-formulas.ts';
import type { SharedStrings } from './shared-strings.ts';

export interface SheetContext {
  strings: SharedStrings;
  styleOf: (style: number) => CellStyle;
  is1904: boolean;
}

/** A cell as nearly every program writes it: its letters, style, type and value. */
const PLAIN_CELL = /<c r="([A-Z]+)\d+"(?: s="(\d+)")?(?: t="(\w+)")?(?:\/>|><v>([^<&]*)<\/v><\/c>)/y;
const HIDDEN_ROW = /\s(?:hidden\s*=\s*["'](?:1|true)|ht\s*=\s*["']0)["']/;

const addressOf = attribute('r');
const typeOf = attribute('t');
const styleOf = attribute('s');
const sharedIdOf = attribute('si');

/** The rows as they are saved. Hidden columns are passed on to `layout`. */
export async function* sheetRows(
  xml: AsyncIterable<string>,
  context: SheetContext,
  layout: SheetLayout,
): AsyncGenerator<Row[]> {
  const handler = new SheetHandler(context, layout);
  const scan = xmlScanner(handler);
  for await (const piece of xml) {
    scan(piece);
    yield await handler.takeRows();
  }
  if (handler.inData) throw new ExtractionError('unreadable');
}

class SheetHandler implements XmlHandler {
  inData = false;
  private readonly context: SheetContext;
  private readonly layout: SheetLayout;
  private readonly inlineText = new RichText();
  /** A formula that was filled over many cells is saved only in the first. */
  private readonly sharedFormulas = new Map<string, { formula: string; row: number; column: number }>();
  private rows: Row[] = [];
  private row: SavedRow = { index: -1, cells: [] };
  /** Cells whose text is in the shared strings, which may not have been read that far yet. */
  private waiting: { cell: SheetCell; index: number; style: CellStyle }[] = [];
  private column = -1;
  private attributes = '';
  private within = '';
  private saved = '';
  private formula: string | null = null;
  private sharedId: string | undefined;

  constructor(context: SheetContext, layout: SheetLayout) {
    this.context = context;
    this.layout = layout;
  }

  shortcut(xml: string, start: number): number {
    PLAIN_CELL.lastIndex = start;
    const match = PLAIN_CELL.exec(xml);
    if (!match) return start;
    this.startCell(match[1], match[4] ?? '');
    if (this.saved) this.endCell(match[3], match[2]);
    else this.row.hasEmptyCells = true;
    return PLAIN_CELL.lastIndex;
  }

  open(name: string, attributes: string): void {
    this.within = name;
    if (name === 'c') {
      this.startCell(addressOf(attributes), '');
      this.attributes = attributes;
    } else if (name === 'f') {
      this.formula = '';
      this.sharedId = sharedIdOf(attributes);
    } else if (name === 'row') this.startRow(attributes);
    else if (name === 'col') this.readColumns(attributes);
    else if (name === 'sheetData') this.inData = true;
    else this.inlineText.open(name, attributes);
  }

  text(text: string): void {
    if (this.within === 'v') this.saved += text;
    else if (this.within === 'f') this.formula = (this.formula ?? '') + text;
    else this.inlineText.text(text);
  }

  close(name: string): void {
    this.within = '';
    if (name === 'c') this.endCell(typeOf(this.attributes), styleOf(this.attributes));
    else if (name === 'row') {
      if (this.inData && this.row.cells.length > 0) this.rows.push(this.row);
      this.row = { index: this.row.index, cells: [] };
    } else if (name === 'sheetData') this.inData = false;
    else this.inlineText.close(name);
  }

  async takeRows(): Promise<Row[]> {
    const { rows, waiting, context } = this;
    this.rows = [];
    this.waiting = [];
    await context.strings.readThrough(waiting.reduce((last, { index }) => Math.max(last, index), -1));
    for (const { cell, index, style } of waiting) {
      const { text, value, omits, isWhite } = styledContent(style, context.strings.at(index));
      cell.text = text;
      cell.value = value;
      if (omits) cell.omits = omits;
      if (isWhite) cell.isWhite = true;
    }
    if (!waiting.some(({ cell }) => isBlank(cell))) return rows;
    for (const row of [...rows, this.row]) row.cells = row.cells.filter((cell) => !isBlank(cell));
    return rows.filter(({ cells }) => cells.length > 0);
  }

  private readColumns(attributes: string): void {
    const read = (name: string) => attribute(name)(attributes);
    if (isTrue(read('hidden')) || Number(read('width')) === 0) {
      this.layout.hideColumns(Number(read('min')) - 1, Number(read('max')) - 1);
    }
  }

  private startRow(attributes: string): void {
    const number = Number(addressOf(attributes));
    this.column = -1;
    this.row.index = Number.isSafeInteger(number) && number > 0 ? number - 1 : this.row.index + 1;
    if (HIDDEN_ROW.test(attributes)) this.row.hidden = true;
  }

  private startCell(address: string | undefined, saved: string): void {
    this.column = columnOf(address) ?? this.column + 1;
    this.saved = saved;
    this.formula = null;
  }

  private endCell(type: string | undefined, styleNumber: string | undefined): void {
    const style = this.context.styleOf(Number(styleNumber ?? 0));
    const formula = this.formula === null ? undefined : this.formulaOfCell(this.formula);
    if (type === 's' && this.saved) {
      const cell: SheetCell = { column: this.column, text: '', value: '' };
      if (formula) cell.formula = formula;
      this.waiting.push({ cell, index: Number(this.saved), style });
      this.row.cells.push(cell);
    } else {
      const content = styledContent(style, this.value(type, style, formula));
      if (content.value === '' && !formula) this.row.hasEmptyCells = true;
      addCell(this.row.cells, this.column, content, formula);
    }
  }

  private formulaOfCell(formula: string): () => string {
    const { sharedId, column } = this;
    const row = this.row.index;
    if (sharedId && formula) this.sharedFormulas.set(sharedId, { formula, row, column });
    const first = sharedId && !formula && this.sharedFormulas.get(sharedId);
    return first ? () => movedFormula(first.formula, row - first.row, column - first.column) : () => formula;
  }

  private value(type: string | undefined, style: CellStyle, formula?: () => string): SavedValue {
    const { saved } = this;
    const inline = this.inlineText.take();
    if (inline) return inline;
    if (type === 'e') return textContent(saved);
    if (type === 'str' || type === 'inlineStr') return unescapeText(saved);
    if (!saved.trim()) return formula ? uncalculated(formula()) : textContent('');
    if (type === 'b') return booleanContent(isTrue(saved));
    if (type === 'd') return isoDateValue(saved, style, this.context.is1904);
    const number = Number(saved);
    return Number.isFinite(number) ? number : saved;
  }
}
