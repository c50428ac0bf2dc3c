import { note, TORN_PDF } from './fixtures/uploads.ts';
import type { User } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { useInstallation } from './support/installation.ts';
import { whileStopped } from './support/parsers.ts';
import { useRelay } from './support/relay.ts';
import { Socket } from './support/socket.ts';

const redis = useRelay('REDIS_URL');
const attache = useInstallation(() => ({ REDIS_URL: redis.url }));

let user: User;
let chat: string;
beforeEach(async () => {
  user = await attache.signIn();
  chat = await user.newChat();
});

// The server's patience with these runs out while the other tests run.
let idle: Record<'silent' | 'refused' | 'deaf' | 'attentive', Socket>;
beforeAll(async () => {
  const user = await attache.signIn();
  const conversationId = await user.newChat();
  idle = {
    attentive: await user.listen(conversationId),
    silent: await Socket.open(attache.url),
    refused: await Socket.open(attache.url),
    deaf: await Socket.open(attache.url, { autoPong: false }),
  };
  idle.refused.send('subscribe', { token: 'wrong', conversationId });
  idle.deaf.send('subscribe', { token: user.session.token, conversationId });
});

it("tells a file's life in ids alone, and only to its own chat", async () => {
  const [socket, elsewhere] = [await user.listen(chat), await user.listen(await user.newChat())];
  const { id: attachmentId } = await user.add(chat, 'a.txt', note());
  await socket.heard('attachment.processed');
  await user.delete(`/v1/attachments/${attachmentId}`).expect(204);
  await socket.heard('attachment.discarded');
  const ids = { conversationId: chat, attachmentId };
  expect(socket.messages).toEqual([
    { event: 'subscribed', data: { conversationId: chat, attachments: [] } },
    { event: 'attachment.added', data: { ...ids, status: 'pending', version: 1 } },
    { event: 'attachment.processed', data: { ...ids, status: 'ready', version: 2 } },
    { event: 'attachment.discarded', data: ids },
  ]);
  expect(elsewhere.messages).toHaveLength(1);
});

it('starts with the unsent rows, whatever their status', async () => {
  const settled = [await user.add(chat, 'a.txt', note()), await user.add(chat, 'torn.pdf', TORN_PDF)];
  const { socket, pending } = await whileStopped(attache.worker.parsers, async () => ({
    pending: (await user.upload(chat, 'b.txt', note())).body,
    socket: await user.listen(chat),
  }));
  expect(socket.all('subscribed')[0].attachments).toEqual([...settled, pending]);
  await socket.heard('attachment.processed', { attachmentId: pending.id });
});

it('lets nothing fall between the snapshot and the events', async () => {
  const joining = Array.from({ length: 12 }, async () => {
    await user.upload(chat, 'a.txt', note()).expect(202);
    return user.listen(chat);
  });
  for (const socket of await Promise.all(joining)) {
    await eventually(() => {
      const rows = [...socket.all('subscribed')[0].attachments, ...socket.all('attachment.processed')];
      const ready = rows.filter(({ status }) => status === 'ready').map((row) => row.id ?? row.attachmentId);
      expect(new Set(ready).size).toBe(12);
    });
  }
});

it('carries many chats on one socket, until each is unsubscribed', async () => {
  const other = await user.newChat();
  const socket = await user.listen(chat);
  socket.send('unsubscribe', { conversationId: chat });
  socket.send('subscribe', { token: user.session.token, conversationId: other });
  await socket.heard('subscribed', { conversationId: other });
  await user.add(chat, 'a.txt', note());
  await user.add(other, 'a.txt', note());
  await socket.heard('attachment.processed');
  expect(socket.all('attachment.added')).toMatchObject([{ conversationId: other }]);
});

it('outlives messages that make no sense, and closes on one that is too large', async () => {
  const socket = await user.listen(chat);
  for (const text of [
    '',
    'not json',
    'null',
    '[]',
    '{"event":7}',
    '{"event":"unsubscribe"}',
    '{"event":"subscribe"}',
  ]) {
    socket.raw.send(text);
  }
  await socket.heard('error', { conversationId: null, code: 'session_gone' });
  socket.send('subscribe', { token: 'x'.repeat(20_000) });
  expect(await socket.closed).toBe(1009);
  await user.listen(chat);
});

it.each([
  ['is revoked', () => attache.host.delete(`/v1/sessions/${user.session.id}`).expect(204)],
  ['is erased with its user', () => attache.host.delete(`/v1/users/${user.session.userId}`).expect(204)],
  ['expires', () => attache.sql('UPDATE sessions SET expires_at = now() WHERE id = $1', [user.session.id])],
  [
    'is revoked while Redis is away',
    () => {
      redis.cut();
      return attache.host.delete(`/v1/sessions/${user.session.id}`).expect(204);
    },
  ],
])('closes with 4401 when the session %s', async (_how, endSession) => {
  const socket = await user.listen(chat);
  await endSession();
  expect(await socket.closed).toBe(4401);
});

it('sends `subscribed` again once Redis is back, with what happened meanwhile', async () => {
  await eventually(() => attache.admin.get('/health/ready').expect(200));
  const socket = await user.listen(chat);
  redis.cut();
  const { body: row } = await user.upload(chat, 'a.txt', note()).expect(202);
  redis.restore();
  await eventually(() => expect(socket.all('subscribed').at(-1).attachments).toMatchObject([{ id: row.id }]));
  await socket.heard('attachment.processed', { attachmentId: row.id, status: 'ready' });
});

it('makes up for events that a dying process never published', async () => {
  const [discarded, failed] = [await user.add(chat, 'a.txt', note()), await user.add(chat, 'b.txt', note())];
  const added = await user.add(await user.newChat(), 'c.txt', note());
  const socket = await user.listen(chat);
  await attache.sql('DELETE FROM attachments WHERE id = $1', [discarded.id]);
  await attache.updateFile(failed.id, `status = 'failed', error = 'timeout', changes = 8`);
  await attache.sql('UPDATE attachments SET conversation_id = $2 WHERE id = $1', [added.id, chat]);
  await socket.heard('attachment.discarded', { attachmentId: discarded.id });
  await socket.heard('attachment.processed', { attachmentId: failed.id, status: 'failed', version: 9 });
  await socket.heard('attachment.processed', { attachmentId: added.id, status: 'ready' });
  expect(socket.messages).toHaveLength(4);
});

it('closes a socket that never subscribes or stops reading, and keeps one that only listens', async () => {
  const { silent, refused, deaf, attentive } = idle;
  expect(await Promise.all([silent.closed, refused.closed, deaf.closed])).toEqual([4408, 4408, 1006]);
  expect(attentive.raw.readyState).toBe(attentive.raw.OPEN);
});
