import type { DatabaseError } from 'pg';
import type { DataSource, EntityManager, QueryRunner } from 'typeorm';
import { openDataSource, runMigrations } from './data-source.ts';
import { InstallationEntity } from './installation.entity.ts';
import { Connection, Sql } from './sql.ts';

/** Statements that change many rows lock them in no fixed order. PostgreSQL then undoes one side's work. */
const DEADLOCK = '40P01';
const MOST_ATTEMPTS = 3;

/** A slow server gives up too, and so frees its locks. Poolers refuse these as parameters of the connection. */
const SERVER_TIMEOUTS = `SET statement_timeout = '10s'; SET idle_in_transaction_session_timeout = '15s'`;
const SILENT_SERVER_MS = 10_000;

export class Database extends Sql {
  /** Marks this database's object keys, queues and events, so that installations can share servers. */
  readonly installationId: string;
  protected readonly manager: EntityManager;
  readonly #source: DataSource;

  private constructor(source: DataSource, installationId: string) {
    super();
    this.#source = source;
    this.manager = source.manager;
    this.installationId = installationId;
  }

  /** Connects, and first brings the schema up to date. */
  static async connect(url: string): Promise<Database> {
    await migrate(url);
    const source = await openDataSource(url, {
      pipeline: true,
      query_timeout: SILENT_SERVER_MS,
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool waits for this, whatever its types say
      onConnect: (client) => client.query(SERVER_TIMEOUTS),
    });
    const { id } = await source.manager.findOneByOrFail(InstallationEntity, {});
    return new Database(source, id);
  }

  rows<Row>(statement: string, values?: unknown[]): Promise<Row[]> {
    return this.#withRunner((runner) => new Connection(runner).rows<Row>(statement, values));
  }

  /** Call no other server in `work`: it holds a connection and usually a lock, and after a deadlock it runs again. */
  transaction<Result>(work: (tx: Sql) => Promise<Result>): Promise<Result> {
    return this.#withRunner((runner) => runner.manager.transaction(() => work(new Connection(runner))));
  }

  /** Files that wait for a worker time out only once no worker has called this for a while. */
  async noteLiveWorker(): Promise<void> {
    await this.table(InstallationEntity).updateAll({ workerSeenAt: () => 'now()' });
  }

  close(): Promise<void> {
    return this.#source.destroy();
  }

  async #withRunner<Result>(work: (runner: QueryRunner) => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      // It is not held by `using`, because TypeORM would then commit a transaction whose rollback has failed.
      const runner = this.#source.createQueryRunner();
      try {
        return await work(runner);
      } catch (error) {
        if (attempt === MOST_ATTEMPTS || (error as DatabaseError).code !== DEADLOCK) throw error;
      } finally {
        await runner.release();
      }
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
