import { randomUUID } from 'node:crypto';
import { AttacheHost } from 'attache/client';
import { note } from './fixtures/uploads.ts';
import { useModels } from './support/chat.ts';
import { Client, problem, User } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { newSigner, secondsFromNow, useHostKeys } from './support/host-keys.ts';
import { Socket } from './support/socket.ts';

const keys = await useHostKeys();
const { attache, provider } = useModels({ own: {} }, keys.settings);

const withToken = (token: string, userId = '') => new User(attache.url, { id: '', token, userId });
const signed = async (sub: string = randomUUID(), claims = {}, signer = keys.signer) =>
  withToken(await signer.sign({ sub, ...claims }), sub);
const idsIn = async (client: Client, path: string) => (await client.read(path)).items.map(({ id }) => id);
const GONE = problem(401, 'session_gone');

/** Opens a socket and mints an address, and gives the check that both have ended. */
async function openThings(user: User, chat: string, fileId: string) {
  const socket = await user.listen(chat);
  const { url } = await user.read(`/v1/attachments/${fileId}/url`);
  expect((await fetch(url)).status).toBe(200);
  return async () => {
    expect(await socket.closed).toBe(4401);
    expect((await fetch(url)).status).toBe(404);
    await user.get('/v1/me').expect(GONE);
  };
}

async function ownerWithFile() {
  const owner = await attache.signIn();
  const chat = await owner.newChat();
  return { owner, userId: owner.session.userId, chat, file: await owner.add(chat, 'a.txt', note()) };
}

describe("the host's own token", () => {
  it('is the same user as a minted one, also in many first calls at once', async () => {
    const { userId, chat } = await ownerWithFile();
    const user = await signed(userId);
    const lists = await Promise.all(Array.from({ length: 8 }, () => idsIn(user, '/v1/conversations')));
    expect(lists).toEqual(Array(8).fill([chat]));
  });

  it('ends its sockets and addresses when it expires', async () => {
    const { userId, chat, file } = await ownerWithFile();
    const expectEnded = await openThings(await signed(userId, { exp: secondsFromNow(6) }), chat, file.id);
    await expectEnded();
  });

  it('stops its running turn when it expires', async () => {
    const { userId, chat } = await ownerWithFile();
    provider.script({ text: 'Half an answer', hold: provider.hold() });
    const user = await signed(userId, { exp: secondsFromNow(6) });
    const { text } = await user.post(`/v1/conversations/${chat}/turns`, { text: 'Go on' }).expect(200);
    expect(text).toContain('"stopped":true');
  });

  it('stays signed out, however its signature is spelt, while other tokens go on', async () => {
    const { userId, chat, file } = await ownerWithFile();
    const [user, other] = [await signed(userId), await signed(userId)];
    const expectEnded = await openThings(user, chat, file.id);
    await user.delete('/v1/me/session').expect(204);
    await expectEnded();
    await withToken(`${user.session.token}==`).get('/v1/me').expect(GONE);
    await other.get('/v1/me').expect(200);
  });

  it('does not bring an erased user back, whether or not it had been used', async () => {
    const { userId, chat, file } = await ownerWithFile();
    const unused = [await signed(userId), await signed(userId, { iat: undefined })];
    const expectEnded = await openThings(await signed(userId, { iat: secondsFromNow(20) }), chat, file.id);
    await attache.host.delete(`/v1/users/${userId}`).expect(204);
    const later = await signed(userId);
    await expectEnded();
    for (const user of unused) await user.get('/v1/me').expect(GONE);
    expect(await attache.sql('SELECT FROM users WHERE external_id = $1', [userId])).toEqual([]);
    expect(await idsIn(later, '/v1/conversations')).toEqual([]);
    await unused[0].get('/v1/me').expect(GONE);
  });

  it.each([
    ['iss', 'https://other.example'],
    ['aud', 'another-product'],
    ['exp', undefined],
    ['sub', undefined],
    ['sub', ''],
    ['sub', 'a\0b'],
    ['nbf', secondsFromNow(3600)],
  ])('is refused, with the reason, if its %s is %j', async (claim, value) => {
    const user = await signed(undefined, { [claim]: value });
    await user.get('/v1/me').expect(problem(401, 'session_gone', { detail: expect.stringContaining(claim) }));
  });

  it('is refused without a signature, or with one made from the public key', async () => {
    const user = await signed();
    await user.get('/v1/me').expect(200);
    const [header, claims] = user.session.token.split('.');
    const none = Buffer.from('{"alg":"none"}').toString('base64url');
    const secret = Buffer.from(JSON.stringify(keys.signer.jwk));
    const symmetric = await keys.signer.sign({ sub: 'a' }, secret, { alg: 'HS256' });
    for (const token of [
      `${none}.${claims}.`,
      `${header}.${claims}.`,
      `signed ${header}.${claims}`,
      symmetric,
    ])
      await withToken(token).get('/v1/me').expect(GONE);
  });

  it('needs no fetch for a known key, and follows a rotation, with or without key ids', async () => {
    await (await signed()).get('/v1/me').expect(200);
    const { fetches } = keys;
    await (await signed()).get('/v1/me').expect(200);
    expect(keys.fetches).toBe(fetches);

    const added = [await newSigner('RS256'), await newSigner('EdDSA'), await newSigner('ES256', null)];
    keys.published.push(...added.map(({ jwk }) => jwk));
    for (const signer of added)
      await eventually(async () => (await signed(undefined, {}, signer)).get('/v1/me').expect(200));
  });

  it('gets 503 while the keys cannot be fetched, which other callers do not notice', async () => {
    const { url } = await attache.startApi();
    const user = (await signed()).at(url);
    keys.isDown = true;
    try {
      await user.get('/v1/me').expect(problem(503, 'unavailable'));
      await (await attache.signIn()).at(url).get('/v1/me').expect(200);
    } finally {
      keys.isDown = false;
    }
    await user.get('/v1/me').expect(200);
  });
});

