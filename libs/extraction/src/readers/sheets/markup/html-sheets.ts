import { decodeHTML } from 'entities/decode';
import { Parser, type Handler } from 'htmlparser2';
import { parseNumber } from '../../../tables/typing/parse-number.ts';
import { indexKeys, type Attributes, type PageElement } from '../../html/selectors.ts';
import { StyleSheet } from '../../html/style-sheet.ts';
import { MOST_ROWS } from '../addresses.ts';
import { isIcon } from '../pictures.ts';
import { plainText, runsContent, type Run } from '../struck-text.ts';
import { addCell, INVISIBLE, MOST_COLUMNS, type Row, type Sheet } from '../workbook.ts';
import { countOf } from '../xml-scanner.ts';
import { SheetDraft } from './sheet-draft.ts';

const NOT_SHOWN = new Set(['script', 'style', 'title', 'noframes', 'comment']);
const STRIKING_TAGS = new Set(['s', 'strike', 'del']);
const ENDS_LINE = new Set(['br', 'p', 'div', 'li', 'caption', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6']);
const POINTS_PER_PIXEL = 0.75;
/** Excel lists its sheets in XML, inside a comment. */
const LISTED_SHEET = /<x:ExcelWorksheet>\s*<x:Name>([^<]*)</gi;

interface OpenElement extends PageElement {
  parent: OpenElement | undefined;
  children: number;
  isStruck: boolean;
  hidesText: boolean;
}

/** Each page is a sheet, and its tables follow each other down it, as when Excel opens it. */
export function htmlSheets(html: string, css = ''): Sheet[] {
  const handler = new PageHandler(css);
  new Parser(handler).end(html);
  const names = Array.from(html.matchAll(LISTED_SHEET), ([, name = '']) => decodeHTML(name));
  return handler.sheets
    .filter((draft) => !handler.tabStrips.has(draft) && draft.rows.some(({ cells }) => cells.length > 0))
    .map((draft, index, all) => {
      draft.name = names[index] ?? (all.length === 1 ? 'data' : `Sheet${index + 1}`);
      return draft.toSheet();
    });
}

class PageHandler implements Partial<Handler> {
  private sheet = new SheetDraft();
  readonly sheets = [this.sheet];
  /** A web archive has a page of its own for the tabs that switch between sheets. */
  readonly tabStrips = new Set<SheetDraft>();
  private readonly styles = new StyleSheet();
  private element: OpenElement | undefined;
  private row: Row = { index: -1, cells: [] };
  private column = 0;
  private declaredColumns = 0;
  /** For each column, the last row that a cell from above reaches into. */
  private coveredUntil: number[] = [];
  private cell: Attributes | undefined;
  private runs: Run[] = [];
  private hidesText = false;

  constructor(css: string) {
    this.styles.add(css);
  }

  onopentag(name: string, attributes: Attributes): void {
    const isHidden = this.enter(name, attributes);
    if (name === 'td' || name === 'th') this.startCell(attributes);
    else if (name === 'tr') this.startRow(isHidden);
    else if (name === 'table') this.startTable();
    else if (name === 'col') {
      const first = this.declaredColumns;
      this.declaredColumns += countOf(attributes.span, MOST_COLUMNS);
      if (isHidden) this.sheet.hiddenColumns.push({ first, last: this.declaredColumns - 1 });
    } else if (name === 'body') {
      this.endText();
      this.sheets.push((this.sheet = new SheetDraft()));
      this.row = { index: -1, cells: [] };
    } else if (name === 'img') this.addPicture(attributes);
    else if (attributes.target === 'frSheet') this.tabStrips.add(this.sheet);
    else if (ENDS_LINE.has(name)) this.endLine();
  }

  ontext(text: string): void {
    const { name, isStruck, hidesText } = this.element ?? {};
    if (name === 'style') this.styles.add(text);
    else if (name === 'comment') this.addOverlay('comment', text);
    else if (!hidesText) this.runs.push({ text: text.replace(/\s+/g, ' '), isStruck });
    else if (this.cell && text.trim() && !NOT_SHOWN.has(name ?? '')) this.hidesText = true;
  }

  onclosetag(name: string): void {
    if (this.element) this.styles.leave(this.element);
    this.element = this.element?.parent;
    if (name === 'td' || name === 'th') this.endText();
    else if (name === 'table') this.row = { index: this.row.index + 1, cells: [] };
    else if (name !== 'br' && ENDS_LINE.has(name)) this.endLine();
  }

  onend(): void {
    this.endText();
  }

  /** Tells whether the element itself is hidden. */
  private enter(name: string, attributes: Attributes): boolean {
    const parent = this.element;
    const place = {
      name,
      attributes,
      parent,
      keys: indexKeys(name, attributes),
      position: parent ? ++parent.children : 1,
    };
    const css = this.styles.enter(place);
    const isHidden = attributes.hidden !== undefined || css.display === 'none';
    const isStruck = STRIKING_TAGS.has(name) || !!css['text-decoration']?.includes('line-through');
    // A hidden row is read and marked, so it does not hide the text within it.
    const hidesText = NOT_SHOWN.has(name) || (isHidden && name !== 'tr');
    this.element = {
      ...place,
      children: 0,
      isStruck: isStruck || !!parent?.isStruck,
      hidesText: hidesText || !!parent?.hidesText,
    };
    return isHidden;
  }

  private startTable(): void {
    this.endText();
    this.declaredColumns = 0;
    this.coveredUntil = [];
  }

  private startRow(hidden: boolean): void {
    this.endText();
    this.sheet.rows.push((this.row = { index: this.row.index + 1, cells: [], hidden }));
    this.column = 0;
  }

  private startCell(attributes: Attributes): void {
    this.endText();
    if (this.sheet.rows.at(-1) !== this.row) this.startRow(false);
    while ((this.coveredUntil[this.column] ?? -1) >= this.row.index) this.column++;
    this.cell = attributes;
  }

  private endLine(): void {
    if (this.cell) this.runs.push({ text: '\n' });
    else this.endText();
  }

  /** Ends a cell, or a line of text outside the tables, which gets a row of its own. */
  private endText(): void {
    const { cell, runs, hidesText } = this;
    this.cell = undefined;
    this.runs = [];
    this.hidesText = false;
    const isEmpty = !plainText(runs).trim();
    if (!cell && isEmpty) return;
    if (!cell) this.startRow(false);
    const { row, column } = this;
    if (column >= MOST_COLUMNS) return;

    const content = isEmpty && hidesText ? INVISIBLE : runsContent(runs);
    const text = content.text
      .replace(/ *\n\s*/g, '\n')
      .replace(/ {2,}/g, ' ')
      .trim();
    const value = content.omits ? content.value : (savedNumber(cell, text) ?? text);
    addCell(row.cells, column, { ...content, text, value });

    const right = column + countOf(cell?.colspan, MOST_COLUMNS - column) - 1;
    const bottom = row.index + countOf(cell?.rowspan, MOST_ROWS) - 1;
    if (right > column || bottom > row.index)
      this.sheet.merges.push({ top: row.index, left: column, bottom, right });
    if (bottom > row.index) for (let at = column; at <= right; at++) this.coveredUntil[at] = bottom;
    this.column = right + 1;
  }

  private addPicture({ alt = '', width, height }: Attributes): void {
    if (!isIcon(Number(width) * POINTS_PER_PIXEL, Number(height) * POINTS_PER_PIXEL))
      this.addOverlay('picture', alt);
  }

  private addOverlay(kind: 'comment' | 'picture', text: string): void {
    this.sheet.overlays.push({ kind, row: Math.max(this.row.index, 0), column: this.column, text });
  }
}

/** Excel and LibreOffice save a number's exact value beside its rounded text. They do so for dates too. */
function savedNumber(cell: Attributes | undefined, shown: string): number | undefined {
  const saved = cell?.['x:num'] ?? cell?.sdval;
  return saved && Number.isFinite(Number(saved)) && parseNumber(shown) ? Number(saved) : undefined;
}
