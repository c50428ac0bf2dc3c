import type { PoolClient } from 'pg';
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

/** The statements of one connection. They run in the order of the calls, which need not wait for each other. */
export class Connection extends Sql {
  readonly #client: PoolClient;

  constructor(client: PoolClient) {
    super();
    this.#client = client;
  }

  async rows<Row>(text: string, values: unknown[] = []): Promise<Row[]> {
    try {
      const { rows } = await this.#client.query<Record<string, unknown>>({
        name: nameOf(text),
        text,
        values,
      });
      return rows.map(withCamelCaseKeys) as Row[];
    } catch (error) {
      if (isAboutTheStatement(error)) throw error;
      // After a time-out the server may still be on this statement, so the connection must not be used again.
      void this.#client.end();
      throw new Problem('unavailable', { cause: error });
    }
  }
}

/** Several times as many as the code has. Only an insert of many rows comes in further shapes. */
const MOST_PREPARED = 400;
const preparedNames = new Map<string, string>();

/** A connection parses and plans a named statement once, which is most of the work of a short one. */
function nameOf(statement: string): string | undefined {
  if (!preparedNames.has(statement) && preparedNames.size < MOST_PREPARED)
    preparedNames.set(statement, `s${preparedNames.size}`);
  return preparedNames.get(statement);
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
