import { randomUUID } from 'node:crypto';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { isStepCount, readUIMessageStream, streamText, toUIMessageStream } from 'ai';
import { AttacheClient } from 'attache/client';
import { toFilePart, withAttachments } from 'attache/client/ai-sdk';
import { chineseText } from './fixtures/costly-text.ts';
import { swatch, useModels } from './support/chat.ts';

const { attache, provider, newChat } = useModels(
  { own: { provider: 'external', vision: true } },
  { MAX_PICTURES: 3 },
);

const compatible = (name = 'fake-model') =>
  createOpenAICompatible({ name: 'host', baseURL: `${provider.url}/v1` })(name);
const claude = () => createAnthropic({ baseURL: `${provider.url}/v1`, apiKey: 'key' })('claude-opus-5-5');
const asking = (text: string, ...files: any[]): any => ({
  id: randomUUID(),
  role: 'user',
  parts: [...files, { type: 'text', text }],
});
const objections = () => provider.requests.flatMap(({ objection }) => objection ?? []);

async function start() {
  const chat = await newChat();
  const client = new AttacheClient({ baseUrl: attache.url, token: chat.user.session.token });
  /** Gives the answer as the browser gets it, and as the host stores it. */
  async function answer(messages: any[], model: any = compatible(), options = {}) {
    const prompt = await withAttachments(client, chat.id, messages, options);
    const { stream } = streamText({ model, ...prompt, stopWhen: isStepCount(32) });
    const versions = readUIMessageStream({ stream: toUIMessageStream({ stream }), terminateOnError: true });
    return JSON.parse(JSON.stringify((await Array.fromAsync(versions)).at(-1)));
  }
  return { chat, client, answer };
}

const calls = (count: number, tool: string, { resourceId }, more = {}) =>
  Array(count).fill({ tool, input: { resource_id: resourceId }, ...more });

test.each([
  ['English', 'The tenant pays the rent on the first day.\n'.repeat(2500)],
  ['Chinese', chineseText(100_000)],
])('thirty reads of %s stay within the context', async (_, content) => {
  provider.contextTokens = 128_000;
  const { chat, answer } = await start();
  const file = await chat.add('long.txt', content);
  provider.script(...calls(30, 'resource_read', file));
  await answer([asking('Read', toFilePart(file))]);

  const { system, text, toolResults } = provider.requests.at(-1);
  expect((system + text + toolResults.join('')).length).toBeLessThan(245_000);
  expect(toolResults[0].length).toBeGreaterThan(19_000);
  expect(toolResults.at(-1)).toContain('no room');
});

test('history makes way for the first results', async () => {
  const { chat, answer } = await start();
  const messages = [];
  let file;
  for (let turn = 0; turn < 3; turn++) {
    file = await chat.add(`${turn}.txt`, `Words of file ${turn}.\n`.repeat(1000));
    messages.push(asking('Keep this', toFilePart(file)));
  }
  provider.script(...calls(1, 'resource_read', file));
  await answer(messages, compatible(), { contextChars: 24_000 });
  expect(provider.requests[1].toolResults[0].length).toBeGreaterThan(1900);
});

test("views stay within the limit, out of the UI message, and in Mistral's order", async () => {
  const { chat, answer } = await start();
  const file = await chat.add('a.png', await swatch());
  const question = asking('Look', toFilePart(file));
  provider.script(...calls(4, 'resource_view', file));
  const stored = await answer([question], compatible('mistral-medium'));

  expect(objections()).toEqual([]);
  const { pictures } = provider.requests.at(-1);
  expect(pictures).toHaveLength(3);
  expect(JSON.stringify(stored)).not.toContain(pictures[0].bytes.toString('base64'));

  // The same turn, going on in another request.
  provider.script(...calls(1, 'resource_view', file));
  await answer([question, stored]);
  expect(provider.requests.slice(-2).map((request) => request.pictures)).toEqual([pictures, pictures]);
});

