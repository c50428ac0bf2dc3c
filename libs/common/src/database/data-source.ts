import { setTimeout as sleep } from 'node:timers/promises';
import type { PoolConfig } from 'pg';
import type { DataSource } from 'typeorm';
import { log } from '../log.ts';
import { SettingsError } from '#settings';
import { InitialSchema1798761600000 } from './migrations/1798761600000-initial-schema.ts';

/** How long a starting process waits for a database that is starting too. */
const START_PATIENCE_MS = 10_000;

export async function openDataSource(url: string, pool: PoolConfig = {}): Promise<DataSource> {
  // Loaded here, so that commands which only read settings start quickly.
  const { DataSource } = await import('typeorm');
  const giveUpAt = Date.now() + START_PATIENCE_MS;
  for (;;) {
    try {
      return await new DataSource({
        type: 'postgres',
        url,
        applicationName: 'attache',
        migrations: [InitialSchema1798761600000],
        parseInt8: true,
        poolSize: 10,
        connectTimeoutMS: 5000,
        poolErrorHandler: (error: unknown) => log.warn({ error }, 'lost a database connection'),
        extra: { keepAlive: true, idleTimeoutMillis: 300_000, ...pool },
      }).initialize();
    } catch (error) {
      if (Date.now() > giveUpAt) {
        throw new SettingsError(`Cannot use the database at DATABASE_URL: ${(error as Error).message}`);
      }
      await sleep(250);
    }
  }
}

/** The lock that it takes lasts until the data source is closed. */
export async function runMigrations(source: DataSource): Promise<string[]> {
  await source.createQueryRunner().query(`SELECT pg_advisory_lock(hashtext('attache migrations'))`);
  const applied = await source.runMigrations({ transaction: 'all' });
  return applied.map((migration) => migration.name);
}
