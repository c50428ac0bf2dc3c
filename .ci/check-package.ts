// Installs the packed tarball, or the git URL given as the argument, in an empty folder, and uses it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch } from '../test/support/launcher.ts';

const folder = mkdtempSync(join(tmpdir(), 'attache-package-'));
const output = (command: string, args: string[], cwd = folder) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function pack(): string {
  const name = output('npm', ['pack', '--silent', '--pack-destination', folder], process.cwd());
  return join(folder, name.trim());
}

try {
  writeFileSync(join(folder, 'package.json'), '{}');
  output('npm', ['install', '--no-audit', '--no-fund', process.argv[2] ?? pack()]);

  const shipped = readdirSync(join(folder, 'node_modules/attache'), { recursive: true, encoding: 'utf8' });
  const needless = /^(apps|libs|test)\/|^dist\/.*(\.spec\.|\.tsbuildinfo$|stamp\.json$)/;
  assert.deepEqual(
    shipped.filter((path) => needless.test(path)),
    [],
  );

  const attache = join(folder, 'node_modules/.bin/attache');
  writeFileSync(join(folder, 'stock.csv'), 'part,count\nwasher,12\n');
  assert.match(output(attache, ['extract', 'stock.csv']), /washer,12/);

  const running = await launch(folder, {}, [attache, 'start']);
  try {
    assert.equal((await running.followGreeting()).status, 'ready');
  } finally {
    assert.equal(await running.cli.stop(), 0);
  }
  console.log('The package installs, extracts a file and processes an upload.');
} finally {
  rmSync(folder, { recursive: true, force: true });
}
