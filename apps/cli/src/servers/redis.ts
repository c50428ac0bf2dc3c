import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { provideProgram } from '../../../../bin/setup/programs.js';
import { type LocalServer, LOOPBACK, PROBE_TIMEOUT_MS, type ServerOptions } from './service.ts';

export async function redisServer({ folder, port, password }: ServerOptions): Promise<LocalServer> {
  const redis = await provideProgram({
    title: 'Redis 6.2 or later',
    command: 'redis-server',
    condaPackage: 'redis-server=8',
    accepts: ({ major, minor }) => major > 6 || (major === 6 && minor >= 2),
  });

  const configFile = join(folder, 'redis.conf');
  const config = [
    `bind ${LOOPBACK}`,
    `port ${port}`,
    `requirepass ${password}`,
    // Queued jobs must outlive a restart, and must never be evicted.
    'appendonly yes',
    'save ""',
    'maxmemory-policy noeviction',
  ];
  await writeFile(configFile, `${config.join('\n')}\n`, { mode: 0o600 });

  const url = `redis://:${password}@${LOOPBACK}:${port}`;
  return {
    name: 'redis',
    command: [redis, configFile],
    env: { LC_ALL: 'C' },
    cwd: folder,
    logFile: `${folder}.log`,
    settings: { REDIS_URL: url },
    async probe() {
      const client = new Redis(url, {
        lazyConnect: true,
        retryStrategy: () => null,
        commandTimeout: PROBE_TIMEOUT_MS,
      });
      client.on('error', () => undefined); // `connect` rejects as well.
      await client.connect();
      await client.quit();
    },
  };
}
