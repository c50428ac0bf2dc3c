// npm run bench -- [--only REGEX] [FOLDER…]
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { comparisons } from './comparisons.ts';
import { makeInputs } from './inputs.ts';
import { printComparison, printComparisonHeader, printHeader, printTiming } from './report.ts';
import { startServices } from './start-services.ts';
import { timings } from './timings.ts';

const { values, positionals: folders } = parseArgs({
  options: { only: { type: 'string', default: '' } },
  allowPositionals: true,
});
const isWanted = (title: string) => new RegExp(values.only, 'i').test(title);

const peers = join(import.meta.dirname, 'peers');
if (!existsSync(join(peers, 'node_modules')))
  execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], {
    cwd: peers,
    stdio: ['ignore', 2, 2],
  });

await using stack = new AsyncDisposableStack();
const scratch = stack.adopt(mkdtempSync(join(tmpdir(), 'attache-bench-')), (folder) =>
  rmSync(folder, { recursive: true }),
);
chmodSync(scratch, 0o711); // Under root, PostgreSQL runs as another user.
console.error('Making the inputs and starting the services…');
const inputs = await makeInputs(folders, scratch);
const services = await startServices(scratch, stack);

const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, ${memory}, Node ${process.version}`);
printComparisonHeader();
for (const [title, run] of comparisons(inputs, services))
  if (isWanted(title)) printComparison(title, await run());
printHeader('Call', 'Median', 'p99');
for (const [title, run] of timings(inputs, services, scratch))
  if (isWanted(title)) printTiming(title, await run());
