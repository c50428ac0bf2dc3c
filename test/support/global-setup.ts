import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { prepareServer } from '../../dist/apps/cli/src/servers/local-server.js';
import { Supervisor } from '../../dist/apps/cli/src/servers/supervisor.js';

/**
 * Starts PostgreSQL, Redis and MinIO once for all end-to-end suites, which find them in DATABASE_URL (a
 * superuser), REDIS_URL, S3_ENDPOINT, S3_ACCESS_KEY and S3_SECRET_KEY.
 */
export default async function startServers() {
  const folder = await mkdtemp(join(tmpdir(), 'attache-test-'));
  await chmod(folder, 0o711); // Under root, PostgreSQL runs as another user.
  const supervisors: Supervisor[] = [];

  async function stopServers() {
    await Promise.all(supervisors.map((supervisor) => supervisor.stop()));
    await rm(folder, { recursive: true, force: true });
  }
  globalThis.stopServers = stopServers;
  // Jest skips its teardown when it is interrupted.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => stopServers().finally(() => process.exit(130)));
  }

  try {
    for (const name of ['postgres', 'redis', 'minio']) {
      const server = await prepareServer(name, folder);
      Object.assign(process.env, server.settings);
      supervisors.push(new Supervisor(server));
    }
    await Promise.all(supervisors.map((supervisor) => supervisor.start()));
  } catch (error) {
    await stopServers();
    throw error;
  }
}
