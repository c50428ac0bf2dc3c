import { setTimeout as sleep } from 'node:timers/promises';
import type { PoolConfig } from 'pg';
import { DataSource, type QueryRunner, type ReplicationMode } from 'typeorm';
import { SettingsError } from '#settings';
import { log } from '../log.ts';
import { importedEntities, SnakeCaseColumns } from './columns.ts';
import { InitialSchema1798761600000 } from './migrations/1798761600000-initial-schema.ts';
import { FormatVersion2_1799020800000 } from './migrations/1799020800000-format-version-2.ts';
import { reportingOutages } from './outages.ts';

/** How long a starting process waits for a database that is starting too. */
const START_PATIENCE_MS = 10_000;

class OutageAwareDataSource extends DataSource {
  override createQueryRunner(mode?: ReplicationMode): QueryRunner {
    return reportingOutages(super.createQueryRunner(mode));
  }
}

export async function openDataSource(url: string, pool: PoolConfig = {}): Promise<DataSource> {
  const giveUpAt = Date.now() + START_PATIENCE_MS;
  for (;;) {
    try {
      return await new OutageAwareDataSource({
        type: 'postgres',
        url,
        applicationName: 'attache',
        entities: importedEntities(),
        namingStrategy: new SnakeCaseColumns(),
        migrations: [InitialSchema1798761600000, FormatVersion2_1799020800000],
        installExtensions: false,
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
