import { setFlagsFromString } from 'node:v8';
import type { INestApplicationContext } from '@nestjs/common';
import type { Foundation } from './common.module.ts';
import { Database } from './database/database.ts';
import { log } from './log.ts';
import { connectRedis } from './redis.ts';
import { loadSettings, requireSetting, SettingsError, type Settings } from '#settings';
import { within } from './timing.ts';

/** Just under the 30 s that orchestrators allow. Work cut off after it is picked up by another process. */
const DRAIN_MS = 25_000;

interface Role {
  name: 'api' | 'worker';
  /** Throws a SettingsError before anything is connected. */
  checkSettings(settings: Settings): void;
  start(foundation: Foundation): Promise<INestApplicationContext>;
}

/** Runs the API or a worker as this process, until SIGTERM or SIGINT has let it drain. */
export async function runRole(role: Role): Promise<void> {
  log.setBindings({ role: role.name });
  // V8 lets a heap grow fourfold between collections, which indexing and searching long texts would fill with garbage.
  setFlagsFromString('--heap-growing-percent=25');
  // Node's own report would print the error's message and fields.
  process.on('uncaughtException', (error) => {
    log.fatal({ error }, 'crashed');
    process.exit(1);
  });
  try {
    const settings = loadSettings(process.env);
    log.level = settings.LOG_LEVEL;
    role.checkSettings(settings);
    const databaseUrl = requireSetting(settings, 'DATABASE_URL');
    const redis = connectRedis(requireSetting(settings, 'REDIS_URL'));
    const foundation = { settings, redis, database: await Database.connect(databaseUrl) };
    const app = await role.start(foundation);
    let stopping: Promise<void> | undefined;
    for (const signal of ['SIGTERM', 'SIGINT']) {
      process.on(signal, () => {
        stopping ??= stop(app, foundation);
      });
    }
    log.info('started');
  } catch (error) {
    console.error(error instanceof SettingsError ? error.message : error);
    process.exit(1);
  }
}

async function stop(app: INestApplicationContext, { database, redis }: Foundation): Promise<void> {
  log.info('draining');
  await within(DRAIN_MS, app.close());
  await within(1000, Promise.allSettled([redis.quit(), database.close()]));
  process.exit(0);
}
