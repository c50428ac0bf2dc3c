// Files a second with one and two workers, each held to one core. Run it with `node bin/run.js bench/scale-out.ts FOLDER…`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually } from '../test/support/eventually.ts';
import { ATTACHE, launch } from '../test/support/launcher.ts';
import { readableBy, uploadAll } from './comparisons.ts';
import { filesBelow } from './inputs.ts';
import { cpuMsOf, IDLE_AFTER_BATCH_MS, untilIdle } from './measure.ts';
import { printHeader, printRow } from './report.ts';

const ROUNDS = 3;

await using stack = new AsyncDisposableStack();
const folder = stack.adopt(mkdtempSync(join(tmpdir(), 'attache-scale-')), (path) =>
  rmSync(path, { recursive: true }),
);
chmodSync(folder, 0o711); // Under root, PostgreSQL runs as another user.
const running = stack.adopt(
  await launch(folder, { RATE_LIMIT_PER_MINUTE: '1000000', LOG_LEVEL: 'warn' }),
  async ({ cli }) => void (await cli.stop()),
);
const { env, pids } = running.run();
// The launcher would replace its own worker if that ended, so it is only kept from taking jobs.
process.kill(pids.worker, 'SIGSTOP');
stack.defer(() => void process.kill(pids.worker, 'SIGCONT'));

const workers: number[] = [];
async function addWorker() {
  const command = ['--cpu-list', String(workers.length), ...ATTACHE, 'worker'];
  const worker = spawn('taskset', command, { env: { ...process.env, ...env, LOG_LEVEL: 'info' } });
  stack.defer(async () => void (worker.kill() && (await once(worker, 'exit'))));
  let output = '';
  worker.stdout.on('data', (text) => (output += text));
  await eventually(() => output.includes('"msg":"started"'));
  workers.push(worker.pid);
}

const service = { name: 'Attache', url: running.url, serviceKey: env.SERVICE_KEY, pids: workers };
const spenders = {
  Workers: workers,
  API: [pids.api],
  PostgreSQL: [pids.postgres],
  Redis: [pids.redis],
  MinIO: [pids.minio],
};
printHeader('Workers', 'Files a second', ...Object.keys(spenders).map((name) => `${name}, CPU a file`));
let mix;
while (workers.length < 2) {
  await addWorker();
  mix ??= await readableBy([service], filesBelow(process.argv.slice(2)));
  const finishAll = async (rounds: number) => {
    const run = await uploadAll(service, Array(rounds).fill(mix).flat());
    const start = performance.now();
    await run();
    // A file counts once its whole text is indexed too.
    return ((await untilIdle(workers, IDLE_AFTER_BATCH_MS)) - start) / 1000;
  };
  await finishAll(1);
  const before = Object.values(spenders).map(cpuMsOf);
  const files = ROUNDS * mix.length;
  const seconds = await finishAll(ROUNDS);
  const spent = Object.values(spenders).map(
    (each, at) => `${((cpuMsOf(each) - before[at]) / files).toFixed(1)} ms`,
  );
  printRow([String(workers.length), (files / seconds).toFixed(1), ...spent]);
}
