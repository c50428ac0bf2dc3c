import { ExtractionError } from '../../../extraction-error.ts';
import { generalFormat, type CellFormat } from '../formats/cell-format.ts';
import { isoContent, parseIsoDate, serialOf } from '../formats/date-format.ts';
import { addCell, booleanContent, isBlank, MOST_COLUMNS, textContent, uncalculated } from '../workbook.ts';
import type { CellContent, Row, SheetCell } from '../workbook.ts';
import { attribute, xmlScanner, type XmlHandler } from '../xml-scanner.ts';
import { RichText, unescapeText } from './rich-text.ts';
import type { SharedStrings } from './shared-strings.ts';

export interface SheetContext {
  strings: SharedStrings;
  formatOf: (style: number) => CellFormat;
  is1904: boolean;
}

/** A cell as nearly every program writes it: its letters, style, type and value. */
const PLAIN_CELL = /<c r="([A-Z]+)\d+"(?: s="(\d+)")?(?: t="(\w+)")?(?:\/>|><v>([^<&]*)<\/v><\/c>)/y;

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
  private waiting: { cell: SheetCell; index: number; format: CellFormat }[] = [];
  private column = -1;
  private attributes = '';
  private within = '';
  private saved = '';
  private formula: string | null = null;

  constructor(context: SheetContext) {
    this.context = context;
  }

  shortcut(xml: string, start: number): number {
    PLAIN_CELL.lastIndex = start;
    const match = PLAIN_CELL.exec(xml);
    if (!match) return start;
    this.startCell(match[1], match[4] ?? '');
    if (this.saved) this.endCell(match[3], match[2]);
    return PLAIN_CELL.lastIndex;
  }

  open(name: string, attributes: string): void {
    this.within = name;
    if (name === 'c') {
      this.startCell(addressOf(attributes), '');
      this.attributes = attributes;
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
    if (name === 'c') this.endCell(typeOf(this.attributes), styleOf(this.attributes));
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
    for (const { cell, index, format } of waiting) {
      const { text, value } = format(context.strings.at(index));
      cell.text = text;
      cell.value = value;
    }
    // A blank string may be in the row that is still open.
    this.row = withoutBlanks(this.row);
    if (!waiting.some(({ cell }) => isBlank(cell))) return rows;
    return rows.map(withoutBlanks).filter((row) => row.length > 0);
  }

  private startCell(address: string | undefined, saved: string): void {
    this.column = columnOf(address) ?? this.column + 1;
    this.saved = saved;
    this.formula = null;
  }

  private endCell(type: string | undefined, style: string | undefined): void {
    const format = this.context.formatOf(Number(style ?? 0));
    if (type === 's' && this.saved) {
      const cell = { column: this.column, text: '', value: '' };
      this.waiting.push({ cell, index: Number(this.saved), format });
      this.row.push(cell);
    } else addCell(this.row, this.column, this.content(type, format));
  }

  private content(type: string | undefined, format: CellFormat): CellContent {
    const { saved, formula } = this;
    const inline = this.inlineText.take();
    if (inline) return format(inline);
    if (type === 'e') return textContent(saved);
    if (type === 'str' || type === 'inlineStr') return format(unescapeText(saved));
    if (!saved.trim()) return formula === null ? textContent('') : uncalculated(formula);
    if (type === 'b') return booleanContent(saved === '1' || saved === 'true');
    if (type === 'd') return isoDateContent(saved, format, this.context.is1904);
    const number = Number(saved);
    return format(Number.isFinite(number) ? number : saved);
  }
}

function withoutBlanks(row: Row): Row {
  return row.filter((cell) => !isBlank(cell));
}

/** Strict OOXML saves dates and times as ISO text. */
function isoDateContent(saved: string, format: CellFormat, is1904: boolean): CellContent {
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
