import type { PoolClient } from 'pg';
import type { EntityManager, EntityTarget, ObjectLiteral, QueryRunner, Repository } from 'typeorm';
import { explainFailure } from './outages.ts';

/**
 * Runs queries, on the pool or in one transaction. Plain reads and writes go through an entity's `table`.
 * Hand-written SQL is for locks, CTEs and joins, and for the statements that every upload waits for.
 */
export abstract class Sql {
  protected abstract readonly manager: EntityManager;

  table<Entity extends ObjectLiteral>(entity: EntityTarget<Entity>): Repository<Entity> {
    return this.manager.getRepository(entity);
  }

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

/** One connection. Its hand-written statements run in the order of the calls, which need not wait for each other. */
export class Connection extends Sql {
  protected readonly manager: EntityManager;
  readonly #runner: QueryRunner;

  constructor(runner: QueryRunner) {
    super();
    this.#runner = runner;
    this.manager = runner.manager;
  }

  async rows<Row>(text: string, values: unknown[] = []): Promise<Row[]> {
    const client = (await this.#runner.connect()) as PoolClient;
    try {
      return (await client.query({ name: preparedName(text), text, values })).rows as Row[];
    } catch (error) {
      throw explainFailure(error, client);
    }
  }
}

/** Several times as many statements as the code has. Only an insert of many rows comes in further shapes. */
const MOST_PREPARED = 400;
const preparedNames = new Map<string, string>();

/**
 * TypeORM cannot prepare statements. PostgreSQL plans a named one once for each connection, and planning is most
 * of the work of a short statement.
 */
function preparedName(statement: string): string | undefined {
  if (!preparedNames.has(statement) && preparedNames.size < MOST_PREPARED)
    preparedNames.set(statement, `s${preparedNames.size}`);
  return preparedNames.get(statement);
}
