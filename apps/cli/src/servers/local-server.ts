import { randomBytes } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { minioServer } from './minio.ts';
import { freePort } from './ports.ts';
import { postgresServer } from './postgres.ts';
import { redisServer } from './redis.ts';
import type { LocalServer } from './service.ts';

const SERVERS = { postgres: postgresServer, redis: redisServer, minio: minioServer };

export type ServerName = keyof typeof SERVERS;

/** Hex needs no quoting in a URL, a config file or a shell. */
export const generateSecret = (): string => randomBytes(24).toString('hex');

/** Finds or installs a server's program and readies its folder in `dataDir`. It does not start it. */
export async function prepareServer(
  name: ServerName,
  dataDir: string,
  { port, password = generateSecret() }: { port?: number; password?: string } = {},
): Promise<LocalServer> {
  const folder = join(dataDir, name);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return SERVERS[name]({ folder, port: port ?? (await freePort()), password });
}
