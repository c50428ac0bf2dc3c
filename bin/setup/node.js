import { delimiter, dirname } from 'node:path';
import { provideProgram } from './programs.js';
import { run } from './run.js';

const accepts = ({ major, minor }) => major > 24 || (major === 24 && minor >= 15);

/** Returns only under a Node that is new enough. An older one runs the script again and exits with it. */
export async function ensureNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (accepts({ major, minor })) return;

  const node = await provideProgram({
    title: 'Node.js 24.15 or later',
    command: 'node',
    condaPackage: 'nodejs=24',
    accepts,
  });
  const env = {
    ...process.env,
    PATH: dirname(node) + delimiter + process.env.PATH,
    ATTACHE_WRAPPER_PID: String(process.pid),
  };
  process.exit(await run(node, process.argv.slice(1), { env }));
}

/** npm and `ensureNode` only wrap this process, and cannot pass on a `kill -9`. When they go, it stops. */
export function stopWithWrapper() {
  const parent = process.ppid;
  const { ATTACHE_WRAPPER_PID, npm_lifecycle_event } = process.env;
  if (ATTACHE_WRAPPER_PID !== String(parent) && !['start', 'npx'].includes(npm_lifecycle_event)) return;

  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, 200).unref();
}
