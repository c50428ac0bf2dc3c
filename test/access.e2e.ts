import { randomUUID } from 'node:crypto';
import { note, TWO_MODELS } from './fixtures/uploads.ts';
import { Client, problem, type User } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { newSigner, secondsFromNow, useHostKeys } from './support/host-keys.ts';
import { useInstallation } from './support/installation.ts';
import { Socket } from './support/socket.ts';

const keys = await useHostKeys();
const attache = useInstallation({ MODELS: TWO_MODELS, ...keys.settings }, { worker: false });

// Every route that is not listed here must be for its owner alone, whatever the document says of it.
const OPEN = ['GET /health/live', 'GET /health/ready', 'GET /files/{address}'];
const FOR_ADMIN = ['GET /metrics'];
const FOR_HOST = [
  'POST /v1/sessions',
  'DELETE /v1/sessions/{id}',
  'PUT /v1/users/{userId}',
  'DELETE /v1/users/{userId}',
];

let routes: string[];
let userRoutes: string[];
let owner: User;
let row: { id: string; conversationId: string; resourceId: string };

beforeAll(async () => {
  const { paths } = await new Client(attache.url).read('/openapi.json');
  routes = Object.keys(paths).flatMap((path) =>
    Object.keys(paths[path]).map((method) => `${method.toUpperCase()} ${path}`),
  );
  userRoutes = routes.filter((route) => ![...OPEN, ...FOR_ADMIN, ...FOR_HOST].includes(route));
  owner = await attache.signIn();
  row = (await owner.upload(await owner.newChat(), 'a.txt', note()).expect(202)).body;
});

afterEach(async () => expect(await owner.unsent(row.conversationId)).toEqual([row]));

/** Calls a route with the owner's real ids, unless `id` is given. */
function callRoute(client: Client, route: string, body: object, id?: string) {
  const [method, pattern] = route.split(' ');
  const ownIds = { attachments: row.id, sessions: owner.session.id, conversations: row.conversationId };
  const values = {
    id: id ?? ownIds[pattern.split('/')[2]],
    userId: owner.session.userId,
    resourceId: row.resourceId,
    name: 'resource_read',
  };
  const path = pattern.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  return client.call(method, path, method === 'GET' ? undefined : body);
}

async function expectRefusal(client: Client, walked: string[], status: number, code: string, id?: string) {
  const answers = {};
  for (const route of walked) {
    const response = await callRoute(client, route, {}, id);
    answers[route] = [response.status, response.body.code];
  }
  expect(answers).toEqual(Object.fromEntries(walked.map((route) => [route, [status, code]])));
}

async function subscriptionError(token: unknown, conversationId: unknown = row.conversationId) {
  const socket = await Socket.open(attache.url);
  socket.send('subscribe', { token, conversationId });
  const { code } = await socket.heard('error');
  expect(socket.all('subscribed')).toEqual([]);
  socket.raw.close();
  return code;
}

async function revoked() {
  const user = await attache.signIn({ userId: owner.session.userId });
  await attache.host.delete(`/v1/sessions/${user.session.id}`).expect(204);
  return user.session.token;
}

async function expired() {
  const { session } = await attache.signIn({ userId: owner.session.userId, ttlSeconds: 1 });
  await eventually(() => Date.now() > Date.parse(session['expiresAt']) + 1);
  return session.token;
}

const asOwner = (session: object) => async () =>
  (await attache.signIn({ userId: owner.session.userId, ...session })).session.token;

const signedForOwner = (claims: object) => () => keys.signer.sign({ sub: owner.session.userId, ...claims });
const signedByStranger = async () =>
  (await newSigner('ES256', keys.signer.jwk.kid)).sign({ sub: owner.session.userId });

/** Sends `Attache-User` with every call. */
class Impostor extends Client {
  override call(method: string, path: string, body?: object) {
    return super.call(method, path, body).set('Attache-User', owner.session.userId);
  }
}

it('has a document that lists the routes', () => {
  expect(routes).toEqual(
    expect.arrayContaining([...OPEN, ...FOR_ADMIN, ...FOR_HOST, 'GET /v1/attachments/{id}/url']),
  );
});

