import { AttacheClient, AttacheHost, ChatWatch, Tray, type ClientOptions } from 'attache/client';
import { quarters } from './fixtures/pictures.ts';
import { eventually } from './support/eventually.ts';
import { freePort, useInstallation } from './support/installation.ts';
import { withoutApi } from './support/outages.ts';

const attache = useInstallation();
const file = (name: string, content = name) => new File([content], name);
const host = () => new AttacheHost({ baseUrl: attache.url, serviceKey: String(attache.env.SERVICE_KEY) });

const watches: ChatWatch[] = [];
afterEach(() => watches.splice(0).forEach((watch) => watch.close()));

async function start(options: Partial<ClientOptions> = {}) {
  const user = await attache.signIn();
  const client = new AttacheClient({ baseUrl: attache.url, token: user.session.token, ...options });
  const { id } = await client.createConversation();
  return { user, client, id };
}

async function follow(client: AttacheClient, id: string) {
  const watch = new ChatWatch(client, id);
  watches.push(watch);
  await watch.until(({ connection }) => connection === 'live');
  return watch;
}

const isUpload = (request: Request) => request.method === 'POST' && request.url.endsWith('/attachments');

describe('calls', () => {
  test("reach a file's text, rows, bytes and pixels", async () => {
    const { client, id } = await start();
    const row = await client.waitUntilSettled((await client.upload(id, file('a.csv', 'n\n20\n22\n'))).id);
    expect((await client.getText(row.id)).text).toContain('20\n22');
    expect((await client.searchText(row.id, '22')).items).toHaveLength(1);
    expect((await client.querySheet(row.id, 'SELECT sum(n) FROM data')).rows).toEqual([[42]]);
    expect(await (await fetch((await client.mintAddress(row.id)).url)).text()).toBe('n\n20\n22\n');

    const { items } = await client.addResources(id, {
      items: [{ type: 'resource_link', uri: 'https://a.test/b' }],
    });
    await client.putContent(items[0].id, new File([await quarters().png().toBuffer()], 'b.png'));
    const { resourceId } = await client.waitUntilSettled(items[0].id);
    expect(await client.getResource(id, resourceId)).toMatchObject({ kind: 'image' });
    expect((await client.getDataUrl(id, resourceId)).dataUrl).toMatch(/^data:image/);
    expect(await client.listResources(id)).toHaveLength(2);
    expect(await client.listUnsent()).toHaveLength(2);
  });

  test('give a list whole', async () => {
    const onePerPage = ({ url, method }: Request) =>
      method === 'GET' ? `${url}${url.includes('?') ? '&' : '?'}limit=1` : url;
    const { client } = await start({ fetch: (request: any) => fetch(onePerPage(request), request) });
    for (const title of ['second', 'third']) await client.createConversation({ title });
    expect((await client.listConversations()).map(({ title }) => title)).toEqual(['third', 'second', null]);
  });

  test("let a host set a user's limits, end a session and erase the user", async () => {
    const userId = 'team/7 ü';
    const [first, second] = [await host().createSession({ userId }), await host().createSession({ userId })];
    const me = ({ token }) => new AttacheClient({ baseUrl: `${attache.url}/`, token }).getMe();
    await host().setOverrides(userId, { maxAttachmentMb: 3 });
    await host().revokeSession(first.id);
    await expect(me(first)).rejects.toMatchObject({ code: 'session_gone' });
    expect(await me(second)).toMatchObject({ userId, limits: { maxAttachmentMb: 3 } });
    await host().eraseUser(userId);
    await expect(me(second)).rejects.toMatchObject({ code: 'session_gone' });
  });

  test('throw a code and a sentence, also without a server', async () => {
    const { client, id } = await start();
    await expect(client.upload(id, file('empty.txt', ''))).rejects.toMatchObject({
      name: 'AttacheError',
      code: 'empty_file',
      message: expect.stringContaining('attach it again'),
    });
    const nowhere = new AttacheClient({ baseUrl: `http://127.0.0.1:${await freePort()}`, token: 'x' });
    await expect(nowhere.getMe()).rejects.toMatchObject({ code: 'unreachable' });
  });
});

