// How the API's memory and the time of requests grow with their input. Run it with `node bin/run.js bench/growth.ts`.
import { randomUUID } from 'node:crypto';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PDFDocument } from 'pdf-lib';
import { launch } from '../test/support/launcher.ts';
import { memoryMb, percentile, resetPeak } from './measure.ts';

const MIB = 2 ** 20;
const ROUNDS = 5;

const folder = mkdtempSync(join(tmpdir(), 'attache-growth-'));
chmodSync(folder, 0o711); // Under root, PostgreSQL runs as another user.
const attache = await launch(folder, { RATE_LIMIT_PER_MINUTE: '1000000', LOG_LEVEL: 'warn' });
const { env, pids } = attache.run();

async function signIn() {
  const callWith = (token: string) => async (path: string, body?: object) => {
    const response = await fetch(`${attache.url}/v1/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${token}` },
      body: body instanceof FormData ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return JSON.parse(await response.text());
  };
  const call = callWith((await callWith(env.SERVICE_KEY)('sessions', { userId: randomUUID() })).token);
  const chat = `conversations/${(await call('conversations', {})).id}`;
  async function add(name: string, content: Blob): Promise<string> {
    const form = new FormData();
    form.set('file', content, name);
    const { id } = await call(`${chat}/attachments`, form);
    const { status } = await call(`attachments/${id}?wait=60`);
    if (status !== 'ready') throw new Error(`${name} is ${status}`);
    return id;
  }
  return { call, chat, add };
}

function csv(bytes: number): Blob {
  const head = `${randomUUID()},count\n`;
  return new Blob([head.padEnd(bytes, 'A washer of the usual kind,12\n')]);
}

async function pdf(pages: number): Promise<Blob> {
  const document = await PDFDocument.create();
  const text = 'The parcel left the depot on Monday morning, and it came the next day.\n'.repeat(40);
  for (let page = 0; page < pages; page++)
    document.addPage().drawText(text, { x: 50, y: 790, size: 11, lineHeight: 14 });
  return new Blob([await document.save()]);
}

async function measureMemory() {
  const { add } = await signIn();
  await add('warm.csv', csv(1000));
  const files = Array.from({ length: 16 }, () => csv(50 * MIB));
  resetPeak([pids.api]);
  const before = memoryMb([pids.api], 'VmRSS');
  await Promise.all(files.map((file) => add('large.csv', file)));
  console.log(
    `Sixteen 50 MB uploads at once: the API went from ${before} MB to a peak of ${memoryMb([pids.api], 'VmHWM')} MB.\n`,
  );
}

const times = new Map<string, Record<number, number[]>>();

async function time<Result>(what: string, scale: number, work: () => Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await work();
  const ofScale = times.get(what) ?? { 1: [], 10: [] };
  times.set(what, ofScale);
  ofScale[scale].push(performance.now() - start);
  return result;
}

async function timeFiles(scale: number) {
  const { call, add } = await signIn();
  const [table, book] = [csv(scale * 2 * MIB), await pdf(scale * 30)];
  const tableId = await time('CSV, 2 MB: upload to `ready`', scale, () => add('a.csv', table));
  await time('CSV: first search', scale, () => call(`attachments/${tableId}/search?q=absent`));
  await time('CSV: first query', scale, () =>
    call(`attachments/${tableId}/query`, { sql: 'SELECT sum(count) FROM data' }),
  );
  const bookId = await time('PDF, 30 pages: upload to `ready`', scale, () => add('a.pdf', book));
  await time('PDF: first search', scale, () => call(`attachments/${bookId}/search?q=absent`));
}

/** Gives the function that times them. */
async function prepareChats(scale: number) {
  const { call, chat, add } = await signIn();
  const messages: object[] = [];
  for (let count = 0; count < scale * 30; count++) {
    messages.push({ key: String(count), attachmentIds: [await add('a.csv', csv(5000))] });
    await call(`${chat}/render`, { format: 'anthropic', messages: messages.slice(-1) });
  }
  for (let count = 0; count < scale * 90; count++) await call('conversations', { title: 'A chat' });
  return async () => {
    await time('Chat of 30 messages, each with a file: list', scale, () => call(`${chat}/messages`));
    await time('Chat: render', scale, () => call(`${chat}/render`, { format: 'anthropic', messages }));
    await time('Chat: fork', scale, () => call(`${chat}/fork`, {}));
    await time('90 chats: list', scale, () => call('conversations?limit=1000'));
  };
}

try {
  await measureMemory();
  const timeChats = [await prepareChats(1), await prepareChats(10)];
  for (let round = 0; round < ROUNDS; round++) {
    for (const scale of [1, 10]) await timeFiles(scale);
    for (const timeChat of timeChats) await timeChat();
  }
  for (const [what, ofScale] of times) {
    const [usual, tenfold] = [percentile(ofScale[1], 0.5), percentile(ofScale[10], 0.5)];
    console.log(
      `| ${what} | ${usual.toFixed(0)} ms | ${tenfold.toFixed(0)} ms | ${(tenfold / usual).toFixed(1)} |`,
    );
  }
} finally {
  await attache.cli.stop();
  rmSync(folder, { recursive: true });
}
