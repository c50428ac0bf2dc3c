// XML Spreadsheet 2003, which Excel calls SpreadsheetML.
import { ExtractionError } from '../../../extraction-error.ts';
import { columnLetters, MOST_ROWS } from '../addresses.ts';
import { cellFormat, generalFormat } from '../formats/cell-format.ts';
import { styledContent, type CellStyle, type SavedValue } from '../formats/cell-styles.ts';
import { isoDateValue } from '../formats/iso-value.ts';
import { plainText, type Run } from '../struck-text.ts';
import { addCell, booleanContent, MOST_COLUMNS, uncalculated, type Row, type Sheet } from '../workbook.ts';
import { attribute, countOf, isTrue, xmlScanner, type XmlHandler } from '../xml-scanner.ts';
import { SheetDraft } from './sheet-draft.ts';

const NAMED_FORMATS: Partial<Record<string, string>> = {
  'General Number': 'General',
  'General Date': 'm/d/yyyy h:mm',
  'Long Date': 'm/d/yyyy',
  'Medium Date': 'm/d/yyyy',
  'Short Date': 'm/d/yyyy',
  'Long Time': 'h:mm:ss AM/PM',
  'Medium Time': 'h:mm AM/PM',
  'Short Time': 'h:mm',
  // Which currency it is depends on the computer that opens the file.
  Currency: '#,##0.00',
  'Euro Currency': '"€"#,##0.00',
  Fixed: '0.00',
  Standard: '#,##0.00',
  Percent: '0.00%',
  Scientific: '0.00E+00',
  'Yes/No': '"Yes";"Yes";"No"',
  'True/False': '"True";"True";"False"',
  'On/Off': '"On";"On";"Off"',
};
const PLAIN: CellStyle = { format: generalFormat, isStruck: false };
const R1C1 = /"[^"]*"|'[^']*'|\bR(\[-?\d+\]|\d*)C(\[-?\d+\]|\d*)(?![\w(])/g;

const indexOf = attribute('Index');
const styleOf = attribute('StyleID');
const typeOf = attribute('Type');
const formulaOf = attribute('Formula');
const acrossOf = attribute('MergeAcross');
const downOf = attribute('MergeDown');

export function xmlSheets(xml: string): Sheet[] {
  const handler = new WorkbookHandler();
  xmlScanner(handler)(xml);
  if (!handler.hasEnded) throw new ExtractionError('unreadable');
  return handler.sheets.map((draft) => draft.toSheet());
}

class WorkbookHandler implements XmlHandler {
  readonly sheets: SheetDraft[] = [];
  hasEnded = false;
  private readonly styles = new Map<string | undefined, CellStyle>();
  private style = { ...PLAIN };
  private sheet = new SheetDraft();
  private columnStyles: (string | undefined)[] = [];
  private row: Row = { index: -1, cells: [] };
  private rowStyle: string | undefined;
  private column = 0;
  private cell = '';
  private data: { type: string | undefined; runs: Run[] } = { type: undefined, runs: [] };
  private comment: { author: string | undefined; runs: Run[] } | undefined;
  private within = '';
  private inData = false;
  private strikes = 0;

  open(name: string, attributes: string): void {
    const read = (key: string) => attribute(key)(attributes);
    this.within = name;
    if (this.inData) this.strikes += name === 'S' ? 1 : 0;
    else if (name === 'Cell') {
      this.column = countOf(indexOf(attributes) ?? String(this.column + 1), MOST_COLUMNS) - 1;
      this.cell = attributes;
      this.data = { type: undefined, runs: [] };
    } else if (name === 'Data') {
      this.inData = true;
      if (!this.comment) this.data.type = typeOf(attributes);
    } else if (name === 'Row') {
      const index = countOf(indexOf(attributes) ?? String(this.row.index + 2), Infinity) - 1;
      this.sheet.rows.push((this.row = { index, cells: [], hidden: isTrue(read('Hidden')) }));
      this.rowStyle = styleOf(attributes);
      this.column = 0;
      // A row with a span stands for that many more, which are empty.
      if (read('Span')) this.row.index += countOf(read('Span'), MOST_ROWS);
    } else if (name === 'Comment') this.comment = { author: read('Author'), runs: [] };
    else if (name === 'Column') this.addColumns(attributes);
    else if (name === 'Worksheet') {
      this.sheets.push((this.sheet = new SheetDraft()));
      this.sheet.name = read('Name') ?? '';
      this.row = { index: -1, cells: [] };
      this.columnStyles = [];
    } else if (name === 'Style') {
      this.styles.set(read('ID'), (this.style = { ...(this.styles.get(read('Parent') ?? '') ?? PLAIN) }));
    } else if (name === 'Font') this.style.isStruck = isTrue(read('StrikeThrough'));
    else if (name === 'NumberFormat') {
      const pattern = read('Format') ?? '';
      this.style.format = cellFormat(NAMED_FORMATS[pattern] ?? pattern, false);
    }
  }

