import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { textPdf } from './fixtures/pdf.ts';
import { Chat, swatch, useModels } from './support/chat.ts';
import { problem } from './support/client.ts';
import { eventually } from './support/eventually.ts';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'attache-links-')));
const root = join(folder, 'root');
mkdirSync(root);
afterAll(() => rmSync(folder, { recursive: true }));

const { attache, provider, newChat } = useModels(
  { own: { vision: true } },
  { LOCAL_LINK_ROOTS: root, MAX_ATTACHMENT_MB: 1, MAX_ATTACHMENTS_PER_MESSAGE: 5 },
);

const add = (chat: Chat, ...items: object[]) => chat.post('resources', { items });
const added = async (chat: Chat, ...items: object[]) =>
  Promise.all((await add(chat, ...items).expect(201)).body.items.map(({ id }) => chat.user.settled(id)));
const link = (uri: string, more = {}) => ({ type: 'resource_link', uri, ...more });
const inline = (bytes: Buffer) => ({ type: 'image', data: bytes.toString('base64') });

function localFile(path: string, content: string | Buffer): string {
  writeFileSync(join(folder, path), content);
  return pathToFileURL(join(folder, path)).href;
}

describe('inline bytes', () => {
  test('are stored from a data URL in either case, or from an ACP block, and typed by content', async () => {
    const chat = await newChat();
    const data = (await swatch()).toString('base64');
    const rows = await added(
      chat,
      {
        type: 'image',
        name: 'one.png',
        mimeType: 'image/gif',
        sizeBytes: 1,
        dataUrl: `data:image/gif;base64,${data}`,
      },
      { type: 'image', name: 'two.png', mime_type: 'image/png', data_url: `data:image/png;base64,${data}` },
      { type: 'image', mimeType: 'image/png', data },
    );
    const same = { status: 'ready', mimeType: 'image/png', contentSha256: rows[0].contentSha256, width: 40 };
    expect(rows).toMatchObject(['one.png', 'two.png', 'image'].map((filename) => ({ ...same, filename })));
    expect(JSON.stringify(rows)).not.toContain(data.slice(0, 20));
  });

  test('are added all or not at all, and pass every check of an upload', async () => {
    const chat = await newChat();
    const good = inline(await swatch('teal'));
    const keys = await attache.storedKeys();
    for (const [status, code, ...items] of [
      [400, 'invalid_args', { type: 'image', dataUrl: 'data:image/png,QUJD' }],
      [400, 'invalid_args', { type: 'image', dataUrl: 'data:image/png;base64,QUJD!' }],
      [400, 'invalid_args', link('data:text/plain;base64,QUJD')],
      [400, 'invalid_args', link('C:\\Users\\me\\notes.txt')],
      [400, 'invalid_args', { type: 'audio' }],
      [422, 'empty_file', inline(Buffer.alloc(0))],
      [413, 'too_large', inline(Buffer.alloc(2 ** 20 + 1, 'a'))],
      [415, 'unsupported_type', inline(Buffer.from('\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x02\0'))],
      [409, 'too_many', ...Array(5).fill(good)],
    ]) {
      const { body } = await add(chat, good, ...items).expect(problem(status, code));
      expect(body.detail).not.toContain('QUJD');
    }
    expect([await chat.unsent(), await attache.storedKeys()]).toEqual([[], keys]);
  });
});

