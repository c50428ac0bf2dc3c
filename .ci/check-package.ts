// Installs the packed tarball, or the git URL given as the argument, in an empty folder, and uses it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { launch } from '../test/support/launcher.ts';

const folder = mkdtempSync(join(tmpdir(), 'attache-package-'));
const output = (command: string, args: string[], cwd = folder) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function pack(): string {
  const name = output('npm', ['pack', '--silent', '--pack-destination', folder], process.cwd());
  return join(folder, name.trim());
}

const CLIENT_USE = `
import { AttacheHost } from 'attache/client';
import { AttacheTransport } from 'attache/client/ai-sdk';
import { AttacheAttachmentAdapter } from 'attache/client/assistant-ui';

export async function signIn(baseUrl: string, serviceKey: string) {
  const session = await new AttacheHost({ baseUrl, serviceKey }).createSession({ userId: 'packed' });
  // @ts-expect-error Without the generated types, this would pass.
  void session.noSuchField;
  return [session.userId, AttacheTransport.name, AttacheAttachmentAdapter.name];
}`;

const LIBRARY_USE = `
import { extract, ExtractError, type ExtractErrorCode } from 'attache/extract';

export async function read(bytes: Uint8Array): Promise<string | ExtractErrorCode> {
  try {
    const extracted = await extract(bytes, { filename: 'stock.csv' });
    // @ts-expect-error Without the declarations, this would pass.
    void extracted.noSuchField;
    return extracted.kind;
  } catch (error) {
    if (error instanceof ExtractError) return error.code;
    throw error;
  }
}`;

/** Type-checks a module against the installed package, and imports it. */
function compile(name: string, source: string) {
  writeFileSync(join(folder, `${name}.mts`), source);
  const flags = ['--strict', '--skipLibCheck', '--module', 'nodenext', `${name}.mts`];
  execFileSync(resolve('node_modules/.bin/tsc'), flags, { cwd: folder, stdio: 'inherit' });
  return import(join(folder, `${name}.mjs`));
}

async function checkLibrary() {
  copyFileSync('examples/extract/read.js', join(folder, 'read.mjs'));
  assert.match(output(process.execPath, ['read.mjs', 'stock.csv']), /washer,12/);
  const { read } = await compile('library', LIBRARY_USE);
  assert.deepEqual([await read(Buffer.from('a,b')), await read(Buffer.alloc(0))], ['sheet', 'empty_file']);
}

async function checkClient(url: string, serviceKey: string) {
  const { signIn } = await compile('client', CLIENT_USE);
  assert.deepEqual(await signIn(url, serviceKey), ['packed', 'AttacheTransport', 'AttacheAttachmentAdapter']);
}

async function checkPage(url: string) {
  const script = /assets\/[\w-]+\.js/.exec(await (await fetch(url)).text());
  assert.match(await (await fetch(`${url}/${script}`)).text(), /What the model gets/);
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
  await checkLibrary();

  const running = await launch(folder, {}, [attache, 'start']);
  try {
    assert.equal((await running.followGreeting()).status, 'ready');
    await checkPage(running.url);
    await checkClient(running.url, running.run().env.SERVICE_KEY);
  } finally {
    assert.equal(await running.cli.stop(), 0);
  }
  console.log(
    'The package installs, extracts a file, processes an upload, and has the page, the client and the library.',
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
