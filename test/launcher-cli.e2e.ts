import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import sharp from 'sharp';
import { attache } from './support/launcher.ts';

const folder = mkdtempSync(join(tmpdir(), 'attache-cli-'));
const run = (args: string, env?: Record<string, string>) => attache(args.split(' '), folder, env);

beforeAll(async () => {
  writeFileSync(join(folder, 'stock.csv'), 'part,count\nwasher,12\n');
  writeFileSync(join(folder, 'long.txt'), 'A line of text.\n'.repeat(1000));
  writeFileSync(join(folder, 'empty.txt'), '');
  writeFileSync(join(folder, 'torn.pdf'), '%PDF-1.7\nand nothing more');
  const create = { width: 40, height: 30, channels: 3, background: 'red' } as const;
  await sharp({ create }).toFile(join(folder, 'red.png'));
});
afterAll(() => rmSync(folder, { recursive: true }));

describe('extract', () => {
  it('prints text under its name, and a picture as a line with its size', async () => {
    const { code, stdout } = await run('extract stock.csv red.png');
    expect(code).toBe(0);
    expect(stdout).toMatch(/stock\.csv.*washer,12.*red\.png.*\(image\/png, \d+ bytes\)/s);
  });

  it('reports each bad file with its code, and goes on', async () => {
    const { code, stdout, stderr } = await run('extract --json missing.txt . empty.txt torn.pdf stock.csv');
    const errors = JSON.parse(stdout).map(({ error }) => error);
    expect(errors).toEqual(['file_unreadable', 'file_unreadable', 'empty_file', 'unreadable', null]);
    expect(stderr).toContain('torn.pdf: unreadable');
    expect(code).toBe(1);
  });

  it('keeps to HISTORY_CHARS', async () => {
    const { stdout } = await run('extract --json long.txt', { HISTORY_CHARS: '160' });
    expect(JSON.parse(stdout)).toMatchObject([{ truncated: true, text: 'A line of text.\n'.repeat(10) }]);
  });
});

it('migrate builds the schema once', async () => {
  const admin = new pg.Client(process.env.DATABASE_URL);
  await admin.connect();
  await admin.query('CREATE DATABASE cli_migrate');
  await admin.end();
  const DATABASE_URL = new URL('/cli_migrate', process.env.DATABASE_URL).href;
  expect(await run('migrate', { DATABASE_URL })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Applied'),
  });
  expect(await run('migrate', { DATABASE_URL })).toMatchObject({
    code: 0,
    stdout: 'The database is up to date.\n',
  });
});

it("prints the package's version", async () => {
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  expect(await run('--version')).toMatchObject({ code: 0, stdout: `${version}\n` });
});

it.each([
  ['extract', 2, /missing required argument/],
  ['strat', 2, /Did you mean start/],
  ['migrate', 1, /DATABASE_URL/],
  ['api', 1, /Missing setting/],
  ['session someone', 1, /not running/],
])('`%s` with nothing set exits with %i and says why', async (args, code, reason) => {
  expect(await run(args)).toEqual({ code, stdout: '', stderr: expect.stringMatching(reason) });
});
