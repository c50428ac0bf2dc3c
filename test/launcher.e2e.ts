import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { provideProgram } from '../bin/setup/programs.js';
import { startTimeOf } from '../dist/apps/cli/src/launcher/start-time.js';
import { freePort } from '../dist/apps/cli/src/servers/ports.js';
import { eventually } from './support/eventually.ts';
import { ATTACHE, attache, launch, type Launched } from './support/launcher.ts';

const SLOW = 300_000;
const CHILDREN = ['api', 'minio', 'postgres', 'redis', 'worker'];

const scratch = fs.mkdtempSync(join(tmpdir(), 'attache-launcher-'));
const newFolder = () => fs.mkdtempSync(join(scratch, "it's, here-"));
const living = (pids: Record<string, number>) =>
  Object.keys(pids)
    .filter((name) => startTimeOf(pids[name]))
    .sort();
const isReady = ({ url }: Launched) =>
  fetch(`${url}/health/ready`).then(
    ({ ok }) => ok,
    () => false,
  );

const launched: Launched[] = [];
async function start(...args: Parameters<typeof launch>) {
  launched.push(await launch(...args));
  return launched.at(-1);
}

afterAll(async () => {
  await Promise.all(launched.map(({ cli }) => cli.stop()));
  fs.rmSync(scratch, { recursive: true, force: true });
}, SLOW);

describe('one installation, through its life', () => {
  const folder = newFolder();
  let running: Launched;
  beforeAll(async () => (running = await start(folder)), SLOW);

  it("processes a file with the greeting's curl line, and prints no secret but its token", async () => {
    expect(await running.followGreeting()).toMatchObject({ status: 'ready', filename: 'hello.txt' });
    const { SERVICE_KEY, ADMIN_PASSWORD, S3_SECRET_KEY } = running.run().env;
    const printed = running.cli.stdout + running.cli.stderr;
    expect(printed).toContain(`${running.url}/#token=`);
    expect(printed).toContain(`${running.url}/admin/queues`);
    for (const secret of [SERVICE_KEY, ADMIN_PASSWORD, S3_SECRET_KEY]) expect(printed).not.toContain(secret);
  });

  it('names its children in a private run.json', () => {
    expect(fs.statSync(running.runFile).mode & 0o777).toBe(0o600);
    expect(living(running.run().pids)).toEqual(CHILDREN);
  });

  it.each(['run.json', 'the environment'])('`session` finds it through %s', async (source) => {
    const { stdout } = await (source === 'run.json'
      ? attache(['session', 'user-7'], folder)
      : attache(['session', 'user-7'], scratch, { ...running.run().env, DATA_DIR: scratch }));
    const [token, link] = stdout.split('\n');
    expect(link).toBe(`${running.url}/#token=${token}`);
    const me = await fetch(`${running.url}/v1/me`, { headers: { authorization: `Bearer ${token}` } });
    expect(await me.text()).toContain('"user-7"');
  });

  it('refuses a second start on its DATA_DIR, and is not disturbed by it', async () => {
    const before = running.run();
    const second = await attache(['start'], folder, running.env);
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining('already running') });
    expect(running.run()).toEqual(before);
    expect(living(before.pids)).toEqual(CHILDREN);
  });

  it(
    'lends its servers to a start that is configured with them',
    async () => {
      const { env } = running.run();
      const { DATABASE_URL, REDIS_URL, S3_ENDPOINT, S3_ACCESS_KEY, S3_SECRET_KEY } = env;
      const guest = await start(newFolder(), {
        DATABASE_URL,
        REDIS_URL,
        S3_ENDPOINT,
        S3_ACCESS_KEY,
        S3_SECRET_KEY,
      });
      expect(living(guest.run().pids)).toEqual(['api', 'worker']);
      expect(await guest.followGreeting()).toMatchObject({ status: 'ready' });
      expect(await guest.cli.stop()).toBe(0);
      expect(await isReady(running)).toBe(true);
    },
    SLOW,
  );

  it.each(CHILDREN)(
    'restarts %s after a kill -9',
    async (name) => {
      const { pids, env } = running.run();
      process.kill(pids[name], 'SIGKILL');
      await eventually(async () => running.run().pids[name] !== pids[name] && (await isReady(running)), 90);
      expect(running.run().env).toEqual(env);
      expect(await running.followGreeting()).toMatchObject({ status: 'ready' });
    },
    SLOW,
  );

  it(
    'clears up after a kill -9 of itself, and spares a process that has reused a pid',
    async () => {
      const before = running.run();
      running.cli.child.kill('SIGKILL');
      await once(running.cli.child, 'exit');
      const bystander = spawn('sleep', ['300']);
      const ledger = join(running.env.DATA_DIR, 'processes');
      fs.symlinkSync(startTimeOf(before.pids.redis), join(ledger, `redis.${bystander.pid}`));

      try {
        running = await start(folder, running.env);
        expect(startTimeOf(bystander.pid)).toBeDefined();
      } finally {
        bystander.kill();
      }
      expect(living(before.pids)).toEqual([]);
      expect(running.run().env).toEqual(before.env);
      expect(await running.followGreeting()).toMatchObject({ status: 'ready' });
    },
    SLOW,
  );

  it('stops every child on SIGINT', async () => {
    const { pids } = running.run();
    expect(await running.cli.stop('SIGINT')).toBe(0);
    expect(living(pids)).toEqual([]);
    expect(fs.existsSync(running.runFile)).toBe(false);
  });
});

