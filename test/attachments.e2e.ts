import sharp from 'sharp';
import { textPdf } from './fixtures/pdf.ts';
import { note, picture, TWO_MODELS } from './fixtures/uploads.ts';
import { problem, type User } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { useInstallation } from './support/installation.ts';
import { whileStopped } from './support/parsers.ts';
import { Relay } from './support/relay.ts';

const attache = useInstallation({ MODELS: TWO_MODELS });

let user: User;
let chat: string;
beforeEach(async () => {
  user = await attache.signIn();
  chat = await user.newChat();
});

const upload = async (text = note()) => (await user.upload(chat, 'a.txt', text).expect(202)).body;
const ids = (rows: { id: string }[]) => rows.map(({ id }) => id);

describe('a row', () => {
  it('is given as it is without `wait` or when that runs out, and else once it is settled', async () => {
    const { row, waiting } = await whileStopped(attache.worker.parsers, async () => {
      const row = await upload();
      const waiting = user.settled(row.id);
      expect(await user.read(`/v1/attachments/${row.id}`)).toEqual(row);
      expect(await user.read(`/v1/attachments/${row.id}?wait=0.2`)).toEqual(row);
      return { row, waiting };
    });
    expect(await waiting).toMatchObject({ status: 'ready', version: row.version + 1, textChars: 60 });
    await user
      .get(`/v1/attachments/${row.id}?wait=61`)
      .expect(problem(400, 'invalid_args', { detail: expect.stringContaining('wait') }));
  });

  it('is not waited for past its discard, or past the end of the session', async () => {
    await whileStopped(attache.worker.parsers, async () => {
      const rows = [await upload(), await upload()];
      const [discarded, revoked] = rows.map(
        async ({ id }) => await user.get(`/v1/attachments/${id}?wait=60`),
      );
      await user.delete(`/v1/attachments/${rows[0].id}`).expect(204);
      problem(404, 'not_found')(await discarded);
      await attache.host.delete(`/v1/sessions/${user.session.id}`).expect(204);
      problem(401, 'session_gone')(await revoked);
    });
  });

  it('that is processed before its upload returns has the higher version in its event', async () => {
    const slowLine = new Relay();
    await slowLine.start(attache.url);
    slowLine.holdAnswers();
    const socket = await user.listen(chat);
    const answer = user
      .at(slowLine.url)
      .upload(chat, 'a.txt', note())
      .then(({ body }) => body);
    const event = await socket.heard('attachment.processed', { status: 'ready' });
    slowLine.restore();
    const row = await answer;
    slowLine.stop();
    expect(row).toMatchObject({ id: event.attachmentId, status: 'pending' });
    expect(row.version).toBeLessThan(event.version);
    expect(await user.read(`/v1/attachments/${row.id}`)).toMatchObject({
      status: 'ready',
      version: event.version,
    });
  });

  it('is listed oldest first, in its chat and among all, page by page', async () => {
    const rows = [await upload(), await upload(), await upload()];
    const elsewhere = await user.add(await user.newChat(), 'b.txt', note());
    expect(ids(await user.unsent(chat))).toEqual(ids(rows));
    const first = await user.read('/v1/attachments?limit=2');
    const second = await user.read(`/v1/attachments?limit=2&cursor=${first.nextCursor}`);
    expect(ids([...first.items, ...second.items])).toEqual(ids([...rows, elsewhere]));
    expect(second.nextCursor).toBeNull();
  });

  it('that is discarded while a worker has it stays gone, with all its bytes', async () => {
    const before = await attache.storedKeys();
    const { id } = await whileStopped(attache.worker.parsers, async () => {
      const { body } = await user.upload(chat, 'a.png', await picture()).expect(202);
      await attache.taken(body.id);
      await eventually(async () => (await attache.spooledFiles()).length > 0);
      await user.delete(`/v1/attachments/${body.id}`).expect(204);
      return body;
    });
    await eventually(async () => (await attache.metric('attache_queue_depth')) === 0);
    await eventually(async () => expect(await attache.storedKeys()).toEqual(before));
    await user.get(`/v1/attachments/${id}`).expect(problem(404, 'not_found'));
    await user.delete(`/v1/attachments/${id}`).expect(problem(404, 'not_found'));
  });

  it("is reprocessed for the user's present model", async () => {
    const row = await user.add(chat, 'a.png', await picture());
    const reprocessFor = async (model: string) => {
      await attache.host.put(`/v1/users/${user.session.userId}`, { model }).expect(200);
      const { body } = await user.post(`/v1/attachments/${row.id}/reprocess`).expect(202);
      expect(body).toMatchObject({ status: 'pending', error: null });
      return user.settled(row.id);
    };
    expect(await reprocessFor('blind')).toMatchObject({
      status: 'failed',
      error: 'no_vision_model',
      version: 4,
    });
    expect(await reprocessFor('sees')).toMatchObject({ status: 'ready', pixels: true, version: 6 });
  });
});

