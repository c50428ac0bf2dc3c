import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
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
  { external: { provider: 'external', model: 'own', vision: true } },
  { CORS_ORIGINS: pageUrl },
);
const newPage = useBrowser();

const programs: Cli[] = [];
const run = (args: string[], env = {}) =>
  programs[programs.push(new Cli([process.execPath, ...args], '.', env)) - 1];
let hostUrl: string;

beforeEach(async () => {
  const PORT = String(await freePort());
  const { SERVICE_KEY } = attache.env;
  const env = { PORT, SERVICE_KEY, ATTACHE_URL: attache.url, MODEL_URL: `${provider.url}/v1` };
  const host = run(['examples/ai-sdk-host/server.ts'], env);
  await eventually(() => expect(host.stdout + host.stderr).toContain('Listening'));
  hostUrl = `http://127.0.0.1:${PORT}`;
});
afterEach(() => Promise.all(programs.splice(0).map((program) => program.stop())));

const hostChat = async (): Promise<any> => (await fetch(`${hostUrl}/api/chat`)).json();

test("the AI SDK host gives its own model the files and the tools, and stores only the files' ids", async () => {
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
  const chat = new Chat({ transport: new DefaultChatTransport({ api: `${hostUrl}/api/chat` }) as any });
  const url = `data:text/csv;base64,${btoa('n\n1200\n34\n')}`;
  await chat.sendMessage({
    text: 'Add up',
    files: [{ type: 'file', mediaType: 'text/csv', filename: 'a.csv', url }],
  });
  expect(provider.requests[0].text).toMatch(/name="a\.csv".*1200\n34.*Add up/s);
});

test('the assistant-ui page attaches, removes and sends files from its own origin', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'attache-example-'));
  const vite = (...args: string[]) =>
    run(['node_modules/vite/bin/vite.js', ...args, 'examples/assistant-ui', '--outDir', folder], {
      HOST_URL: hostUrl,
    });
  try {
    expect(await vite('build').exitCode).toBe(0);
    vite('preview', '--port', String(pagePort));
    await eventually(() => fetch(pageUrl));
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
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}, 180_000);