it.each(['SIGTERM', 'SIGKILL'] as const)(
  'a %s to `npm start` stops everything',
  async (signal) => {
    const npmStart = ['npm', 'start', '--prefix', join(ATTACHE[1], '../..')];
    const running = await start(newFolder(), {}, npmStart);
    const { pids } = running.run();
    await running.cli.stop(signal);
    expect(living(pids)).toEqual([]);
  },
  SLOW,
);

it(
  'keeps files in a folder where MinIO cannot be had, and still does once it can',
  async () => {
    const folder = newFolder();
    const PATH = newFolder();
    const programs = [
      {
        command: 'postgres',
        condaPackage: 'postgresql=18',
        alsoIn: fs.globSync('/usr/lib/postgresql/*/bin'),
      },
      { command: 'redis-server', condaPackage: 'redis-server=8' },
    ];
    for (const program of programs) {
      fs.symlinkSync(
        await provideProgram({ title: program.command, ...program }),
        join(PATH, program.command),
      );
    }

    const first = await start(folder, { PATH: `${PATH}:${systemToolsOnly()}`, XDG_CACHE_HOME: newFolder() });
    expect(first.cli.stderr).toContain('Going on without MinIO');
    expect(await first.followGreeting()).toMatchObject({ status: 'ready' });
    const { STORAGE_DIR } = first.run().env;
    expect(fs.readdirSync(STORAGE_DIR)).not.toEqual([]);
    await first.cli.stop();

    const second = await start(folder);
    expect(second.run().env.STORAGE_DIR).toBe(STORAGE_DIR);
    expect(living(second.run().pids)).toEqual(['api', 'postgres', 'redis', 'worker']);
    await second.cli.stop();
  },
  SLOW,
);

/** A folder with what root needs to run PostgreSQL as someone else, and no installer. */
function systemToolsOnly() {
  const folder = newFolder();
  for (const tool of ['chown', 'unshare', 'setpriv']) fs.symlinkSync(`/usr/bin/${tool}`, join(folder, tool));
  return folder;
}

describe('a start that cannot work', () => {
  it.each([
    ['MAX_ATTACHMENT_MB=lots', 'MAX_ATTACHMENT_MB'],
    ['S3_ENDPOINT=http://127.0.0.1:1', 'S3_ACCESS_KEY'],
  ])('with %s in .env names %s and creates nothing', async (line, name) => {
    const folder = newFolder();
    fs.writeFileSync(join(folder, '.env'), line);
    expect(await attache(['start'], folder)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(name),
    });
    expect(fs.readdirSync(folder)).toEqual(['.env']);
  });

  it('says that PORT is taken', async () => {
    const squatter = createServer().listen(0, '127.0.0.1');
    await once(squatter, 'listening');
    const { port } = squatter.address() as { port: number };
    const result = await attache(['start'], newFolder(), { PORT: String(port) });
    squatter.close();
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(`PORT ${port} is in use`) });
  });

  it('names the PostgreSQL version that made the data, when that is not to be had', async () => {
    const folder = newFolder();
    fs.mkdirSync(join(folder, '.attache/postgres/data'), { recursive: true });
    fs.writeFileSync(join(folder, '.attache/postgres/data/PG_VERSION'), '99\n');
    const result = await attache(['start'], folder, { PATH: '', PORT: String(await freePort()) });
    expect(result).toMatchObject({ code: 1, stderr: expect.stringMatching(/PostgreSQL 99.*Install it/) });
  });
});
