import { spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import pg from 'pg';
import { loadSettings } from '#settings';
import { chooseDriver } from '#storage';
import { freePort } from '../../dist/apps/cli/src/servers/ports.js';
import { Client, User } from './client.ts';
import { eventually } from './eventually.ts';
import { parsersOf } from './parsers.ts';

type Env = Record<string, string | number | undefined>;

export { freePort };

/** An API or a worker, as a process of its own that runs the build. */
export class Role {
  output = '';
  readonly process: ChildProcess;
  readonly exited: Promise<unknown[]>;
  readonly started: Promise<void>;
  readonly url: string;

  constructor(name: 'api' | 'worker', env: Env) {
    this.url = `http://127.0.0.1:${env.PORT}`;
    this.process = spawn(process.execPath, [`dist/apps/${name}/src/main.js`], {
      env: env as NodeJS.ProcessEnv,
    });
    this.exited = once(this.process, 'exit');
    this.started = new Promise((resolve, reject) => {
      const collect = (chunk: Buffer) => {
        this.output += chunk;
        if (chunk.includes('"msg":"started"')) resolve();
      };
      this.process.stdout.on('data', collect);
      this.process.stderr.on('data', collect);
      this.process.once('close', () => reject(new Error(`The ${name} ended:\n${this.output}`)));
    });
  }

  /** The pids of its parser processes. */
  get parsers() {
    return parsersOf(this.process.pid);
  }

  async stop(signal: NodeJS.Signals = 'SIGKILL') {
    this.process.kill(signal);
    await this.exited;
  }
}

/** Attache on the shared servers, with a database of its own, and so its own keys, queues and events. */
export class Installation {
  env: Env;
  api: Role;
  worker: Role;
  private roles: Role[] = [];
  private pool: pg.Pool;
  private folder: string;

  async prepare(settings: Env = {}) {
    const name = `test_${randomUUID().replaceAll('-', '')}`;
    const admin = new pg.Client(process.env.DATABASE_URL);
    await admin.connect();
    await admin.query(`CREATE DATABASE ${name}`);
    await admin.end();
    const databaseUrl = Object.assign(new URL(process.env.DATABASE_URL), { pathname: name }).href;
    const { REDIS_URL, S3_ENDPOINT, S3_ACCESS_KEY, S3_SECRET_KEY } = process.env;
    this.pool = new pg.Pool({ connectionString: databaseUrl });
    this.folder = await mkdtemp(join(tmpdir(), 'attache-spool-'));
    this.env = {
      ...{ DATABASE_URL: databaseUrl, REDIS_URL, S3_ENDPOINT, S3_ACCESS_KEY, S3_SECRET_KEY },
      ...{ SERVICE_KEY: randomUUID(), ADMIN_PASSWORD: randomUUID(), SIGNING_SECRET: randomUUID() },
      ...{ SPOOL_DIR: this.folder, RATE_LIMIT_PER_MINUTE: 1_000_000, WORKER_CONCURRENCY: 2 },
      ...settings,
    };
    // A test that gives its own way to the server still gets this database.
    this.env.DATABASE_URL = Object.assign(new URL(String(this.env.DATABASE_URL)), { pathname: name }).href;
  }

  async start(settings: Env = {}, { worker = true } = {}) {
    await this.prepare(settings);
    [this.api, this.worker] = await Promise.all([this.startApi(), worker ? this.startWorker() : undefined]);
  }

  async startApi(settings: Env = {}) {
    return this.startRole('api', { PORT: await freePort(), ...settings });
  }

  startWorker(settings: Env = {}) {
    return this.startRole('worker', settings);
  }

  async stop() {
    await Promise.all(this.roles.map((role) => role.stop()));
    await this.pool.end();
    await rm(this.folder, { recursive: true, force: true, maxRetries: 3 });
    const crash = /.*"level":"fatal".*/.exec(this.logs);
    if (crash) throw new Error(`A process crashed: ${crash[0]}`);
  }

  get url() {
    return this.api.url;
  }

  get host() {
    return new Client(this.url, `Bearer ${this.env.SERVICE_KEY}`);
  }

  get admin() {
    return new Client(this.url, `Basic ${btoa(`admin:${this.env.ADMIN_PASSWORD}`)}`);
  }

  /** All that its processes have printed. */
  get logs() {
    return this.roles.map((role) => role.output).join('');
  }

  get storage() {
    return chooseDriver(
      loadSettings(
        Object.fromEntries(Object.entries(this.env).map(([name, value]) => [name, value?.toString()])),
      ),
    );
  }

  /** Signs in a new user, unless `userId` is given. `overrides` are set for them first. */
  async signIn({ overrides = undefined, ...session }: Record<string, any> = {}) {
    const { body } = await this.host.post('/v1/sessions', { userId: randomUUID(), ...session }).expect(201);
    if (overrides) await this.host.put(`/v1/users/${body.userId}`, overrides).expect(200);
    return new User(this.url, body);
  }

  async sql(statement: string, values: unknown[] = []) {
    return (await this.pool.query(statement, values)).rows;
  }

  /** Changes an attachment's file behind the API's back. */
  async updateFile(attachmentId: string, assignments: string) {
    const statement = `UPDATE files SET ${assignments} WHERE id = (SELECT file_id FROM attachments WHERE id = $1)`;
    await this.sql(statement, [attachmentId]);
  }

  /** Every key that it has in Redis goes, as when a server without a journal restarts. */
  async emptyRedis() {
    const [{ id }] = await this.sql('SELECT id FROM installation');
    const redis = new Redis(process.env.REDIS_URL);
    const script = `for _, key in ipairs(redis.call('KEYS', ARGV[1])) do redis.call('DEL', key) end`;
    await redis.eval(script, 0, `attache:${id}:*`);
    await redis.quit();
  }

  /** Waits until a worker has begun on this attachment's file. */
  taken(attachmentId: string) {
    const statement =
      'SELECT FROM attachments a JOIN files f ON f.id = file_id WHERE a.id = $1 AND taken_at IS NOT NULL';
    return eventually(async () => (await this.sql(statement, [attachmentId])).length > 0);
  }

  /** The sum of the metric's series that have these labels. */
  async metric(name: string, labels: Record<string, string> = {}) {
    const { text } = await this.admin.get('/metrics').expect(200);
    const pairs = Object.entries(labels).map(([label, value]) => `${label}="${value}"`);
    const lines = text
      .split('\n')
      .filter((line) => line.startsWith(`${name}{`) && pairs.every((pair) => line.includes(pair)));
    return lines.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  }

  async storedKeys(): Promise<string[]> {
    const [{ id }] = await this.sql('SELECT id FROM installation');
    return (await Array.fromAsync(this.storage.list(id))).map(({ key }) => key).sort();
  }

  /** The keys of an attachment's original and variants. */
  async keysOf(attachmentId: string): Promise<string[]> {
    const rows = await this.sql(
      `WITH file AS (SELECT object_id FROM attachments a JOIN files f ON f.id = file_id WHERE a.id = $1)
       SELECT key FROM objects JOIN file ON object_id = id UNION ALL SELECT key FROM variants JOIN file USING (object_id)`,
      [attachmentId],
    );
    return rows.map(({ key }) => key);
  }

  spooledFiles() {
    return readdir(this.folder);
  }

  private async startRole(name: 'api' | 'worker', settings: Env) {
    const role = new Role(name, { ...this.env, ...settings });
    this.roles.push(role);
    await role.started;
    return role;
  }
}

/** An installation that runs for the tests of this file or `describe` block. */
export function useInstallation(settings: Env | (() => Env) = {}, options?: { worker: boolean }) {
  const installation = new Installation();
  beforeAll(() => installation.start(typeof settings === 'function' ? settings() : settings, options));
  afterAll(() => installation.stop());
  return installation;
}
