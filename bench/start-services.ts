import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../dist/apps/cli/src/servers/ports.js';
import { eventually } from '../test/support/eventually.ts';
import { FakeProvider } from '../test/support/fake-provider/index.ts';
import { launch } from '../test/support/launcher.ts';
import { times } from './inputs.ts';
import type { Service } from './service.ts';

/** `attache start`, and the plain build on the same servers with a worker for each core. */
export async function startServices(folder: string, stack: AsyncDisposableStack) {
  const provider = stack.adopt(await FakeProvider.start(), (started) => started.close());
  const MODELS = JSON.stringify({ instant: { ...provider.modelSettings(), vision: true } });
  // Every request is still counted. The benchmark only asks faster than one user may by default.
  const running = await launch(folder, { MODELS, RATE_LIMIT_PER_MINUTE: '1000000' });
  stack.defer(async () => void (await running.cli.stop()));
  // The launcher fetches Tesseract in the background, which must not go on during the timing.
  await eventually(() => existsSync(join(running.env.DATA_DIR, 'tesseract')), 600);
  const { pids, env } = running.run();
  const shared = { serviceKey: env.SERVICE_KEY, serverPids: [pids.postgres, pids.redis, pids.minio] };

  const PORT = String(await freePort());
  const children = ['api', ...times(availableParallelism(), () => 'worker')].map((role) =>
    stack.adopt(
      fork(new URL('plain-build.ts', import.meta.url), [role], { env: { ...env, PORT } }),
      (child) => {
        child.kill();
      },
    ),
  );
  await Promise.all(children.map((child) => once(child, 'message')));

  const attache: Service = { ...shared, name: 'Attache', url: running.url, pids: [pids.api, pids.worker] };
  const plain: Service = {
    ...shared,
    name: 'plain build',
    url: `http://127.0.0.1:${PORT}`,
    pids: children.map(({ pid }) => pid),
  };
  return { attache, plain, provider, pids, spoolFolder: env.SPOOL_DIR };
}

export type Services = Awaited<ReturnType<typeof startServices>>;