it.each([
  ['a stranger', () => undefined, 401, 'session_gone'],
  ['an unknown token', () => 'att_unknown', 401, 'session_gone'],
  ['a revoked session', revoked, 401, 'session_gone'],
  ['an expired session', expired, 401, 'session_gone'],
  ['an expired signed token', signedForOwner({ exp: secondsFromNow(-1) }), 401, 'session_gone'],
  ['a token signed with a foreign key', signedByStranger, 401, 'session_gone'],
  ["another issuer's token", signedForOwner({ iss: 'https://other.example' }), 401, 'session_gone'],
  ['a signed token with `act`', signedForOwner({ act: { sub: 'support' } }), 403, 'impersonated'],
  ['the service key alone', () => attache.env.SERVICE_KEY, 401, 'session_gone'],
  ['the admin password', () => attache.env.ADMIN_PASSWORD, 401, 'session_gone'],
  ['an impersonator', asOwner({ impersonated: true, permissions: [] }), 403, 'impersonated'],
  ['a session without `agent`', asOwner({ permissions: ['admin'] }), 403, 'forbidden'],
])("refuses %s on every user's route, and on the socket", async (_who, makeToken, status, code) => {
  const token = await makeToken();
  await expectRefusal(new Client(attache.url, token && `Bearer ${token}`), userRoutes, status, code);
  expect(await subscriptionError(token)).toBe(code);
});

it.each([
  [
    'another user, whatever their permissions',
    async () => (await attache.signIn({ permissions: ['agent', 'admin'] })).session.token,
  ],
  ["another user's signed token", () => keys.signer.sign({ sub: randomUUID() })],
  ["the owner's token for no chat", asOwner({ conversationIds: [] })],
  ["the owner's token for another chat", async () => asOwner({ conversationIds: [await owner.newChat()] })()],
])("shows nothing of the chat to %s, even with the owner's id in Attache-User", async (_who, makeToken) => {
  const token = await makeToken();
  const other = new Impostor(attache.url, `Bearer ${token}`);
  const withIds = userRoutes.filter((route) => route.includes('{'));
  await expectRefusal(other, withIds, 404, 'not_found');
  expect(await subscriptionError(token)).toBe('not_found');
  for (const route of userRoutes.filter((route) => /^GET [^{]+$/.test(route)))
    expect(JSON.stringify(await other.read(route.slice('GET '.length)))).not.toContain(row.conversationId);
  await expectRefusal(other, FOR_HOST, 401, 'session_gone');
});

it("gives the owner's chat to each kind of caller that should have it", async () => {
  const tokens = [
    await signedForOwner({})(),
    await asOwner({ conversationIds: [row.conversationId] })(),
    attache.env.SERVICE_KEY,
  ];
  for (const token of tokens)
    expect(await new Impostor(attache.url, `Bearer ${token}`).read(`/v1/attachments/${row.id}`)).toEqual(row);
});

it('names an unknown field on every route that takes JSON', async () => {
  const takesOtherBodies = /\/(attachments|content|mcp)$/;
  const walked = routes.filter((route) => /^P/.test(route) && !takesOtherBodies.test(route));
  for (const route of walked) {
    const { body } = await callRoute(FOR_HOST.includes(route) ? attache.host : owner, route, { misspelt: 1 });
    expect([route, body.code, body.detail]).toEqual([
      route,
      'invalid_args',
      expect.stringContaining('misspelt'),
    ]);
  }
});

it.each([randomUUID(), 'not-an-id', '%00'])('answers the id %s as it does those of others', async (id) => {
  await expectRefusal(
    owner,
    userRoutes.filter((route) => route.includes('{')),
    404,
    'not_found',
    id,
  );
  expect(await subscriptionError(owner.session.token, id)).toBe('not_found');
});

it("keeps the host's routes and the admin's to them", async () => {
  const stranger = new Client(attache.url);
  const adminRoutes = [
    ...FOR_ADMIN,
    'GET /admin/queues',
    'GET /admin/queues/api/queues',
    'PUT /ADMIN/queues/api/queues/pause',
  ];
  for (const client of [stranger, owner, attache.admin])
    await expectRefusal(client, FOR_HOST, 401, 'session_gone');
  const wrongPassword = new Client(attache.url, `Basic ${btoa(`admin:${attache.env.SERVICE_KEY}`)}`);
  for (const client of [stranger, owner, attache.host, wrongPassword]) {
    await expectRefusal(client, adminRoutes, 401, 'session_gone');
  }
});

it("keeps only a token's hash", async () => {
  const sessions = await attache.sql(`SELECT *, encode(token_hash, 'escape') AS raw FROM sessions`);
  expect(JSON.stringify(sessions)).not.toContain(owner.session.token.slice(4));
});

it("sets, keeps and clears a user's overrides", async () => {
  const user = await attache.signIn({ overrides: { model: 'blind', maxAttachmentMb: 3 } });
  const override = (changes: object) => attache.host.put(`/v1/users/${user.session.userId}`, changes);
  await override({ maxAttachmentMb: null, maxAttachmentsPerMessage: 2 }).expect(200);
  const me = await user.read('/v1/me');
  expect(me).toMatchObject({ model: 'blind', limits: { maxAttachmentMb: 50, maxAttachmentsPerMessage: 2 } });
  expect(me.acceptedTypes).not.toContain('image/png');
  await override({ model: 'unknown' }).expect(
    problem(400, 'invalid_args', { detail: expect.stringContaining('model') }),
  );
});
