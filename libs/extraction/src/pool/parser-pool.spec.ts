import { spawn, type ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { ParserPool, type PoolOptions, type RunOptions, type Source } from '#extraction';
import { quarters } from '../../../../test/fixtures/pictures.ts';
import { LIMITS, withSource } from '../../../../test/fixtures/reading.ts';
import { eventually } from '../../../../test/support/eventually.ts';

const PATIENT = { timeoutMs: 50_000 };
const OPTIONS = { size: 1, warm: false, background: false, memoryMb: 1024, limits: LIMITS };
/** NULs are dropped, so this text never fills a budget and never ends. */
const ENDLESS: Source = { path: '/dev/zero', format: 'text', encoding: 'utf-8' };
/** As HTML it is one paragraph, which is held until it ends. */
const EVER_GROWING: Source = { ...ENDLESS, format: 'html' };

let pool: ParserPool;
let restarts: string[];
let children: ChildProcess[];
const noteChild = ({ process }: any) => children.push(process);

function startPool(options: Partial<PoolOptions> = {}) {
  pool = new ParserPool({ ...OPTIONS, onRestart: (reason) => restarts.push(reason), ...options });
}

const run = (source: Source, options: RunOptions = PATIENT) =>
  pool.run('extract', { source, budget: 100 }, options);

async function read(text: string) {
  return (await withSource(text, 'a.txt', run)).excerpt.sections[0].text;
}

beforeEach(() => {
  [restarts, children] = [[], []];
  subscribe('child_process', noteChild);
});

afterEach(async () => {
  unsubscribe('child_process', noteChild);
  await pool?.close();
});

it('gives each task its own result, with no more processes than its size', async () => {
  startPool({ size: 2, warm: true });
  const texts = Array.from({ length: 12 }, (_, index) => `Text ${index}`);
  expect(await Promise.all(texts.map(read))).toEqual(texts);
  expect(children).toHaveLength(2);
});

it('ends an idle process, and starts another for the next task', async () => {
  startPool({ idleMs: 1 });
  await read('One');
  await eventually(() => children[0].signalCode !== null);
  expect([children.length, await read('Two'), restarts]).toEqual([1, 'Two', []]);
});

it('when warm, replaces an idle process only once it has grown', async () => {
  startPool({ warm: true, idleMs: 1 });
  await read('Small');
  await read('Small again');
  expect(children).toHaveLength(1);
  await withSource('word '.repeat(10_000_000), 'a.txt', (source) =>
    pool.run('extract', { source, budget: 5e7 }, PATIENT),
  );
  await eventually(() => children.length === 2);
  expect([await read('After'), restarts]).toEqual(['After', []]);
});

it('carries pictures back', async () => {
  startPool();
  const { image } = await withSource(await quarters().png().toBuffer(), 'a.png', run);
  expect(Buffer.from(image.model.bytes).toString('latin1', 1, 4)).toBe('PNG');
});

it('keeps its process when a file is merely bad, and quotes nothing of the file', async () => {
  startPool();
  const failure = withSource('secret words', 'a.txt', (source) => run({ ...source, format: 'docx' }));
  await expect(failure).rejects.toMatchObject({
    code: 'unreadable',
    message: 'unreadable',
    advice: undefined,
  });
  expect(await read('Next')).toBe('Next');
  expect(children).toHaveLength(1);
});

it.each([
  ['a bug of ours', { ...ENDLESS, format: 'secret words' }, { name: 'TypeError' }, /reading\/extract\.ts/],
  [
    'a failure of the machine',
    { ...ENDLESS, path: '/secret words', format: 'xlsx' },
    { code: 'ENOENT' },
    /node:fs/,
  ],
])('does not blame the file for %s, and tells where it happened', async (_what, source, expected, frame) => {
  startPool();
  const { code, cause } = await run(source as Source).catch((error) => error);
  expect(code).toBe('crashed');
  expect(cause).toMatchObject({ ...expected, message: '', stack: expect.stringMatching(frame) });
  expect(cause.stack).not.toContain('secret');
});

it('ends a parser that hangs, and reads the next file', async () => {
  startPool();
  const hanging = run(ENDLESS, { timeoutMs: 300 });
  const next = read('Next');
  await expect(hanging).rejects.toMatchObject({ code: 'timeout' });
  expect(await next).toBe('Next');
  expect(restarts).toEqual(['timeout']);
});

it('survives a parser that crashes, and reads the next file', async () => {
  startPool();
  const onChunks = async () => {
    children[0].kill('SIGKILL');
    await once(children[0], 'exit');
  };
  const crashing = withSource('Text', 'a.txt', (source) =>
    pool.run('readWhole', { source }, { ...PATIENT, onChunks }),
  );
  await expect(crashing).rejects.toMatchObject({ code: 'crashed' });
  expect(await read('Next')).toBe('Next');
  expect(restarts).toEqual(['crashed']);
});

it('does not blame a file for a parser that died before it', async () => {
  startPool();
  await read('First');
  const next = withSource('Next', 'a.txt', (source) => {
    children[0].kill('SIGKILL');
    return run(source);
  });
  expect((await next).excerpt.sections[0].text).toBe('Next');
});

it('ends a parser past its memory limit, and reads the next file', async () => {
  startPool({ memoryMb: 250 });
  await expect(run(EVER_GROWING)).rejects.toMatchObject({ code: 'too_large' });
  expect(await read('Next')).toBe('Next');
  expect(restarts).toEqual(['too_large']);
});

it('gives up a running and a waiting task when they are aborted', async () => {
  startPool();
  await read('First');
  const controller = new AbortController();
  const tasks = [ENDLESS, ENDLESS].map((source) => run(source, { ...PATIENT, signal: controller.signal }));
  controller.abort('left');
  expect(await Promise.allSettled(tasks)).toEqual(Array(2).fill({ status: 'rejected', reason: 'left' }));
  expect(await read('Next')).toBe('Next');
  expect(restarts).toEqual([]);
});

it('leaves no busy parser behind when its parent is killed', async () => {
  const script = `
    import { subscribe } from 'node:diagnostics_channel';
    import { ParserPool } from '#extraction';
    subscribe('child_process', ({ process: parser }) =>
      parser.on('message', ({ type }) => type === 'started' && console.log(String(parser.pid))));
    const input = ${JSON.stringify({ source: ENDLESS, budget: 100 })};
    await new ParserPool(${JSON.stringify(OPTIONS)}).run('extract', input, { timeoutMs: 50000 });`;
  const parent = spawn(process.execPath, ['--input-type=module', '--eval', script]);
  const pid = Number(await once(parent.stdout, 'data'));
  expect(isRunning(pid)).toBe(true);
  parent.kill('SIGKILL');
  await eventually(() => expect(isRunning(pid)).toBe(false));
});

/** In a container an ended orphan may stay listed, because nothing reaps it. */
function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch {
    return false;
  }
}