  text(text: string): void {
    if (this.inData) (this.comment ?? this.data).runs.push({ text, isStruck: this.strikes > 0 || undefined });
    else if (this.within === 'Visible') this.sheet.hidden = text.includes('Hidden');
  }

  close(name: string): void {
    this.within = '';
    if (name === 'Data') this.inData = false;
    else if (this.inData) this.strikes -= name === 'S' ? 1 : 0;
    else if (name === 'Cell') this.endCell();
    else if (name === 'Workbook') this.hasEnded = true;
    else if (name === 'Comment' && this.comment) {
      const { author, runs } = this.comment;
      const { row, column } = this;
      this.sheet.overlays.push({ kind: 'comment', row: row.index, column, text: plainText(runs), author });
      this.comment = undefined;
    }
  }

  private addColumns(attributes: string): void {
    const first = countOf(indexOf(attributes) ?? String(this.columnStyles.length + 1), MOST_COLUMNS) - 1;
    const last = first + extra(attribute('Span')(attributes), MOST_COLUMNS - first);
    this.columnStyles.length = last + 1;
    this.columnStyles.fill(styleOf(attributes), first);
    if (isTrue(attribute('Hidden')(attributes))) this.sheet.hiddenColumns.push({ first, last });
  }

  private endCell(): void {
    const { cell, column } = this;
    const top = this.row.index;
    const style =
      this.styles.get(styleOf(cell) ?? this.rowStyle ?? this.columnStyles[column] ?? 'Default') ?? PLAIN;
    const saved = formulaOf(cell);
    const formula = saved ? () => a1Formula(saved, top, column) : undefined;
    const value = this.data.runs.length === 0 && formula ? uncalculated(formula()) : this.value(style);
    addCell(this.row.cells, column, styledContent(style, value), formula);
    const [right, bottom] = [
      column + extra(acrossOf(cell), MOST_COLUMNS - column),
      top + extra(downOf(cell), MOST_ROWS),
    ];
    if (right > column || bottom > top) this.sheet.merges.push({ top, left: column, bottom, right });
    this.column = right + 1;
  }

  private value(style: CellStyle): SavedValue {
    const { type, runs } = this.data;
    const text = plainText(runs);
    if (type === 'Number' && text.trim() && Number.isFinite(Number(text))) return Number(text);
    if (type === 'Boolean') return booleanContent(isTrue(text));
    // A time of day is saved as that time on the day before 1900.
    if (type === 'DateTime') return isoDateValue(text.replace(/^1899-12-31T/, ''), style, false);
    return runs.some(({ isStruck }) => isStruck) ? runs : text;
  }
}

/** How many more cells an attribute adds to the first. */
function extra(saved: string | undefined, most: number): number {
  return countOf(String(Number(saved ?? 0) + 1), most) - 1;
}

/** The format saves `=SUM(R[-3]C:R[-1]C)` for what Excel shows as `=SUM(B2:B4)`. */
function a1Formula(saved: string, row: number, column: number): string {
  const resolve = (part: string, own: number) =>
    /^\d/.test(part)
      ? { mark: '$', index: Number(part) - 1 }
      : { mark: '', index: own + Number(part.slice(1, -1)) };
  return saved.replace(/^(?:of:)?=/, '').replace(R1C1, (whole, rowPart?: string, columnPart?: string) => {
    if (rowPart === undefined || columnPart === undefined) return whole;
    const [down, across] = [resolve(rowPart, row), resolve(columnPart, column)];
    if (across.index < 0 || across.index >= MOST_COLUMNS) return whole;
    return `${across.mark}${columnLetters(across.index)}${down.mark}${down.index + 1}`;
  });
}
