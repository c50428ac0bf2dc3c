import type { DatabaseSync } from 'node:sqlite';
import { isDeepStrictEqual } from 'node:util';
import type { Row } from '../readers/sheets/workbook.ts';
import type { Note } from './catalogue.ts';
import { isFigure, kindOf } from './finding/cell-kinds.ts';
import type { Header } from './finding/find-header.ts';
import type { TableSink } from './finding/table-splitter.ts';
import { quoteName, type TableName } from './names.ts';
import { survey, TableWriter } from './table-writer.ts';
import { decideTypes, type ColumnType, type Conventions } from './typing/column-type.ts';
import { count } from './wording.ts';

const TYPE_SAMPLE_ROWS = 1000;

export interface BuildContext {
  database: DatabaseSync;
  conventions: Conventions;
}

/**
 * Writes one table, with types that are guessed from its first rows. Later rows are not kept in memory, so if one of
 * them changes what a column is, the caller must pass all the rows again.
 */
export class TableBuilder implements TableSink {
  readonly names: TableName;
  readonly header: Header;
  private readonly context: BuildContext;
  private sample: Row[] = [];
  private types: Map<number, ColumnType> | undefined;
  private writer: TableWriter | undefined;
  private repeatedHeaders = 0;
  private isRetry = false;

  constructor(context: BuildContext, names: TableName, header: Header) {
    this.context = context;
    this.names = names;
    this.header = header;
  }

  write(rows: Row[]): void {
    if (this.writer) this.writer.write(rows);
    else if ((this.sample = this.sample.concat(rows)).length >= TYPE_SAMPLE_ROWS) {
      this.start().write(this.sample.splice(0));
    }
  }

  skipRepeatedHeader(): void {
    this.repeatedHeaders++;
  }

  /** False if the types were wrong. The table is then empty again, and waits for its rows once more. */
  finish(): boolean {
    const mayRetry = !this.isRetry;
    const writer = this.writer ?? this.start();
    writer.write(this.sample);
    writer.finish();
    const types = decideTypes(writer.evidence, this.header.names, this.context.conventions);
    const hasAllRows = this.sample.length > 0;
    if (mayRetry && !isDeepStrictEqual(types, this.types)) {
      writer.drop();
      this.types = types;
      this.isRetry = true;
      this.start();
      if (hasAllRows) return this.finish();
      this.repeatedHeaders = 0;
      return false;
    }
    this.sample = [];
    return true;
  }

  notes(): Note[] {
    const { table } = this.names;
    // A title is no loss, but figures may be.
    const withFigures = this.header.above.filter(
      ({ cells }) => cells.length > 1 && cells.map(kindOf).some(isFigure),
    );
    const texts = [
      withFigures.length > 0 &&
        `The sheet has ${count(withFigures.length, 'row')} with figures above its header, and so outside the table. Read the sheet's text for those.`,
      this.repeatedHeaders > 0 &&
        `${quoteName(table)} joins the rows under ${count(this.repeatedHeaders + 1, 'header')} that are alike.`,
    ].filter((text) => text !== false);
    return [...texts.map((text) => ({ table, column: null, text })), ...(this.writer?.notes() ?? [])];
  }

  private start(): TableWriter {
    this.types ??= decideTypes(survey(this.sample), this.header.names, this.context.conventions);
    return (this.writer = new TableWriter(this.context.database, this.names, this.header, this.types));
  }
}