describe('a minted address', () => {
  const mint = async (id: string, as = user) => (await as.read(`/v1/attachments/${id}/url`)).url;
  const statusOf = async (url: string) => (await fetch(url)).status;

  it("serves the untouched original as a sandboxed download, under the user's name and its charset", async () => {
    const page = Buffer.from('<!doctype html><meta charset="windows-1252"><p>Caf\xe9</p>', 'latin1');
    const row = await user.add(chat, 'menü 表.html', page);
    const response = await user.download(row.id);
    expect(Buffer.from(await response.arrayBuffer())).toEqual(page);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': 'text/html; charset=windows-1252',
      'content-disposition': expect.stringMatching(
        /^attachment;.*filename\*=UTF-8''men%C3%BC%20%E8%A1%A8\.html/,
      ),
      'content-security-policy': expect.stringContaining('sandbox'),
      'x-content-type-options': 'nosniff',
    });
  });

  it('takes an empty variant and page as left out', async () => {
    const row = await user.add(chat, 'a.txt', 'the original');
    const { url } = await user.read(`/v1/attachments/${row.id}/url?variant=&page=`);
    expect(await (await fetch(url)).text()).toBe('the original');
  });

  it('serves raster pictures inline, in each variant, and nothing else', async () => {
    const photo = await user.add(chat, 'a.png', await picture(2000, 1000));
    const widths = [];
    for (const variant of ['original', 'model', 'thumbnail']) {
      const response = await user.download(photo.id, `variant=${variant}`);
      expect(response.headers.get('content-disposition')).toMatch(/^inline/);
      widths.push((await sharp(Buffer.from(await response.arrayBuffer())).metadata()).width);
    }
    expect(widths.slice(0, 2)).toEqual([2000, 1568]);
    expect(widths[2]).toBeLessThan(1000);

    const svg = '<svg xmlns="http://www.w3.org/2000/svg"><text>A drawing</text></svg>';
    for (const row of [
      await user.add(chat, 'a.svg', svg),
      await user.add(chat, 'a.pdf', await textPdf(['One'])),
    ]) {
      expect((await user.download(row.id)).headers.get('content-disposition')).toMatch(/^attachment/);
    }
  });

  it.each([
    ['bytes=2-4', 206, 'bytes 2-4/10', '234'],
    ['bytes=0-0', 206, 'bytes 0-0/10', '0'],
    ['bytes=7-', 206, 'bytes 7-9/10', '789'],
    ['bytes=-2', 206, 'bytes 8-9/10', '89'],
    ['bytes=8-99', 206, 'bytes 8-9/10', '89'],
    ['bytes=0-1,5-6', 200, null, '0123456789'],
    ['bytes=10-', 416, 'bytes */10', expect.stringContaining('range_not_satisfiable')],
  ])('answers the range %s with %i', async (range, ...expected) => {
    const response = await user.download((await upload('0123456789')).id, '', { headers: { range } });
    expect([response.status, response.headers.get('content-range'), await response.text()]).toEqual(expected);
  });

  it('ends with its session, its file or its chat', async () => {
    const [kept, discarded] = [await upload(), await upload()];
    const otherSession = await attache.signIn({ userId: user.session.userId });
    const urls = [await mint(kept.id, otherSession), await mint(discarded.id), await mint(kept.id)];
    const statuses = () => Promise.all(urls.map(statusOf));
    expect(await statuses()).toEqual([200, 200, 200]);
    await attache.host.delete(`/v1/sessions/${otherSession.session.id}`).expect(204);
    expect(await statuses()).toEqual([404, 200, 200]);
    await user.delete(`/v1/attachments/${discarded.id}`).expect(204);
    expect(await statuses()).toEqual([404, 404, 200]);
    await user.delete(`/v1/conversations/${chat}`).expect(204);
    expect(await statuses()).toEqual([404, 404, 404]);
  });

  it('ends after URL_TTL_S', async () => {
    const api = await attache.startApi({ URL_TTL_S: 0.2, PUBLIC_URL: attache.url });
    const { url, expiresAt } = await user.at(api.url).read(`/v1/attachments/${(await upload()).id}/url`);
    await api.stop();
    await eventually(() => Date.now() > Date.parse(expiresAt));
    expect(await statusOf(url)).toBe(404);
  });

  it('cannot be altered, and is not a token', async () => {
    const [one, other] = [await mint((await upload()).id), await mint((await upload()).id)];
    const signature = (url: string) => url.slice(url.lastIndexOf('.'));
    for (const url of [one.replace(signature(one), signature(other)), one.slice(0, -1), `${one}%E0`]) {
      expect(await statusOf(url)).toBe(404);
    }
    await user
      .get('/v1/me')
      .set('Authorization', `Bearer ${one.split('/').at(-1)}`)
      .expect(401);
  });
});

describe('a chat', () => {
  it("is made once for the host's id, until it is deleted", async () => {
    const open = () => user.post('/v1/conversations', { externalId: 'thread-1' });
    const responses = await Promise.all([open(), open(), open()]);
    expect(responses.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
    expect(new Set(responses.map(({ body }) => body.id)).size).toBe(1);
    await user.delete(`/v1/conversations/${responses[0].body.id}`).expect(204);
    await open().expect(201);
  });

  it('is renamed, listed newest first, and hidden once deleted', async () => {
    const newer = await user.newChat();
    await user.patch(`/v1/conversations/${chat}`, { title: 'Plans' }).expect(200);
    expect((await user.read('/v1/conversations')).items).toMatchObject([
      { id: newer },
      { id: chat, title: 'Plans' },
    ]);
    await user.delete(`/v1/conversations/${newer}`).expect(204);
    expect(ids((await user.read('/v1/conversations')).items)).toEqual([chat]);
  });

  it.each([
    ['a wrong type', '{"title": 7}', 400, 'title'],
    ['a NUL', '{"title": "a\\u0000"}', 400, 'title'],
    ['broken JSON', '{"title"', 400, 'body'],
    ['an array', '[]', 400, 'body'],
    ['deep nesting', `{"title": ${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 400, 'body'],
    ['over a mebibyte', JSON.stringify({ title: 'x'.repeat(2 ** 20) }), 413, 'large'],
  ])('is not made from a body with %s', async (_what, body, status, named) => {
    const code = status === 400 ? 'invalid_args' : 'too_large';
    await user
      .post('/v1/conversations')
      .type('json')
      .send(body)
      .expect(problem(status, code, { detail: expect.stringContaining(named) }));
  });
});
