import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import type { Row } from '../readers/sheets/workbook.ts';
import type { Cell } from '../results.ts';
import type { Note } from './catalogue.ts';
import type { Header } from './finding/find-header.ts';
import { columnNames, pageColumnName, quoteName, ROW_NUMBER, type TableName } from './names.ts';
import { TotalRows, type TypedRow } from './total-rows.ts';
import { typedValue } from './typing/cell-value.ts';
import { columnNotes } from './typing/column-notes.ts';
import type { ColumnType } from './typing/column-type.ts';
import { convert } from './typing/convert.ts';
import { Evidence } from './typing/evidence.ts';
import { count, listSome, quoteText } from './wording.ts';

const EMPTY_COLUMN: ColumnType = { declared: '', reading: null };
const PAGE_COLUMN: ColumnType = { declared: 'INTEGER', reading: null };
const MOST_LABELS_QUOTED = 3;

/** Fills one table with values of the given types, and gathers evidence on whether those were right. */
export class TableWriter {
  readonly evidence = new Map<number, Evidence>();
  readonly counts = { records: 0, totals: 0, hidden: 0, struck: 0 };
  private readonly database: DatabaseSync;
  private readonly names: TableName;
  private readonly header: Header;
  private readonly columns: Map<number, { name: string; position: number; type: ColumnType }>;
  private readonly totalRows: TotalRows;
  private readonly insertRecord: StatementSync;
  private insertTotal: StatementSync | undefined;
  private rowsSeen = 0;

  constructor(database: DatabaseSync, names: TableName, header: Header, types: Map<number, ColumnType>) {
    this.database = database;
    this.names = names;
    this.header = header;
    this.columns = new Map(
      [...columnNames(header, [...types.keys()])]
        .sort(([left], [right]) => left - right)
        .map(([column, name], position) => [
          column,
          { name, position, type: types.get(column) ?? EMPTY_COLUMN },
        ]),
    );
    this.insertRecord = this.create(names.table);
    this.totalRows = new TotalRows(this.columns.size, {
      record: (typed) => this.addRecord(typed),
      total: (typed) => this.addTotal(typed),
    });
  }

  write(rows: Row[]): void {
    for (const row of rows) {
      if (isStruckOut(row)) {
        this.counts.struck++;
        continue;
      }
      const typed = row.cells.map(typedValue);
      const values = new Array<Cell>(this.columns.size).fill(null);
      row.cells.forEach((cell, index) => {
        const target = this.columns.get(cell.column);
        if (target) values[target.position] = convert(typed[index] ?? null, cell, target.type);
      });
      this.totalRows.add({ row, typed, values, order: ++this.rowsSeen });
    }
  }

  finish(): void {
    this.totalRows.finish();
  }

  drop(): void {
    const { table, totalsTable } = this.names;
    this.database.exec(`DROP TABLE ${quoteName(table)}; DROP TABLE IF EXISTS ${quoteName(totalsTable)}`);
  }

  notes(): Note[] {
    const { table, totalsTable } = this.names;
    const { totals, hidden, struck } = this.counts;
    const { keptLabels, mismatches, footnotes, endsWithSum } = this.totalRows;
    const leftOut = [...this.evidence.keys()].filter((column) => !this.columns.has(column)).length;
    const labels = listSome([...new Set(keptLabels)].map(quoteText), MOST_LABELS_QUOTED);
    const sides = [...this.columns].find(([column]) => tellsSides(evidenceOn(this.evidence, column)))?.[1]
      .name;
    const onTable = [
      sides !== undefined &&
        `tells credits from debits in ${quoteName(sides)}. Its amounts are as typed, so check their signs.`,
      totals > 0 &&
        `leaves out ${count(totals, 'row')} of totals, which sums would count twice: see the table ` +
          `${quoteName(totalsTable)}.${mismatches > 0 ? ' Not all of them are the sum of the rows above.' : ''}`,
      keptLabels.length > 0 &&
        `includes ${count(keptLabels.length, 'row')} labelled as a total (${labels}), which sums may count twice.`,
      endsWithSum && 'ends with a row that equals the sum of the others. If that is a total, leave it out.',
      hidden > 0 && `includes ${count(hidden, 'hidden or filtered row')}, which the sheet does not show.`,
      struck > 0 && `leaves out ${count(struck, 'struck-out row')}.`,
      footnotes > 0 && `leaves out ${count(footnotes, 'line')} of text below its last row.`,
      leftOut > 0 && `lacks ${count(leftOut, 'column')}: the sheet is too wide for SQL.`,
    ].filter((text) => text !== false);
    const onColumns = [...this.columns].flatMap(([column, { name, type }]) => {
      const unit = this.header.units.get(column);
      const texts = columnNotes(name, evidenceOn(this.evidence, column), type);
      if (unit) texts.push(`${quoteName(name)} has the unit ${quoteText(unit)}.`);
      return texts.map((text) => ({ table, column: name, text }));
    });
    return [
      ...onTable.map((text) => ({ table, column: null, text: `${quoteName(table)} ${text}` })),
      ...onColumns,
    ];
  }

  private addRecord({ row, typed, values, order }: TypedRow): void {
    row.cells.forEach((cell, index) =>
      evidenceOn(this.evidence, cell.column).see(typed[index] ?? null, cell),
    );
    this.counts.records++;
    if (row.hidden) this.counts.hidden++;
    this.insert(this.insertRecord, row, values, order);
  }

  private addTotal({ row, values, order }: TypedRow): void {
    // A column that only a total uses must still be a column.
    for (const { column } of row.cells) evidenceOn(this.evidence, column);
    this.counts.totals++;
    this.insert((this.insertTotal ??= this.create(this.names.totalsTable)), row, values, order);
  }

  private insert(statement: StatementSync, { page = null }: Row, values: Cell[], order: number): void {
    const bound = values.map(bindable);
    if (this.header.isPaged) bound.push(page);
    statement.run(order, ...bound);
  }

  /** Rows are numbered as they came, because one that waited for later rows is written after them. */
  private create(table: string): StatementSync {
    const columns = [...this.columns.values()].map(({ name, type }) => ({ name, type }));
    if (this.header.isPaged) columns.push({ name: pageColumnName(columns), type: PAGE_COLUMN });
    const definitions = columns.map(({ name, type }) => `${quoteName(name)} ${type.declared}`);
    this.database.exec(`CREATE TABLE ${quoteName(table)} (${definitions.join()})`);
    const names = [ROW_NUMBER, ...columns.map(({ name }) => quoteName(name))];
    return this.database.prepare(
      `INSERT INTO ${quoteName(table)} (${names.join()}) VALUES (${names.map(() => '?').join()})`,
    );
  }
}

export function survey(rows: Row[]): Map<number, Evidence> {
  const columns = new Map<number, Evidence>();
  for (const { cells } of rows)
    for (const cell of cells) evidenceOn(columns, cell.column).see(typedValue(cell), cell);
  return columns;
}

function evidenceOn(columns: Map<number, Evidence>, column: number): Evidence {
  let evidence = columns.get(column);
  if (!evidence) columns.set(column, (evidence = new Evidence()));
  return evidence;
}

function tellsSides({ sideWords: { CR, DR }, values }: Evidence): boolean {
  return CR > 0 && DR > 0 && CR + DR === values;
}

function isStruckOut({ cells }: Row): boolean {
  return cells.every(({ omits, value, isCopy }) => (omits === 'struck' && value === null) || isCopy === true);
}

function bindable(value: Cell): SQLInputValue {
  return typeof value === 'boolean' ? Number(value) : value;
}