describe('a backend', () => {
  const host = () => new AttacheHost({ baseUrl: attache.url, serviceKey: String(attache.env.SERVICE_KEY) });

  it('uploads, listens and mints addresses as a user, until the user is erased', async () => {
    const userId = `Zoë 李 ${randomUUID()}`;
    const client = host().asUser(userId);
    const { id: conversationId } = await client.createConversation();
    const file = await client.upload(conversationId, new File([note()], 'a.txt'));
    expect(await idsIn(await attache.signIn({ userId }), '/v1/attachments')).toEqual([file.id]);

    const socket = await Socket.open(attache.url);
    socket.send('subscribe', { token: attache.env.SERVICE_KEY, userId, conversationId });
    await socket.heard('subscribed');
    const { data } = await client.api.GET('/v1/attachments/{id}/url', { params: { path: { id: file.id } } });
    expect((await fetch(data.url)).status).toBe(200);
    await host().eraseUser(userId);
    expect([await socket.closed, (await fetch(data.url)).status]).toEqual([4401, 404]);
  });

  it('may name the user in Latin-1, and is never taken for another user', async () => {
    const { body } = await attache.host.get('/v1/me').set('Attache-User', 'Zoë').expect(200);
    expect(body.userId).toBe('Zoë');
    await withToken('backend Zoë').get('/v1/me').expect(GONE);
    await attache.host.get('/v1/me').set('Attache-User', '').expect(problem(400, 'invalid_args'));
    expect(() => host().asUser('Zoë ')).toThrow('white space');
  });
});

