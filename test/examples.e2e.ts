import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { Chat } from '@ai-sdk/react';
import { DefaultChatTransport } from 'ai';
import { AttacheClient } from 'attache/client';
import { toFilePart } from 'attache/client/ai-sdk';
import { quarters } from './fixtures/pictures.ts';
import { useBrowser } from './support/browser.ts';
import { resourceIdsIn, useModels } from './support/chat.ts';
import { eventually } from './support/eventually.ts';
import { freePort } from './support/installation.ts';
import { Cli } from './support/launcher.ts';

const pagePort = await freePort();
const pageUrl = `http://127.0.0.1:${pagePort}`;
const { attache, provider } = useModels(
  { external: { provider: 'external', model: 'own', vision: true }, own: {} },
  { CORS_ORIGINS: pageUrl },
);
const newPage = useBrowser();

const programs: Cli[] = [];
const run = (args: string[], env = {}, program = process.execPath) =>
  programs[programs.push(new Cli([program, ...args], '.', env)) - 1];
const asBackend = () => ({ ATTACHE_URL: attache.url, SERVICE_KEY: String(attache.env.SERVICE_KEY) });
let folder: string;
let order: string;
let hostUrl: string;

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'attache-example-'));
  order = join(folder, 'order.csv');
  await writeFile(order, 'item,price\nrope,1200\nlamp,34\n');
});
afterEach(async () => {
  await Promise.all(programs.splice(0).map((program) => program.stop()));
  await attache.host.delete('/v1/users/user-42').expect(204);
  await rm(folder, { recursive: true, force: true });
});

async function outputOf(program: Cli) {
  expect([await program.exitCode, program.stderr]).toEqual([0, '']);
  return program.stdout;
}

/** Builds an example's page, and serves it at `pageUrl`. */
async function servePage(example: string, env: object) {
  const vite = (...args: string[]) =>
    run(
      ['node_modules/vite/bin/vite.js', ...args, `examples/${example}`, '--outDir', join(folder, 'page')],
      env,
    );
  expect(await vite('build').exitCode).toBe(0);
  vite('preview', '--host', '127.0.0.1', '--port', String(pagePort));
  await eventually(() => fetch(pageUrl));
}

async function startHost() {
  const PORT = String(await freePort());
  const env = { PORT, ...asBackend(), MODEL_URL: `${provider.url}/v1` };
  const host = run(['examples/ai-sdk-host/server.ts'], env);
  await eventually(() => expect(host.stdout + host.stderr).toContain('Listening'));
  hostUrl = `http://127.0.0.1:${PORT}`;
}

const hostChat = async (): Promise<any> => (await fetch(`${hostUrl}/api/chat`)).json();

test("the AI SDK host gives its own model the files and the tools, and stores only the files' ids", async () => {
  await startHost();
  const { baseUrl, token, conversationId } = await hostChat();
  const client = new AttacheClient({ baseUrl, token });
  const add = async (name: string, content) =>
    toFilePart(
      await client.waitUntilSettled((await client.upload(conversationId, new File([content], name))).id),
    );
  const files = [await add('a.csv', 'n\n1200\n34\n'), await add('b.png', await quarters().png().toBuffer())];
  const chat = new Chat({ transport: new DefaultChatTransport({ api: `${hostUrl}/api/chat` }) as any });
  const use =
    (tool: string, file: number, input = {}) =>
    (request) => ({
      tool,
      input: { resource_id: resourceIdsIn(request)[file], ...input },
    });
  provider.script(use('resource_query', 0, { sql: 'SELECT sum(n) FROM data' }), { text: 'The sum' });
  provider.script(use('resource_view', 1), use('resource_read', 0), { text: 'Seen' }, { text: 'Bye' });
  await chat.sendMessage({ text: 'Add up', files });
  await chat.sendMessage({ text: 'Look again' });
  await chat.sendMessage({ text: 'Thanks' });
  expect(chat.error).toBeUndefined();

  const { requests } = provider;
  expect(requests[0].text).toMatch(/1200\n34.*Add up/s);
  expect(requests[0].system).toContain('resource_query');
  expect(requests[1].toolResults).toEqual([expect.stringContaining('1234')]);
  // Pixels go with their own message, and after a view for the rest of that turn, never as text.
  expect(requests.map(({ pictures }) => pictures.length)).toEqual([1, 1, 0, 1, 1, 0]);
  expect(requests[3].toolResults.join()).not.toContain(requests[3].pictures[0].bytes.toString('base64'));
  expect(requests[5].toolResults).toEqual([]);
  expect(requests[5].text).toMatch(/1200\n34.*The sum.*Seen.*Thanks/s);

  const { messages } = await hostChat();
  expect(messages).toHaveLength(6);
  expect(messages[0].parts).toEqual([...files, { type: 'text', text: 'Add up' }]);
  expect(messages[1].metadata.report).toMatchObject([{ sentAs: 'text' }, { sentAs: 'pixels' }]);
  expect(await client.listUnsent(conversationId)).toEqual([]);
});

