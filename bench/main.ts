// npm run bench -- [--only REGEX] [FOLDER…]
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { comparisons } from './comparisons.ts';
import { heavyUse } from './heavy-use.ts';
import { makeInputs } from './inputs.ts';
import { longPdfComparisons } from './long-pdfs.ts';
import { questionTimings } from './question-timings.ts';
import { printComparison, printHeader, printRow, printSpread, printTiming } from './report.ts';
import { startServices } from './start-services.ts';
import { timings } from './timings.ts';

const { values, positionals: folders } = parseArgs({
  options: { only: { type: 'string', default: '' } },
  allowPositionals: true,
});

/** A row that fails is reported, and does not cost the others. */
async function printTable<Result>(
  header: string[],
  rows: Iterable<[string, () => Promise<Result>]>,
  print: (title: string, result: Result) => void,
) {
  const wanted = [...rows].filter(([title]) => new RegExp(values.only, 'i').test(title));
  if (wanted.length > 0) printHeader(...header);
  for (const [title, run] of wanted) {
    try {
      print(title, await run());
    } catch (error) {
      console.error(`${title} failed:`, error);
      process.exitCode = 1;
    }
  }
}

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
await printTable(
  [`${inputs.longPdfs.length} long PDFs`, 'Attache', 'Against', 'Median', 'Range', 'Target'],
  longPdfComparisons(inputs, services),
  printSpread,
);
await printTable(
  ['Measure', 'Attache', 'Against', 'Median', 'Target', 'CPU', 'Memory'],
  comparisons(inputs, services),
  printComparison,
);
await printTable(
  ['Call', 'Median', 'Slowest'],
  [...timings(inputs, services, scratch), ...questionTimings(inputs, services)],
  printTiming,
);
await printTable(['Load', 'Result'], heavyUse(inputs, services), (title, result) =>
  printRow([title, result]),
);
