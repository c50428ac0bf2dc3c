import type { Row } from '../readers/sheets/workbook.ts';
import type { Cell } from '../results.ts';
import { ColumnSums } from './column-sums.ts';
import { isSetApart } from './finding/stacked-tables.ts';
import { ONLY_TOTAL, SUMMARY, sumsOwnColumn, WITH_TOTAL } from './total-signs.ts';

/** Rows that wait for a later row to settle what they are. Past this many, they are records. */
const MOST_WAITING = 50;
/** In a shorter list, the last figure is too often the sum of the others by chance. */
const FEWEST_ROWS_TO_SUSPECT = 4;
/** A mark, a word such as "Source:", or a whole sentence. A record with only its name filled in is none of these. */
const FOOTNOTE = /^[*†(]|:|(?:\S+ ){5}/;
const STARTS_AS_DATE = /^\d+[-/.]\d/;

/** A row on its way into a table. */
export interface TypedRow {
  row: Row;
  /** The value of each of its cells, as it was typed. */
  typed: Cell[];
  /** Its values converted, in the order of the table's columns. */
  values: Cell[];
  /** Its position among the table's rows. */
  order: number;
}

interface Destination {
  record(row: TypedRow): void;
  total(row: TypedRow): void;
}

/** A row that may be a total, or a record that only looks like one. */
interface Doubt {
  typed: TypedRow;
  label: string;
  /** Whether it would be taken for a total if the table ended with it. */
  couldEndTable: boolean;
}

/** Tells a table's records from its totals, and from the notes at its foot. Rows may come out in another order. */
export class TotalRows {
  /** The labels of rows that stay records although they may be totals. */
  readonly keptLabels: string[] = [];
  /** How many totals are not the sum of the records above them. */
  mismatches = 0;
  /** Whether the last record is the sum of the others, as a total with an unknown label would be. */
  endsWithSum = false;
  /** How many lines of text below the table are left out. */
  footnotes = 0;
  private readonly sums: ColumnSums;
  private readonly destination: Destination;
  private doubts: Doubt[] = [];
  /** Short rows after a total or a gap. They are the table's foot unless more records follow. */
  private foot: TypedRow[] = [];
  private previous: Row | undefined;
  private beforePrevious: Row | undefined;
  private isAfterTotal = false;
  private lastRecord = { width: 0, hasText: false, values: [] as Cell[] };
  private narrowestRecord = Infinity;

  constructor(columnCount: number, destination: Destination) {
    this.sums = new ColumnSums(columnCount);
    this.destination = destination;
  }

  add(typed: TypedRow): void {
    const { row } = typed;
    const isApart = isSetApart(row, this.previous, this.beforePrevious);
    if (isApart) this.settleLastDoubt();
    [this.beforePrevious, this.previous] = [this.previous, row];

    const texts = textsOf(typed);
    const label = texts.find((text) => ONLY_TOTAL.test(text)) ?? texts[0] ?? '';
    const verdict = this.judge(typed, label, texts.length);
    if (verdict === 'total') this.addTotal(typed);
    else if (verdict === 'record') this.addOther(typed, label, isApart);
    else {
      this.keepFoot();
      if (this.doubts.push({ typed, label, couldEndTable: verdict === 'totalIfLast' }) > MOST_WAITING) {
        this.keepDoubts();
      }
      this.sums.mark();
    }
  }

  finish(): void {
    this.settleLastDoubt();
    this.moveFoot();
    // A total can stand above its rows, too.
    const [first] = this.doubts;
    if (first?.typed.order === 1 && this.sums.matches(first.typed.values) > 0) {
      this.doubts.shift();
      this.destination.total(first.typed);
    }
    this.keepDoubts();
    // The sums include the last record itself.
    const doubled = this.lastRecord.values.map((value) => (typeof value === 'number' ? 2 * value : value));
    this.endsWithSum =
      !this.isAfterTotal && this.sums.rows >= FEWEST_ROWS_TO_SUSPECT && this.sums.matches(doubled) > 0;
  }

  private judge({ row, values }: TypedRow, label: string, texts: number) {
    const isNamed = WITH_TOTAL.test(label);
    const isShort = row.cells.length < this.lastRecord.width;
    const hasFormula = row.cells.some(({ formula }) => formula);
    if (!isNamed && !hasFormula && !isShort) return 'record';

    const figures = values.filter((value) => typeof value === 'number' && value !== 0).length;
    const sums = this.sums.matches(values);
    if (hasFormula && (isNamed || isShort || sums > 0 || SUMMARY.test(label)) && sumsOwnColumn(row))
      return 'total';
    if (!isNamed) {
      const addsUp = isShort && sums > 0 && sums === figures && this.sums.rows > 1;
      if (addsUp && texts === 0 && this.lastRecord.hasText) return 'total';
      return addsUp && texts === 1 && row.cells.length < this.narrowestRecord ? 'totalIfLast' : 'record';
    }

    const isPlain = ONLY_TOTAL.test(label);
    // A full row of a list, such as "France, Total, 68", is one of its records.
    if (texts > 1 && !isShort) return isPlain ? 'doubt' : 'record';
    if (isPlain) {
      if (sums > 0 || figures === 0 || isShort) return 'total';
      return this.sums.exceedsAll(values) ? 'totalIfLast' : 'doubt';
    }
    if (sums * 2 <= figures) return figures > 0 && (isShort || this.sums.rows === 0) ? 'doubt' : 'record';
    // One figure in a full row can be the sum of those above it by chance.
    return isShort || sums > 1 || this.doubts.at(-1)?.couldEndTable ? 'total' : 'totalIfLast';
  }

  private addTotal(typed: TypedRow): void {
    const { values } = typed;
    const valuesOf = (rows: TypedRow[]) => rows.map((each) => each.values);
    const foot = valuesOf(this.foot);
    if (ColumnSums.addsUp(values, foot)) this.keepFoot();
    const addsUp = this.sums.matches(values) > 0 || this.sums.matches(values, foot) > 0;
    const doubted = valuesOf(this.doubts.map((doubt) => doubt.typed));
    if (addsUp) {
      for (const doubt of this.doubts) if (doubt.couldEndTable) this.destination.total(doubt.typed);
      this.doubts = this.doubts.filter(({ couldEndTable }) => !couldEndTable);
    } else if (this.sums.matches(values, doubted) > 0) {
      for (const doubt of this.doubts.splice(0)) this.keep(doubt.typed);
    } else if (values.some((value) => typeof value === 'number' && value !== 0)) this.mismatches++;
    this.moveFoot();
    this.destination.total(typed);
    this.sums.mark();
    this.isAfterTotal = true;
  }

  private addOther(typed: TypedRow, label: string, isApart: boolean): void {
    const width = typed.row.cells.length;
    const isLineOfText = width === 1 && this.narrowestRecord > 2 && FOOTNOTE.test(label);
    const mayStartFoot = isApart || isLineOfText || this.isAfterTotal || this.foot.length > 0;
    const isShort = width < this.narrowestRecord && width <= Math.max(2, this.narrowestRecord / 2);
    const isFoot =
      mayStartFoot && this.narrowestRecord < Infinity && (isShort || (width <= 2 && SUMMARY.test(label)));
    if (isFoot && this.foot.length < MOST_WAITING) this.foot.push(typed);
    else {
      this.keepFoot();
      this.keep(typed);
      this.lastRecord = { width, hasText: label !== '', values: typed.values };
      this.isAfterTotal = false;
    }
  }

  private settleLastDoubt(): void {
    const last = this.doubts.at(-1);
    if (!last?.couldEndTable || last.typed.row !== this.previous) return;
    this.doubts.pop();
    this.addTotal(last.typed);
  }

  private keep(typed: TypedRow): void {
    const width = typed.row.cells.length;
    if (width > 1) this.narrowestRecord = Math.min(this.narrowestRecord, width);
    this.sums.add(typed.values);
    this.destination.record(typed);
  }

  private keepFoot(): void {
    if (this.foot.length > 0) for (const typed of this.foot.splice(0)) this.keep(typed);
  }

  private moveFoot(): void {
    for (const typed of this.foot.splice(0)) {
      if (typed.row.cells.length === 1 && textsOf(typed).length === 1) this.footnotes++;
      else this.destination.total(typed);
    }
  }

  private keepDoubts(): void {
    for (const { typed, label } of this.doubts.splice(0)) {
      this.keptLabels.push(label);
      this.keep(typed);
    }
  }
}

/** The words of a row. Dates, and labels that are merged down from above, do not count. */
function textsOf({ values, row }: TypedRow): string[] {
  const texts = values
    .filter((value) => typeof value === 'string')
    .filter((text) => !STARTS_AS_DATE.test(text));
  if (!row.cells.some(({ isCopy }) => isCopy)) return texts;
  return texts.filter((text) => !row.cells.some(({ isCopy, value }) => isCopy && value === text));
}