describe('a local link', () => {
  test('under a root is copied, and its path is never shown', async () => {
    const chat = await newChat();
    const uri = localFile('root/my notes.csv', 'a,b\n1,2\n');
    const program = localFile('root/tool.bin', Buffer.from('\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x02\0'));
    const rows = await added(
      chat,
      link(uri),
      link(uri.replace('file://', 'file://localhost'), { name: join(root, 'other.csv') }),
      link(program),
      link(`${uri}?query`),
    );
    expect(rows).toMatchObject([
      { kind: 'sheet', filename: 'my notes.csv', uri: null, rehydratable: true },
      { kind: 'sheet', filename: 'other.csv' },
      { kind: 'link', filename: 'tool.bin', uri: null, rehydratable: false },
      { kind: 'link', uri: null },
    ]);
    await chat.send('Read', rows);
    expect(provider.requests[0].text).toContain('a,b\n1,2');
    expect(JSON.stringify(rows) + provider.requests[0].raw).not.toContain(folder);
  });

  test('cannot leave its roots, and every refusal looks the same', async () => {
    const chat = await newChat();
    const outside = localFile('secret.txt', 'secret');
    mkdirSync(`${root}-twin`);
    symlinkSync(join(folder, 'secret.txt'), join(root, 'shortcut.txt'));
    symlinkSync(folder, join(root, 'up'));
    execFileSync('mkfifo', [join(root, 'pipe')]);
    const inRoot = [
      '../secret.txt',
      '%2e%2e/secret.txt',
      'shortcut.txt',
      'up/secret.txt',
      'absent.txt',
      'pipe',
      '.',
    ];
    const uris = [
      outside,
      localFile('root-twin/a.txt', 'a'),
      ...inRoot.map((path) => `file://${root}/${path}`),
    ];

    const answers = new Set<string>();
    for (const uri of uris)
      answers.add((await add(chat, link(uri)).expect(problem(400, 'file_unreadable'))).text);
    expect([...answers]).toEqual([expect.not.stringContaining(folder)]);
  });
});

test('a remote link is never requested, loses its secrets, and can be given bytes later', async () => {
  const requests: string[] = [];
  await using server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as { port: number }).port}`;
  const chat = await newChat();
  const rows = await added(
    chat,
    link(`http://me:hunter2@${host}/plan.png?token=hunter2#hunter2`, { mimeType: 'image/png', size: 9 }),
    link('file://fileserver.invalid/share/plan.txt'),
  );
  expect(rows).toMatchObject([
    {
      kind: 'link',
      status: 'ready',
      uri: `http://${host}/plan.png`,
      filename: 'plan.png',
      rehydratable: false,
    },
    { kind: 'link', uri: 'file://fileserver.invalid/share/plan.txt' },
  ]);
  const { id, resourceId } = rows[0];
  const input = { resource_id: resourceId };
  provider.script({ tool: 'resource_view', input });
  await chat.send('Look', rows);
  expect(provider.requests[1]).toMatchObject({
    pictures: [],
    toolResults: [expect.stringContaining('only a link')],
  });
  expect(provider.requests[1].raw).not.toContain('hunter2');
  await chat.user
    .get(`${chat.path}/resources/${resourceId}/data-url`)
    .expect(problem(410, 'resource_missing'));

  const give = () =>
    chat.user.put(`/v1/attachments/${id}/content`).attach('file', Buffer.from('The plan'), 'p.txt');
  await give().expect(202);
  expect(await chat.user.settled(id)).toMatchObject({ kind: 'text', resourceId, rehydratable: true });
  expect((await chat.tool('resource_read', input)).text).toContain('The plan');
  await give().expect(problem(400, 'invalid_args'));
  expect(requests).toEqual([]);
});

test("a chat's files, sent or not, are found by resourceId with their descriptors and pixels", async () => {
  const chat = await newChat();
  const rows = [
    await chat.add('a.png', await swatch()),
    await chat.add('b.pdf', await textPdf(['One', 'Two'])),
  ];
  await chat.send('Look', rows.slice(0, 1));
  const resources = `${chat.path}/resources`;
  const { items, rendered } = await chat.user.read(resources);

  expect(items).toMatchObject(rows.map(({ id }) => ({ id })));
  expect(rendered).toBe(items.map((item) => item.rendered).join('\n'));
  expect(provider.requests[0].text).toContain(items[0].rendered);
  expect(await chat.user.read(`${resources}/${rows[1].resourceId}`)).toEqual(items[1]);
  expect(await chat.user.read(`${resources}/${rows[0].resourceId}/data-url`)).toEqual({
    dataUrl: `data:image/png;base64,${provider.requests[0].pictures[0].bytes.toString('base64')}`,
  });
  const page = (number: number) =>
    chat.user.get(`${resources}/${rows[1].resourceId}/data-url?page=${number}`);
  expect((await page(1).expect(200)).text).not.toBe((await page(2).expect(200)).text);
  await page(3).expect(problem(400, 'invalid_args'));
  const other = await Chat.of(chat.user);
  await chat.user.get(`${other.path}/resources/${rows[0].resourceId}`).expect(problem(404, 'not_found'));
});