test('the AI SDK host takes a file that comes inside a message', async () => {
  await startHost();
  const chat = new Chat({ transport: new DefaultChatTransport({ api: `${hostUrl}/api/chat` }) as any });
  const url = `data:text/csv;base64,${btoa('n\n1200\n34\n')}`;
  await chat.sendMessage({
    text: 'Add up',
    files: [{ type: 'file', mediaType: 'text/csv', filename: 'a.csv', url }],
  });
  expect(provider.requests[0].text).toMatch(/name="a\.csv".*1200\n34.*Add up/s);
});

test('the assistant-ui page attaches, removes and sends files from its own origin', async () => {
  await startHost();
  await servePage('assistant-ui', { HOST_URL: hostUrl });
  const page = await newPage();
  await page.goto(pageUrl);
  const attach = async (name: string, content: string) => {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Attach' }).click();
    await (await chooser).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
  };

  await attach('empty.txt', '');
  await page.getByText('The file is empty').waitFor();
  await page.getByRole('button', { name: 'Remove' }).click();
  await attach('unwanted.txt', 'not this');
  await page.getByText('unwanted.txt: requires-action').waitFor();
  await page.getByRole('button', { name: 'Remove' }).click();
  await page.getByText('unwanted.txt').waitFor({ state: 'detached' });
  await attach('note.txt', 'the content');
  await page.getByText('note.txt').waitFor();
  await page.getByLabel('Message').fill('Read it');
  await page.getByRole('button', { name: 'Send' }).click();

  await page.getByText('OK', { exact: true }).waitFor();
  await page.getByText('Sent: note.txt').waitFor();
  expect(provider.requests[0].text).toMatch(/the content.*Read it/s);
  const { baseUrl, token } = await hostChat();
  expect(await new AttacheClient({ baseUrl, token }).listUnsent()).toEqual([]);
}, 180_000);

/** Makes the model add up the order with a query, and then say that it has. */
const scriptSum = () =>
  provider.script(
    (request) => ({
      tool: 'resource_query',
      input: { resource_id: resourceIdsIn(request)[0], sql: 'SELECT sum(price) FROM data' },
    }),
    { text: 'Added up' },
  );
const expectSum = () => expect(provider.requests[1].toolResults).toEqual([expect.stringContaining('1234')]);
const withOwnModel = (userId: string) => attache.signIn({ userId, overrides: { model: 'own' } });

test('the useChat page uploads a file, streams the answer, and has both after a reload', async () => {
  await servePage('use-chat', { VITE_ATTACHE_URL: attache.url });
  const page = await newPage();
  await page.goto(`${pageUrl}/#token=${(await withOwnModel('user-42')).session.token}`);
  await page.locator('input[type=file]').setInputFiles(order);
  await page.getByText('order.csv: ready').waitFor();
  scriptSum();
  await page.getByLabel('Message').fill('What is the total?');
  await page.getByRole('button', { name: 'Send' }).click();
  await page.getByText('Added up').waitFor();
  await page.getByText('order.csv: ready').waitFor({ state: 'detached' });
  expectSum();
  await page.reload();
  await page.getByText('Added up').waitFor();
}, 180_000);

test("the AI SDK route answers from a message's file", async () => {
  Object.assign(process.env, asBackend());
  const { answer } = await import('../examples/ai-sdk-route/route.ts').finally(() => {
    for (const name of Object.keys(asBackend())) Reflect.deleteProperty(process.env, name);
  });
  const model = createOpenAICompatible({ name: 'host', baseURL: `${provider.url}/v1` })('own');
  const url = `data:text/csv;base64,${await readFile(order, 'base64')}`;
  const parts = [
    { type: 'file', mediaType: 'text/csv', filename: 'order.csv', url },
    { type: 'text', text: 'Add up' },
  ];
  scriptSum();
  const result = await answer(model, 'user-42', {
    id: 'chat-7',
    messages: [{ id: 'm1', role: 'user', parts }],
  } as any);
  expect(await result.toUIMessageStreamResponse().text()).toContain('Added');
  expectSum();
});

test('the MCP agent searches the file that it has uploaded', async () => {
  expect(await outputOf(run(['examples/mcp-agent/agent.ts', order, 'rope'], asBackend()))).toContain(
    'rope,1200',
  );
});

test('the Python backend prints the answer', async () => {
  await withOwnModel('user-42');
  scriptSum();
  const program = run(['examples/python-backend/ask.py', order, 'Add up'], asBackend(), 'python3');
  expect(await outputOf(program)).toBe('Added up');
  expectSum();
});

test('the library prints the text', async () => {
  expect(await outputOf(run(['examples/extract/read.js', order]))).toContain('rope,1200');
});

test('the manual shows these four programs as they are', async () => {
  const manual = await readFile('docs/integrating.md', 'utf8');
  const shown = [...manual.matchAll(/\(\.\.\/(examples\/\S+)\)\n\n```\w+\n(.*?)```/gs)];
  expect(shown).toHaveLength(4);
  for (const [, path, code] of shown) expect(code).toBe(await readFile(path, 'utf8'));
});