describe('an upload', () => {
  const large = () => new File(Array(200).fill(new Blob(['a line\n'.repeat(10_000)])), 'größe.txt');

  test('tells its progress', async () => {
    const { client, id } = await start();
    const seen: number[] = [];
    const row = await client.upload(id, large(), { onProgress: (fraction) => seen.push(fraction) });
    expect(row).toMatchObject({ filename: 'größe.txt', sizeBytes: 14_000_000 });
    expect(seen).toEqual(seen.toSorted((a, b) => a - b));
    expect([seen[0], seen.some((fraction) => fraction > 0.1 && fraction < 0.9), seen.at(-1)]).toEqual([
      0,
      true,
      1,
    ]);
  });

  test('can be cancelled', async () => {
    const { client, id } = await start();
    const cancel = new AbortController();
    const onProgress = (fraction: number) => fraction > 0.1 && cancel.abort();
    await expect(client.upload(id, large(), { onProgress, signal: cancel.signal })).rejects.toMatchObject({
      name: 'AbortError',
    });
    expect(await client.listUnsent(id)).toEqual([]);
  });

  test('whose answer is lost is repeated, and adds one row', async () => {
    let uploads = 0;
    const { client, id } = await start({
      async fetch(request: any, init) {
        const response = await fetch(request, init);
        if (isUpload(request) && ++uploads === 1) throw new TypeError('fetch failed');
        return response;
      },
    });
    const row = await client.upload(id, file('once.txt'));
    expect(uploads).toBe(2);
    expect(await client.listUnsent(id)).toMatchObject([{ id: row.id }]);
  });
});

describe('a tray', () => {
  /** Its uploads are answered only after their rows are ready. */
  async function withLateAnswer() {
    const answer = Promise.withResolvers<void>();
    const { client, id } = await start({
      async fetch(request: any, init) {
        const response = await fetch(request, init);
        if (isUpload(request)) await answer.promise;
        return response;
      },
    });
    const watch = await follow(client, id);
    const tray = new Tray(watch);
    const key = tray.add(file('quick.txt'));
    await watch.until(({ rows }) => rows[0]?.status === 'ready');
    return { client, id, tray, key, answer: answer.resolve };
  }

  test('shows a file once, and never as pending after it was ready', async () => {
    const { tray, key, answer } = await withLateAnswer();
    expect(tray.getState().items).toMatchObject([{ key, state: 'uploading' }]);
    answer();
    const { items } = await tray.until(({ items }) => items[0].state !== 'uploading');
    expect(items).toMatchObject([{ key, state: 'ready' }]);
  });

  test('discards a file that is cancelled after its last byte', async () => {
    const { client, id, tray, key, answer } = await withLateAnswer();
    await tray.remove(key);
    answer();
    await tray.until(({ items }) => items.length === 0);
    await eventually(async () => expect(await client.listUnsent(id)).toEqual([]));
  });
});

describe('a watch', () => {
  test('learns what was added, sent and discarded while the API was away', async () => {
    const { user, client, id } = await start();
    const [sent, discarded] = [await user.add(id, 'sent.txt', 'a'), await user.add(id, 'discarded.txt', 'b')];
    const watch = await follow(client, id);
    expect(watch.getState().rows).toHaveLength(2);
    const other = new AttacheClient({ ...client.options, baseUrl: (await attache.startApi()).url });

    await withoutApi(attache, async () => {
      await watch.until(({ connection }) => connection === 'reconnecting');
      await other.render(id, { format: 'anthropic', messages: [{ key: 'k', attachmentIds: [sent.id] }] });
      await other.discardAttachment(discarded.id);
      await other.upload(id, file('added.txt'));
    });
    const { rows } = await watch.until(({ connection }) => connection === 'live');
    expect(rows.map(({ filename }) => filename)).toEqual(['added.txt']);
  }, 120_000);

  test('goes on with a renewed token, and ends without one', async () => {
    const { user, id } = await start();
    let { session } = user;
    const client = new AttacheClient({ baseUrl: attache.url, token: () => session.token });
    const watch = await follow(client, id);
    session = await host().createSession({ userId: session.userId });
    const dropped = watch.until(({ connection }) => connection === 'reconnecting');
    await host().revokeSession(user.session.id);
    await dropped;
    await watch.until(({ connection }) => connection === 'live');

    await host().revokeSession(session.id);
    expect(await watch.until(({ connection }) => connection === 'ended')).toMatchObject({
      endedBy: 'session_gone',
    });
  });
});
