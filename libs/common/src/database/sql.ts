import type { PoolClient } from 'pg';
import type { QueryRunner } from 'typeorm';
import { Problem } from '../problem.ts';

/** Runs statements, on the pool or in one transaction. Column names come back in camel case. */
export abstract class Sql {
  abstract rows<Row>(statement: string, values?: unknown[]): Promise<Row[]>;

  async first<Row>(statement: string, values?: unknown[]): Promise<Row | undefined> {
    return (await this.rows<Row>(statement, values))[0];
  }

  /** For a statement that always gives a row. */
  async one<Row>(statement: string, values?: unknown[]): Promise<Row> {
    const row = await this.first<Row>(statement, values);
    if (row === undefined) throw new Error('The statement gave no row');
    return row;
  }
}

/** The statements of one connection. */
export class Connection extends Sql {
  readonly #runner: QueryRunner;

  constructor(runner: QueryRunner) {
    super();
    this.#runner = runner;
  }

  async rows<Row>(statement: string, values: unknown[] = []): Promise<Row[]> {
    let client: PoolClient | undefined;
    try {
      client = (await this.#runner.connect()) as PoolClient;
      const { records } = await this.#runner.query(statement, values, true);
      return (records as Record<string, unknown>[]).map(withCamelCaseKeys) as Row[];
    } catch (error) {
      if (client && isAboutTheStatement(error)) throw error;
      // After a time-out the server may still be on this statement, so the connection must not be used again.
      void client?.end();
      throw new Problem('unavailable', { cause: error });
    }
  }
}

/** Connections, resources, shutdown, the server's own disk, a standby, and a transaction ended for idling. */
const OUTAGE_STATES = /^(08|53|57|58|25006|25P03)/;

function isAboutTheStatement(error: unknown): boolean {
  const { severity, code } = error as { severity?: string; code?: string };
  return severity !== undefined && !OUTAGE_STATES.test(code ?? '');
}

const camelCaseNames = new Map<string, string>();

function withCamelCaseKeys(record: Record<string, unknown>): Record<string, unknown> {
  const row: Record<string, unknown> = {};
  for (const column in record) {
    let name = camelCaseNames.get(column);
    if (name === undefined) {
      name = column.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
      camelCaseNames.set(column, name);
    }
    row[name] = record[column];
  }
  return row;
}