test("Claude's thinking survives a picture and a tool call, and it is asked to cache", async () => {
  const { chat, answer } = await start();
  const file = await chat.add('a.png', await swatch());
  provider.script({ thinking: 'Hmm', text: 'Red' }, ...calls(1, 'resource_view', file, { thinking: 'Look' }));
  provider.otherwise = { thinking: 'So', text: 'Still red' };
  const messages = [];
  for (const question of [asking('Colour?', toFilePart(file)), asking('Sure?'), asking('Thanks')]) {
    messages.push(question);
    messages.push(await answer(messages, claude()));
  }
  expect(provider.requests).toHaveLength(4);
  expect(objections()).toEqual([]);
  expect(provider.requests[2].raw).toContain('"type":"thinking"');
  expect(provider.requests[0].body.cache_control).toEqual({ type: 'ephemeral' });
});

test("a past message's missing file becomes a note, but a new message's is refused", async () => {
  const { chat, client } = await start();
  const [gone, kept] = [await chat.add('gone.txt', 'Gone'), await chat.add('kept.txt', 'Kept words')];
  await client.discardAttachment(gone.id);
  const first = asking('One', toFilePart(gone), toFilePart(kept));
  await expect(withAttachments(client, chat.id, [first])).rejects.toMatchObject({
    code: 'invalid_attachments',
  });

  const { messages, missing } = await withAttachments(client, chat.id, [first, asking('Two')]);
  expect(JSON.stringify(messages[0])).toMatch(/Kept words.*no longer available.*One/);
  expect(missing).toEqual([{ messageId: first.id, attachmentIds: [gone.resourceId] }]);
  // Once it is a past message, it can be regenerated too.
  expect((await withAttachments(client, chat.id, [first])).missing).toEqual(missing);
});

test('a chat with megabytes of pasted text still renders', async () => {
  const { chat, client } = await start();
  const history = Array.from({ length: 15 }, () => asking('pasted '.repeat(30_000)));
  expect((await withAttachments(client, chat.id, history)).messages).toHaveLength(15);
});

test('a fork has the files, also by their old ids, and also once its parent is deleted', async () => {
  const { chat, client } = await start();
  const file = await chat.add('a.txt', 'The content');
  const question = asking('Read', toFilePart(file));
  const withIdOnly = { ...question, parts: [toFilePart({ id: file.id, filename: file.filename })] };
  await withAttachments(client, chat.id, [question]);
  const fork = await client.forkConversation(chat.id);
  const promptOf = async (message) =>
    JSON.stringify((await withAttachments(client, fork.id, [message])).messages);

  expect(await promptOf(withIdOnly)).toContain('The content');
  await client.deleteConversation(chat.id);
  expect(await promptOf(question)).toContain('The content');
});

describe("with a chat's own id and its messages", () => {
  const inline = (filename: string, content: string) => ({
    type: 'file',
    filename,
    mediaType: 'text/plain',
    url: `data:text/plain;base64,${btoa(content)}`,
  });

  test('the files in them are uploaded, once', async () => {
    const { chat } = await start();
    const uploads: string[] = [];
    const client = new AttacheClient({
      baseUrl: attache.url,
      token: chat.user.session.token,
      fetch: (request: Request) => {
        if (request.url.endsWith('/attachments')) uploads.push(request.url);
        return fetch(request);
      },
    });
    const messages = [asking('One', inline('a.txt', 'First words'), inline('b.txt', 'Second words'))];
    await withAttachments(client, { id: 'my-chat', messages });
    const prompt = await withAttachments(client, { id: 'my-chat', messages: [...messages, asking('Two')] });

    expect(JSON.stringify(prompt.messages)).toMatch(/First words.*Second words.*One.*Two/);
    expect(JSON.stringify(prompt.messages)).not.toContain('base64');
    expect(uploads).toHaveLength(2);
    expect(await client.listUnsent()).toEqual([]);
  });

  test.each([
    ['empty.txt', '', /empty\.txt: The file is empty/],
    ['broken.pdf', '%PDF-1.7\nnothing follows', /broken\.pdf: .*could not be read/],
  ])('%s is refused by name, and the chat goes on', async (name, content, refusal) => {
    const { client } = await start();
    const messages = [asking('One', inline(name, content))];
    await expect(withAttachments(client, { id: 'my-chat', messages })).rejects.toThrow(refusal);
    const prompt = await withAttachments(client, { id: 'my-chat', messages: [...messages, asking('Two')] });
    expect(JSON.stringify(prompt.messages[0])).toContain('no longer available');
    expect(await client.listUnsent()).toEqual([]);
  });
});
