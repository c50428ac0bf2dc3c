import type { DatabaseError, PoolClient } from 'pg';
import type { DataSource } from 'typeorm';
import { Problem } from '../problem.ts';
import { openDataSource, runMigrations } from './data-source.ts';
import { Connection, Sql } from './sql.ts';

/** Statements that change many rows lock them in no fixed order. PostgreSQL then undoes one side's work. */
const DEADLOCK = '40P01';
const MOST_ATTEMPTS = 3;

export class Database extends Sql {
  /** Marks this database's object keys, queues and events, so that installations can share servers. */
  readonly installationId: string;
  readonly #source: DataSource;

  private constructor(source: DataSource, installationId: string) {
    super();
    this.#source = source;
    this.installationId = installationId;
  }

  /** Connects, and first brings the schema up to date. */
  static async connect(url: string): Promise<Database> {
    await migrate(url);
    const source = await openDataSource(url, {
      pipeline: true,
      // The first is for a silent server. The second makes a slow one give up too, and free its locks.
      query_timeout: 10_000,
      statement_timeout: 10_000,
      idle_in_transaction_session_timeout: 15_000,
    });
    const [{ id }] = await source.query<[{ id: string }]>('SELECT id FROM installation');
    return new Database(source, id);
  }

  rows<Row>(statement: string, values?: unknown[]): Promise<Row[]> {
    return this.#withConnection((connection) => connection.rows<Row>(statement, values));
  }

  /** Keep other servers out of `work`: it holds a connection and usually a lock, and after a deadlock it runs again. */
  transaction<Result>(work: (tx: Sql) => Promise<Result>): Promise<Result> {
    return this.#withConnection(async (connection) => {
      try {
        const [, result] = await Promise.all([connection.rows('BEGIN'), work(connection)]);
        await connection.rows('COMMIT');
        return result;
      } catch (error) {
        // This fails only on a lost connection, whose transaction the server rolls back itself.
        await connection.rows('ROLLBACK').catch(() => undefined);
        throw error;
      }
    });
  }

  close(): Promise<void> {
    return this.#source.destroy();
  }

  async #withConnection<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
    const runner = this.#source.createQueryRunner();
    try {
      const client: unknown = await runner.connect().catch((cause: unknown) => {
        throw new Problem('unavailable', { cause });
      });
      const connection = new Connection(client as PoolClient);
      for (let attempt = 1; ; attempt++) {
        try {
          return await work(connection);
        } catch (error) {
          if (attempt === MOST_ATTEMPTS || (error as DatabaseError).code !== DEADLOCK) throw error;
        }
      }
    } finally {
      await runner.release();
    }
  }
}

/** Gives the names of the migrations that it ran. Any number of processes may call it at once. */
export async function migrate(url: string): Promise<string[]> {
  const source = await openDataSource(url);
  try {
    return await runMigrations(source);
  } finally {
    await source.destroy();
  }
}
