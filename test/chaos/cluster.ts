import { chmod, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import pg from 'pg';
import { generateSecret, prepareServer } from '../../dist/apps/cli/src/servers/local-server.js';
import { freePort } from '../../dist/apps/cli/src/servers/ports.js';
import { probeHttp } from '../../dist/apps/cli/src/servers/service.js';
import { Supervisor } from '../../dist/apps/cli/src/servers/supervisor.js';
import { FakeProvider } from '../support/fake-provider/fake-provider.ts';
import { SpoolDisk } from './spool-disk.ts';

const CLI = fileURLToPath(import.meta.resolve('../../dist/apps/cli/src/main.js'));

/** Low, so that users meet them all the time. */
export const CAPS = { MAX_ATTACHMENTS_PER_MESSAGE: 8, UNSENT_FILES: 16, USER_STORAGE_MB: 3 };

export interface Member {
  supervisor: Supervisor;
  pid: number;
}

/** Two APIs, two workers and their servers, each of which is restarted when it dies. */
export class Cluster {
  folder: string;
  env: Record<string, string>;
  spoolDisk: SpoolDisk;
  readonly apiUrls: string[] = [];
  readonly members: Member[] = [];
  readonly #provider = new FakeProvider();
  #pool: pg.Pool;

  async start(workerFlags: string[]) {
    this.folder = await mkdtemp(join(tmpdir(), 'attache-chaos-'));
    await chmod(this.folder, 0o711); // Under root, PostgreSQL runs as another user.
    this.spoolDisk = new SpoolDisk(join(this.folder, 'spool'));
    await this.#provider.listen();
    this.env = {
      ...Object.fromEntries(Object.entries(CAPS).map(([name, value]) => [name, String(value)])),
      ...{
        SERVICE_KEY: generateSecret(),
        ADMIN_PASSWORD: generateSecret(),
        SIGNING_SECRET: generateSecret(),
      },
      MODELS: JSON.stringify({ fake: { ...this.#provider.modelSettings(), vision: true } }),
      SPOOL_DIR: join(this.folder, 'spool'),
      RATE_LIMIT_PER_MINUTE: '100000',
      WORKER_CONCURRENCY: '2',
      LOG_LEVEL: 'debug',
    };
    // It would otherwise keep every prompt of the run.
    this.#provider.otherwise = () => {
      this.#provider.requests.length = 0;
      return { text: 'Noted.' };
    };
    for (const name of ['postgres', 'redis', 'minio']) {
      const server = await prepareServer(name, this.folder);
      Object.assign(this.env, server.settings);
      await this.#supervise(server);
    }
    this.#pool = new pg.Pool({ connectionString: this.env.DATABASE_URL }).on('error', () => undefined);
    // All at once on an empty database, so that they race to migrate it.
    await Promise.all([
      this.#startApi(),
      this.#startApi(),
      this.startWorker({}, workerFlags),
      this.startWorker({}, workerFlags),
    ]);
  }

  startWorker(settings: Record<string, string>, flags: string[] = []) {
    return this.#supervise(this.#role('worker', settings, flags));
  }

  named(name: string): Member[] {
    return this.members.filter(({ supervisor }) => supervisor.service.name === name);
  }

  async sql(statement: string, values: unknown[] = []) {
    return (await this.#pool.query(statement, values)).rows;
  }

  async withRedis<Result>(work: (redis: Redis) => Promise<Result>): Promise<Result> {
    const redis = new Redis(this.env.REDIS_URL);
    return work(redis).finally(() => redis.disconnect());
  }

  async stop() {
    await this.#pool?.end();
    for (const names of [
      ['api', 'worker'],
      ['postgres', 'redis', 'minio'],
    ]) {
      await Promise.all(names.flatMap((name) => this.named(name)).map(({ supervisor }) => supervisor.stop()));
    }
    await this.#provider.close();
    this.spoolDisk?.unmount();
  }

  async #startApi() {
    const PORT = String(await freePort());
    const url = `http://127.0.0.1:${PORT}`;
    this.apiUrls.push(url);
    await this.#supervise({ ...this.#role('api', { PORT }), probe: () => probeHttp(`${url}/health/ready`) });
  }

  #role(name: string, settings: Record<string, string>, flags: string[] = []) {
    const command = [process.execPath, ...flags, CLI, name];
    const { folder } = this;
    return {
      name,
      command,
      env: { ...this.env, ...settings },
      cwd: folder,
      logFile: join(folder, `${name}.log`),
    };
  }

  #supervise(service) {
    const member = { supervisor: new Supervisor(service), pid: 0 };
    this.members.push(member);
    return member.supervisor.on('spawned', (pid) => (member.pid = pid)).start();
  }
}