describe('a token for some chats', () => {
  async function sharedChat() {
    const owner = await attache.signIn();
    const newChat = async (externalId: string) =>
      (await owner.post('/v1/conversations', { externalId })).body.id;
    const [chat, otherChat] = [await newChat('shared'), await newChat('private')];
    const content = note();
    const file = await owner.add(chat, 'a.txt', content);
    const hidden = [
      await owner.add(otherChat, 'a.txt', content),
      await owner.add(otherChat, 'b.txt', note()),
    ];
    const guest = await attache.signIn({
      userId: owner.session.userId,
      conversationIds: [chat.toUpperCase()],
    });
    return { owner, guest, chat, file, hidden };
  }

  it('lists only their files, also where another chat has a newer copy', async () => {
    const { guest, chat, file } = await sharedChat();
    expect(await idsIn(guest, '/v1/conversations')).toEqual([chat]);
    expect(await idsIn(guest, '/v1/attachments')).toEqual([file.id]);
    expect(await idsIn(guest, '/v1/files')).toEqual([file.id]);
    expect((await guest.download(file.id)).status).toBe(200);
    await guest.listen(chat);
  });

  it("cannot pull in another chat's file", async () => {
    const { guest, chat, file, hidden } = await sharedChat();
    const post = (path: string, body: object) => guest.post(`/v1/conversations/${chat}/${path}`, body);
    await post('resources', { items: [{ type: 'attachment', id: file.id }] }).expect(201);
    for (const id of [hidden[1].id, hidden[1].resourceId]) {
      const refused = problem(422, 'invalid_attachments');
      await post('resources', { items: [{ type: 'attachment', id }] }).expect(problem(404, 'not_found'));
      await post('turns', { text: 'Read it', attachmentIds: [id] }).expect(refused);
      await post('preview', { text: '', attachmentIds: [id] }).expect(refused);
      await post('render', { format: 'anthropic', messages: [{ key: 'a', attachmentIds: [id] }] }).expect(
        refused,
      );
      await post('query', { sql: 'SELECT 1', resourceIds: [id] }).expect(problem(404, 'not_found'));
      const { body } = await post('tools/resource_read', { format: 'anthropic', input: { resource_id: id } });
      expect(body.isError).toBe(true);
    }
  });

  it("finds its chat by the host's id, and can start or learn of no other", async () => {
    const { owner, guest, chat } = await sharedChat();
    expect((await guest.post('/v1/conversations', { externalId: 'shared' }).expect(200)).body.id).toBe(chat);
    for (const body of [{}, { externalId: 'private' }, { externalId: 'new' }])
      await guest.post('/v1/conversations', body).expect(problem(403, 'forbidden'));
    await guest.post(`/v1/conversations/${chat}/fork`, {}).expect(problem(403, 'forbidden'));
    expect(await idsIn(owner, '/v1/conversations')).toHaveLength(2);
  });

  it("is never minted for more than was asked, or for another user's chat", async () => {
    const { userId, chat } = await ownerWithFile();
    const mint = (body: object) => attache.host.post('/v1/sessions', { userId, ...body });
    expect(await idsIn(await attache.signIn({ userId, conversationIds: [] }), '/v1/files')).toEqual([]);
    for (const body of [{ conversationIds: null }, { conversationIds: chat }, { conversationId: chat }])
      await mint(body).expect(
        problem(400, 'invalid_args', { detail: expect.stringContaining('conversationId') }),
      );
    for (const id of [await (await attache.signIn()).newChat(), 'not-an-id'])
      await mint({ conversationIds: [chat, id] }).expect(
        problem(404, 'not_found', { detail: expect.stringContaining('conversationIds.1') }),
      );
  });
});

describe("a host's own names", () => {
  it('are refused as unknown fields, except in resources, tool input and the query string', async () => {
    const { owner, chat, file } = await ownerWithFile();
    const post = (path: string, body: object) => owner.post(`/v1/conversations/${chat}/${path}`, body);
    const naming = (field: string) =>
      problem(400, 'invalid_args', { detail: `${field} is not a field of this call` });
    const format = 'anthropic';
    await post('render', { format, messages: [{ key: 'a', files: [] }] }).expect(naming('messages.0.files'));
    await owner.post(`/v1/attachments/${file.id}/reprocess`, { model: 'a' }).expect(naming('model'));
    await post('resources', { items: [{ type: 'attachment', id: file.id, _meta: {} }] }).expect(201);
    await post('tools/resource_read', { format, input: { resource_id: 'a', why: 'b' } }).expect(200);
    await owner.get('/v1/conversations?trace=1').expect(200);
  });

  it('find its messages and its forks', async () => {
    const { owner, chat } = await ownerWithFile();
    const path = `/v1/conversations/${chat}`;
    const keysIn = async (id: string) =>
      (await owner.read(`/v1/conversations/${id}/messages`)).items.map(({ key }) => key);
    const messages = ['m1', 'm2', 'm3'].map((key) => ({ key }));
    await owner.post(`${path}/render`, { format: 'anthropic', messages }).expect(200);

    const fork = () => owner.post(`${path}/fork`, { toMessageId: 'm2', externalId: 'copy' });
    const { id } = (await fork().expect(201)).body;
    expect((await fork().expect(200)).body.id).toBe(id);
    expect((await owner.post('/v1/conversations', { externalId: 'copy' })).body.id).toBe(id);
    await owner
      .post(`/v1/conversations/${id}/fork`, { externalId: 'copy' })
      .expect(problem(400, 'invalid_args'));

    await owner.delete(`${path}/messages?from=m2`).expect(204);
    expect([await keysIn(chat), await keysIn(id)]).toEqual([['m1'], ['m1', 'm2']]);
  });
});