test.each([
  ['altered', 'original'],
  ['missing', 'original'],
  ['altered', 'variants'],
  ['missing', 'variants'],
])('%s bytes of the %s are reported and never sent, until they are uploaded again', async (fault, part) => {
  const chat = await newChat();
  const file = await chat.add('a.png', await swatch());
  const forged = await swatch('blue');
  const [original, ...variants] = await attache.keysOf(file.id);
  for (const key of part === 'original' ? [original] : variants) {
    await attache.storage.remove(key);
    if (fault === 'altered') await attache.storage.put(key, () => Readable.from([forged]), forged.length);
  }
  const dataUrl = () => chat.user.get(`${chat.path}/resources/${file.resourceId}/data-url`);
  await dataUrl().expect(problem(410, 'resource_missing'));

  provider.script({ tool: 'resource_view', input: { resource_id: file.resourceId } });
  await chat.send('Look', [file]);
  expect(provider.requests.at(-1)).toMatchObject({
    pictures: [],
    text: expect.stringMatching(/Not shown because .* missing or altered/),
    toolResults: [expect.stringContaining('You were not shown this file')],
  });
  expect(await chat.messages()).toMatchObject([{ report: [{ sentAs: 'descriptor' }] }, { text: 'OK' }]);

  await chat.add('again.png', await swatch());
  await dataUrl().expect(200);
});

describe('a fork', () => {
  const forkOf = async (chat: Chat, body = {}) =>
    new Chat(chat.user, (await chat.post('fork', body).expect(201)).body.id);
  const original = async (chat: Chat, id: string) => (await chat.user.download(id)).text();
  const purged = ({ id }: Chat) =>
    eventually(async () =>
      expect(await attache.sql('SELECT FROM conversations WHERE id = $1', [id])).toEqual([]),
    );

  test('has the messages up to one, shares their bytes, and outlives its parent', async () => {
    const chat = await newChat();
    const [early, late] = [await chat.add('a.txt', 'Early words'), await chat.add('b.txt', 'Late words')];
    await chat.send('One', [early]);
    await chat.send('Two', [late]);
    await chat.add('unsent.txt', 'Unsent');
    const fork = await forkOf(chat, { toMessageId: (await chat.messages())[1].id });

    expect(await chat.user.read(fork.path)).toMatchObject({ parentId: chat.id });
    expect(await fork.transcript()).toEqual(['user: One', 'assistant: OK']);
    expect(await (await forkOf(chat)).transcript()).toEqual(await chat.transcript());
    const { items } = await chat.user.read(`${fork.path}/resources`);
    expect(items).toMatchObject([{ resourceId: early.resourceId, contentSha256: early.contentSha256 }]);
    expect(items[0].id).not.toBe(early.id);
    expect(await attache.keysOf(items[0].id)).toEqual(await attache.keysOf(early.id));
    await fork.post('fork', { toMessageId: (await chat.messages())[0].id }).expect(problem(404, 'not_found'));

    await chat.user.delete(chat.path).expect(204);
    await purged(chat);
    await fork.send('Three');
    expect(provider.requests.at(-1).messages[0]).toEqual(provider.requests[1].messages[0]);
    expect(await original(fork, items[0].id)).toBe('Early words');
  });

  test('that races a delete is whole, or is not made', async () => {
    const chats = await Promise.all(Array.from({ length: 10 }, () => newChat()));
    const races = chats.map(async (chat, index) => {
      await chat.render('m1', [await chat.add('a.txt', `Words ${index}`)]);
      const fork = () => chat.post('fork', {});
      const remove = () => chat.user.get('/v1/me').then(() => chat.user.delete(chat.path).expect(204));
      const [early, , late] = await Promise.all([fork(), remove(), chat.user.get('/v1/me').then(fork)]);
      await purged(chat);
      for (const { status, body } of [early, late].filter(({ status }) => status !== 404)) {
        expect(status).toBe(201);
        const [{ attachments }] = await new Chat(chat.user, body.id).messages();
        expect(await original(chat, attachments[0].id)).toBe(`Words ${index}`);
      }
      return early.status;
    });
    expect(await Promise.all(races)).toContain(201);
  });
});
