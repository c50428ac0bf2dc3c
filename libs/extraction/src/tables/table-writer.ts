import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import type { Row, SheetCell } from '../readers/sheets/workbook.ts';
import { cleanText } from '../reading/clean-text.ts';
import type { Cell } from '../results.ts';
import { convert, type ColumnType } from './column-type.ts';
import { Evidence } from './evidence.ts';
import type { Header } from './find-header.ts';
import { columnNames, quoteName, type NamedSheet } from './names.ts';
import { columnNotes, count, type Note } from './notes.ts';
import { TotalRows } from './total-rows.ts';

const EMPTY_COLUMN: ColumnType = { declared: '', reading: null };
/** A number in a format such as `00000`. */
const PADDED_CODE = /^0\d{2,}$/;

/** Fills a sheet's table with values of the given types, and gathers evidence on whether those were right. */
export class TableWriter {
  readonly evidence = new Map<number, Evidence>();
  private readonly database: DatabaseSync;
  private readonly names: NamedSheet;
  private readonly columns: Map<number, { name: string; place: number; type: ColumnType }>;
  private readonly totalRows: TotalRows;
  private readonly insert: StatementSync;
  private insertTotal: StatementSync | undefined;
  private totals = 0;

  constructor(database: DatabaseSync, names: NamedSheet, header: Header, types: Map<number, ColumnType>) {
    this.database = database;
    this.names = names;
    this.columns = new Map(
      [...columnNames(header, [...types.keys()])]
        .sort(([left], [right]) => left - right)
        .map(([column, name], place) => [column, { name, place, type: types.get(column) ?? EMPTY_COLUMN }]),
    );
    this.totalRows = new TotalRows(this.columns.size);
    this.insert = this.create(names.table);
  }

  write(rows: Row[]): void {
    const values = new Array<Cell>(this.columns.size);
    for (const row of rows) {
      const raw = row.map(rawValue);
      values.fill(null);
      row.forEach(({ column }, index) => {
        const target = this.columns.get(column);
        if (target) values[target.place] = convert(raw[index] ?? null, target.type);
      });
      const isTotal = this.totalRows.isTotal(values, row.length);
      row.forEach(({ column }, index) => {
        const evidence = evidenceOn(this.evidence, column);
        if (!isTotal) evidence.see(raw[index] ?? null);
      });
      if (isTotal) this.totals++;
      const insert = isTotal ? (this.insertTotal ??= this.create(this.names.totalsTable)) : this.insert;
      insert.run(...values.map(bindable));
    }
  }

  drop(): void {
    const { table, totalsTable } = this.names;
    this.database.exec(`DROP TABLE ${quoteName(table)}; DROP TABLE IF EXISTS ${quoteName(totalsTable)}`);
  }

  notes(): Note[] {
    const { table, totalsTable } = this.names;
    const { unproven } = this.totalRows;
    const leftOut = [...this.evidence.keys()].filter((column) => !this.columns.has(column)).length;
    const onTable = [
      this.totals > 0 &&
        `${quoteName(table)} leaves out ${count(this.totals, 'row')} of totals, which sums would count twice: ` +
          `see the table ${quoteName(totalsTable)}.`,
      unproven > 0 &&
        `${quoteName(table)} includes ${count(unproven, 'row')} labelled as a total, which sums may count twice.`,
      leftOut > 0 && `${quoteName(table)} lacks ${count(leftOut, 'column')}: the sheet is too wide for SQL.`,
    ].filter((text) => text !== false);
    const onColumns = [...this.columns].flatMap(([column, { name, type }]) =>
      columnNotes(name, evidenceOn(this.evidence, column), type).map((text) => ({
        table,
        column: name,
        text,
      })),
    );
    return [...onTable.map((text) => ({ table, column: null, text })), ...onColumns];
  }

  private create(table: string): StatementSync {
    const columns = [...this.columns.values()];
    const definitions = columns.map(({ name, type }) => `${quoteName(name)} ${type.declared}`);
    this.database.exec(`CREATE TABLE ${quoteName(table)} (${definitions.join()})`);
    return this.database.prepare(`INSERT INTO ${quoteName(table)} VALUES (${columns.map(() => '?').join()})`);
  }
}

export function survey(rows: Row[]): Map<number, Evidence> {
  const columns = new Map<number, Evidence>();
  for (const cell of rows.flat()) evidenceOn(columns, cell.column).see(rawValue(cell));
  return columns;
}

function evidenceOn(columns: Map<number, Evidence>, column: number): Evidence {
  let evidence = columns.get(column);
  if (!evidence) columns.set(column, (evidence = new Evidence()));
  return evidence;
}

/** Nobody sees control characters, outer spaces or no-break ones, so nobody would put them in a query. */
function rawValue({ text, value }: SheetCell): Cell {
  if (typeof value === 'string') return cleanText(value).trim().replaceAll('\u00a0', ' ');
  return text.startsWith('0') && PADDED_CODE.test(text) ? text : value;
}

function bindable(value: Cell): SQLInputValue {
  return typeof value === 'boolean' ? Number(value) : value;
}
