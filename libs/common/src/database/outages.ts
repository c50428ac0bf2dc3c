import type { PoolClient } from 'pg';
import { QueryFailedError, type QueryRunner } from 'typeorm';
import { Problem } from '../problem.ts';

/** Connections, resources, shutdown, the server's own disk, a standby, and a transaction ended for idling. */
const OUTAGE_STATES = /^(08|53|57|58|25006|25P03)/;

/** The error itself where PostgreSQL refused the statement, and `unavailable` where it could not run it. */
export function explainFailure(error: unknown, client: PoolClient): unknown {
  const { severity, code } = error as { severity?: string; code?: string };
  if (severity !== undefined && !OUTAGE_STATES.test(code ?? '')) return error;
  // After a time-out the server may still be running the statement, so the connection must not be used again.
  void client.end();
  return new Problem('unavailable', { cause: error });
}

/** Makes a query runner throw `unavailable` when PostgreSQL is away, so that no caller needs to know pg's errors. */
export function reportingOutages(runner: QueryRunner): QueryRunner {
  const connect = runner.connect.bind(runner);
  const query = runner.query.bind(runner) as (...args: unknown[]) => Promise<never>;
  runner.connect = () =>
    connect().catch((cause: unknown) => {
      throw new Problem('unavailable', { cause });
    });
  runner.query = async (...args: unknown[]) => {
    const client = (await runner.connect()) as PoolClient;
    return query(...args).catch((error: unknown) => {
      throw explainFailure(error instanceof QueryFailedError ? error.driverError : error, client);
    });
  };
  return runner;
}
