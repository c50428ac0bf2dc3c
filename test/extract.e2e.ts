import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { Cli } from './support/launcher.ts';

let folder: string;
beforeEach(async () => (folder = await mkdtemp(join(tmpdir(), 'attache-extract-'))));
afterEach(() => rm(folder, { recursive: true }));

async function save(name: string, content: string | Uint8Array) {
  await writeFile(join(folder, name), content);
  return join(folder, name);
}

/** Runs a program that has to end by itself, and gives what it printed as JSON. */
async function printedBy(args: string[], env = {}) {
  const program = new Cli([process.execPath, ...args], '.', { TMPDIR: folder, ...env });
  expect([await program.exitCode, program.stderr]).toEqual([0, '']);
  return JSON.parse(program.stdout);
}

function resultOf(expression: string, env = {}) {
  const source = `
    import { readFileSync } from 'node:fs';
    import { createRequire, registerHooks } from 'node:module';
    import { pathToFileURL } from 'node:url';
    const loaded = [];
    registerHooks({ load: (url, context, next) => (loaded.push(url), next(url, context)) });
    const { extract, ExtractError } = await import('attache/extract');
    const codeOf = (call) => call.then(() => null, (error) => error instanceof ExtractError && error.code);
    console.log(JSON.stringify(${expression}));`;
  return printedBy(['--input-type=module', '--eval', source], env);
}

const ORDER = 'item,price\nrope,12\n';

it('gives what the command prints, from a path or from bytes, and leaves no file behind', async () => {
  const path = await save('order.zip', zipSync({ 'order.csv': Buffer.from(ORDER) }));
  const [printed] = await printedBy(['dist/apps/cli/src/main.js', 'extract', '--json', path]);
  expect(printed.members).toMatchObject([
    { parentId: 'file-1', kind: 'sheet', text: expect.stringContaining('rope,12') },
  ]);

  const bytes = `readFileSync(${JSON.stringify(path)})`;
  const results = await resultOf(`await Promise.all([
    extract(${JSON.stringify(path)}),
    extract(pathToFileURL(${JSON.stringify(path)})),
    extract(${bytes}, { filename: 'order.zip' }),
    extract(new Uint8Array(${bytes}).buffer, { filename: 'order.zip' }),
    extract(new File([${bytes}], 'order.zip')),
  ])`);
  const fromBytes = { ...printed, file: 'order.zip' };
  expect(results).toEqual([printed, printed, fromBytes, fromBytes, fromBytes]);
  expect(await readdir(folder)).toEqual(['order.zip']);
});

it.each(['a.txt', 'a.csv'])('reads %s up to the budget, or whole', async (filename) => {
  const read = (budget?: number) =>
    `await extract(Buffer.from('n,m\\n' + '123,456\\n'.repeat(20_000)), { filename: '${filename}', budget: ${budget} })`;
  const [short, usual, whole] = await resultOf(`[${read(100)}, ${read()}, ${read(Infinity)}]`);
  expect([short, usual, whole].map(({ truncated }) => truncated)).toEqual([true, true, false]);
  expect(short.textChars).toBeLessThanOrEqual(100);
  expect(usual.textChars).toBeGreaterThan(59_000);
  expect(whole.text.split('123,456')).toHaveLength(20_001);
});

it("throws the API's codes, reads on afterwards, and ignores the program's own settings", async () => {
  const calls = {
    file_unreadable: `extract('no such file')`,
    empty_file: 'extract(new Uint8Array())',
    too_large: 'extract(Buffer.alloc(2 ** 20 + 1, 97))',
    unsupported_type: 'extract(Buffer.alloc(600, 1))',
    unreadable: `extract(Buffer.from('%PDF-1.4\\nnothing more'))`,
    invalid_args: `extract('a.txt', { budget: -1 })`,
    null: `extract(Buffer.from('a,b'), { filename: 'a.csv' })`,
  };
  const codes = Object.values(calls).map((call) => `String(await codeOf(${call}))`);
  const env = { MAX_ATTACHMENT_MB: '1', DATABASE_URL: 'mysql://shop', LOG_LEVEL: 'trace' };
  expect(await resultOf(`[${codes.join()}]`, env)).toEqual(Object.keys(calls));
});

it('loads nothing of the server', async () => {
  const loaded: string[] = await resultOf(
    `(await extract(Buffer.from('a,b'), { filename: 'a.csv' }), loaded)`,
  );
  expect(loaded.join()).toContain('libs/extraction/');
  expect(loaded.filter((url) => /node_modules\/(@nestjs|typeorm|pg|ioredis|express|ai)\//.test(url))).toEqual(
    [],
  );
});
