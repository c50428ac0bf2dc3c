import { randomUUID } from 'node:crypto';
import { note, TWO_MODELS } from './fixtures/uploads.ts';
import { Client, problem, type User } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { useInstallation } from './support/installation.ts';
import { Socket } from './support/socket.ts';

const attache = useInstallation({ MODELS: TWO_MODELS }, { worker: false });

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

/** Calls each route with the owner's real ids, unless `id` is given, and expects one refusal from all. */
async function expectRefusal(client: Client, walked: string[], status: number, code: string, id?: string) {
  const answers = {};
  for (const route of walked) {
    const [method, pattern] = route.split(' ');
    const ownId = pattern.startsWith('/v1/attachments')
      ? row.id
      : pattern.startsWith('/v1/sessions')
        ? owner.session.id
        : row.conversationId;
    const values = {
      id: id ?? ownId,
      userId: owner.session.userId,
      resourceId: row.resourceId,
      name: 'resource_read',
    };
    const path = pattern.replace(/\{(\w+)\}/g, (_, name) => values[name]);
    const response = await client.call(method, path, method === 'GET' ? undefined : {});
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
  ['the service key', () => attache.env.SERVICE_KEY, 401, 'session_gone'],
  ['the admin password', () => attache.env.ADMIN_PASSWORD, 401, 'session_gone'],
  ['an impersonator', asOwner({ impersonated: true, permissions: [] }), 403, 'impersonated'],
  ['a session without `agent`', asOwner({ permissions: ['admin'] }), 403, 'forbidden'],
])("refuses %s on every user's route, and on the socket", async (_who, makeToken, status, code) => {
  const token = await makeToken();
  await expectRefusal(new Client(attache.url, token && `Bearer ${token}`), userRoutes, status, code);
  expect(await subscriptionError(token)).toBe(code);
});

it("shows another user nothing of the owner's, whatever their permissions", async () => {
  const other = await attache.signIn({ permissions: ['agent', 'admin'] });
  const withIds = userRoutes.filter((route) => route.includes('{'));
  await expectRefusal(other, withIds, 404, 'not_found');
  expect(await subscriptionError(other.session.token)).toBe('not_found');
  for (const list of ['/v1/conversations', '/v1/attachments'])
    expect((await other.read(list)).items).toEqual([]);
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
