import { ExtractionError } from '../../../extraction-error.ts';
import { isoContent, parseIsoDate, serialOf } from '../date-format.ts';
import { generalFormat, type NumberFormat } from '../number-format.ts';
import { addCell, booleanContent, isBlank, MOST_COLUMNS, textContent, uncalculated } from '../workbook.ts';
import type { CellContent, Row, SheetCell } from '../workbook.ts';
import { attribute, xmlScanner, type XmlHandler } from '../xml-scanner.ts';
import { RichText, unescapeText } from './rich-text.ts';
import type { SharedStrings } from './shared-strings.ts';

export interface SheetContext {
  strings: SharedStrings;
  formatOf: (style: number) => NumberFormat;
  is1904: boolean;
}

const addressOf = attribute('r');
const typeOf = attribute('t');
const styleOf = attribute('s');

export async function* sheetRows(xml: AsyncIterable<string>, context: SheetContext): AsyncGenerator<Row[]> {
  const handler = new SheetHandler(context);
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
  private readonly inlineText = new RichText();
  private rows: Row[] = [];
  private row: Row = [];
  /** Cells whose text is in the shared strings, which may not have been read that far yet. */
  private waiting: { cell: SheetCell; index: number }[] = [];
  private column = -1;
  private attributes = '';
  private within = '';
  private saved = '';
  private formula: string | null = null;

  constructor(context: SheetContext) {
    this.context = context;
  }

  open(name: string, attributes: string): void {
    this.within = name;
    if (name === 'c') {
      this.column = columnOf(addressOf(attributes)) ?? this.column + 1;
      this.attributes = attributes;
      this.saved = '';
      this.formula = null;
    } else if (name === 'f') this.formula = '';
    else if (name === 'row') this.column = -1;
    else if (name === 'sheetData') this.inData = true;
    else this.inlineText.open(name);
  }

  text(text: string): void {
    if (this.within === 'v') this.saved += text;
    else if (this.within === 'f') this.formula = (this.formula ?? '') + text;
    else this.inlineText.text(text);
  }

  close(name: string): void {
    this.within = '';
    if (name === 'c') this.endCell();
    else if (name === 'row') {
      if (this.row.length > 0) this.rows.push(this.row);
      this.row = [];
    } else if (name === 'sheetData') this.inData = false;
    else this.inlineText.close(name);
  }

  async takeRows(): Promise<Row[]> {
    const { rows, waiting, context } = this;
    this.rows = [];
    this.waiting = [];
    await context.strings.readThrough(waiting.reduce((last, { index }) => Math.max(last, index), -1));
    for (const { cell, index } of waiting) cell.text = cell.value = context.strings.at(index);
    return rows.map((row) => row.filter((cell) => !isBlank(cell))).filter((row) => row.length > 0);
  }

  private endCell(): void {
    const type = typeOf(this.attributes);
    if (type === 's' && this.saved) {
      const cell = { column: this.column, text: '', value: '' };
      this.waiting.push({ cell, index: Number(this.saved) });
      this.row.push(cell);
    } else addCell(this.row, this.column, this.content(type));
  }

  private content(type: string | undefined): CellContent {
    const { saved, formula } = this;
    if (type === 'inlineStr') return textContent(this.inlineText.take() || saved);
    if (type === 'str' || type === 'e') return textContent(unescapeText(saved));
    if (!saved.trim()) return formula === null ? textContent(this.inlineText.take()) : uncalculated(formula);
    if (type === 'b') return booleanContent(saved === '1' || saved === 'true');

    const format = this.context.formatOf(Number(styleOf(this.attributes) ?? 0));
    if (type === 'd') return isoDateContent(saved, format, this.context.is1904);
    const number = Number(saved);
    return Number.isFinite(number) ? format(number) : textContent(saved);
  }
}

/** Strict OOXML saves dates and times as ISO text. */
function isoDateContent(saved: string, format: NumberFormat, is1904: boolean): CellContent {
  const isTime = /^T?\d\d:/.test(saved);
  const moment = parseIsoDate(isTime ? `1899-12-30T${saved.replace('T', '')}` : saved);
  if (Number.isNaN(moment)) return textContent(saved);
  if (format !== generalFormat) return format(serialOf(moment, is1904 && !isTime));
  return isoContent(moment, { date: !isTime, time: saved.includes(':') ? 'seconds' : 'none' });
}

function columnOf(address = ''): number | undefined {
  let column = 0;
  for (let index = 0; address.charCodeAt(index) >= 65; index++) {
    column = column * 26 + (address.charCodeAt(index) & 31);
  }
  return column > 0 && column <= MOST_COLUMNS ? column - 1 : undefined;
}
