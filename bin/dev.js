// `npm run dev` runs Attache, and whenever a source file changes it builds again and restarts the API and the worker.
import { readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { build, buildIsCurrent } from './setup/build.js';
import { setUp } from './setup/index.js';
import { inRoot } from './setup/root.js';
import { run } from './setup/run.js';

/** An editor or a checkout writes several files at once. */
const QUIET_MS = 200;

async function rebuild() {
  if (buildIsCurrent()) return;
  await build();
  // The launcher starts again whichever of its processes ends. Its servers keep running.
  const { pids } = JSON.parse(readFileSync(join(process.env.DATA_DIR || '.attache', 'run.json'), 'utf8'));
  for (const pid of [pids.api, pids.worker]) process.kill(pid, 'SIGTERM');
}

await setUp();
let rebuilt = Promise.resolve();
let timer;
for (const folder of ['apps', 'libs']) {
  watch(inRoot(folder), { recursive: true }, () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      rebuilt = rebuilt.then(rebuild).catch((error) => console.error(`attache: ${error.message}`));
    }, QUIET_MS);
  });
}
process.exit(await run(process.execPath, [inRoot('bin/attache.js'), 'start']));
