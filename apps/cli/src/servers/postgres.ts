import { execFile } from 'node:child_process';
import { existsSync, globSync } from 'node:fs';
import { readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { provideProgram } from '../../../../bin/setup/programs.js';
import { type LocalServer, LOOPBACK, PROBE_TIMEOUT_MS, type ServerOptions } from './service.ts';
import { unprivilegedAccount } from './unprivileged.ts';

const OLDEST_MAJOR = 14;
const FETCHED_MAJOR = 18;
const USER = 'attache';
const env = { PATH: process.env.PATH, LC_ALL: 'C' };

export async function postgresServer({ folder, port, password }: ServerOptions): Promise<LocalServer> {
  const data = join(folder, 'data');
  const postgres = await findPostgres(data);
  const account = unprivilegedAccount(postgres, folder);
  if (!existsSync(data)) await createCluster(join(dirname(postgres), 'initdb'), data, password, account);
  // No server of ours is running, but after a crash this file may name a pid that is in use again.
  await rm(join(data, 'postmaster.pid'), { force: true });

  const options = {
    listen_addresses: LOOPBACK,
    port,
    unix_socket_directories: '',
    max_connections: 200,
    // A failed statement and its details can hold file names and text.
    log_error_verbosity: 'terse',
    log_min_error_statement: 'panic',
  };
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const url = `postgres://${USER}:${password}@${LOOPBACK}:${port}/postgres`;
  return {
    name: 'postgres',
    command: [...account.wrapper, postgres, '-D', data, ...flags],
    env,
    cwd: folder,
    user: account.user,
    logFile: `${folder}.log`,
    settings: { DATABASE_URL: url },
    async probe() {
      const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: PROBE_TIMEOUT_MS });
      await client.connect();
      await client.end();
    },
  };
}

/** Data can only be opened by the major version that made it, which PG_VERSION records. */
async function findPostgres(data: string): Promise<string> {
  const madeBy = existsSync(data) ? Number(await readFile(join(data, 'PG_VERSION'), 'utf8')) : undefined;
  const path = await provideProgram({
    title: madeBy ? `PostgreSQL ${madeBy}, which made ${data},` : `PostgreSQL ${OLDEST_MAJOR} or later`,
    command: 'postgres',
    condaPackage: `postgresql=${madeBy ?? FETCHED_MAJOR}`,
    accepts: ({ major }) => (madeBy ? major === madeBy : major >= OLDEST_MAJOR),
    alsoIn: globSync('/usr/lib/postgresql/*/bin').sort().reverse(),
  });
  return realpath(path);
}

/** Works in a folder beside `data`, so that an interrupted run leaves no half-made cluster. */
async function createCluster(
  initdb: string,
  data: string,
  password: string,
  { wrapper, user }: ReturnType<typeof unprivilegedAccount>,
): Promise<void> {
  const draft = `${data}.new`;
  const passwordFile = `${data}.password`;
  await rm(draft, { recursive: true, force: true });
  await writeFile(passwordFile, password); // Its folder is private.
  const [command = '', ...args] = [
    ...wrapper,
    ...[initdb, '--pgdata', draft, '--encoding=UTF8', '--locale=C'],
    ...['--auth=scram-sha-256', '--username', USER, '--pwfile', passwordFile],
  ];
  try {
    await promisify(execFile)(command, args, { env, cwd: dirname(data), ...user });
  } finally {
    await rm(passwordFile);
  }
  await rename(draft, data);
}
