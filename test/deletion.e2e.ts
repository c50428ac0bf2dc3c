import { randomUUID } from 'node:crypto';
import { utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { textPdf } from './fixtures/pdf.ts';
import { note, picture } from './fixtures/uploads.ts';
import { Chat, useModels } from './support/chat.ts';
import { problem } from './support/client.ts';
import { eventually } from './support/eventually.ts';

const { attache } = useModels(
  { sees: { vision: true }, blind: { vision: false } },
  { VISION_MODEL: 'sees', HISTORY_CHARS: 1000, RETENTION_DAYS: 30, MAX_ATTACHMENTS_PER_MESSAGE: 60 },
);

/** How many rows each table holds, so that a new table is looked at too, and the stored keys. */
async function holdings() {
  const tables = await attache.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  const counts = tables.map(({ tablename }) => `(SELECT count(*)::int FROM ${tablename}) AS ${tablename}`);
  return { ...(await attache.sql(`SELECT ${counts.join()}`))[0], keys: await attache.storedKeys() };
}

const expectHoldings = (expected: object) =>
  eventually(async () => expect(await holdings()).toEqual(expected));

/** Makes one of everything that can be kept of a file. */
async function fill(chat: Chat) {
  const { user } = chat;
  const [text, sheet, pdf, photo] = [
    await chat.add('long.txt', note(5000)),
    await chat.add('stock.csv', 'part,count\nwasher,12\n'),
    await chat.add('two.pdf', await textPdf(['One', 'Two'])),
    await chat.add('photo.png', await picture()),
  ];
  await user.wholeText(text.id);
  const query = () => user.post(`/v1/attachments/${sheet.id}/query`, { sql: 'SELECT * FROM data' });
  expect((await user.patiently(query)).status).toBe(200);
  expect((await user.download(pdf.id, 'variant=thumbnail&page=2')).status).toBe(200);
  await chat.send('Keep these.', [text, sheet]);
  return { text, pdf, photo };
}

it('deleting a chat removes its rows, messages, text, variants and query tables', async () => {
  const user = await attache.signIn();
  const before = await holdings();
  const chat = await Chat.of(user);
  await fill(chat);
  // More than one transaction of the purge takes.
  await Promise.all(Array.from({ length: 55 }, () => chat.add('a.txt', note())));
  expect(await holdings()).toMatchObject({ variants: 5, attachments: 59, messages: 2 });
  expect((await holdings()).text_chunks).toBeGreaterThan(0);

  await user.delete(chat.path).expect(204);
  await user.get(chat.path).expect(problem(404, 'not_found'));
  await expectHoldings(before);
  await eventually(async () => expect(await attache.spooledFiles()).toEqual([]));
});

it('bytes that a fork or another chat uses stay, until the last is deleted', async () => {
  const user = await attache.signIn();
  const before = await holdings();
  const [chat, other] = [await Chat.of(user), await Chat.of(user)];
  const { text } = await fill(chat);
  const photo = await other.add('same.png', await picture());
  const wholeText = await user.wholeText(text.id);
  const fork = new Chat(user, (await chat.post('fork', {}).expect(201)).body.id);

  await user.delete(chat.path).expect(204);
  await eventually(async () => expect(await holdings()).toMatchObject({ objects: 3, doomed_keys: 0 }));
  const [copy] = (await fork.messages())[0].attachments;
  expect(await user.wholeText(copy.id)).toBe(wholeText);
  expect((await user.download(copy.id)).status).toBe(200);
  expect((await user.download(photo.id, 'variant=model')).status).toBe(200);

  for (const { path } of [fork, other]) await user.delete(path).expect(204);
  await expectHoldings(before);
});

it("a picture's description goes with its attachment, though another keeps the bytes", async () => {
  const chat = await Chat.of(await attache.signIn({ overrides: { model: 'blind' } }));
  await chat.add('kept.png', await picture());
  const before = await holdings();
  const { id } = await chat.add('again.png', await picture());
  await chat.user.post(`/v1/attachments/${id}/reprocess`).expect(202);
  await chat.user.settled(id);
  expect((await holdings()).extractions).toBe(before.extractions + 1);
  await chat.user.delete(`/v1/attachments/${id}`).expect(204);
  await expectHoldings(before);
});

it("erasing a user removes all that was theirs, and nothing of another's", async () => {
  await fill(await Chat.of(await attache.signIn()));
  const before = await holdings();
  const user = await attache.signIn({ overrides: { maxAttachmentMb: 7 } });
  await fill(await Chat.of(user));
  const { userId } = user.session;

  await attache.host.delete(`/v1/users/${userId}`).expect(204);
  await user.get('/v1/me').expect(problem(401, 'session_gone'));
  const returned = await attache.signIn({ userId });
  expect((await returned.read('/v1/conversations')).items).toEqual([]);
  expect((await returned.read('/v1/me')).limits.maxAttachmentMb).toBe(50);
  await expectHoldings({ ...before, users: before.users + 1, sessions: before.sessions + 1 });
});

it('retention deletes idle chats, and counts an upload, a message or a new title as activity', async () => {
  const user = await attache.signIn();
  const chats = [await Chat.of(user), await Chat.of(user), await Chat.of(user), await Chat.of(user)];
  const [idle, ...used] = chats;
  const [key] = await attache.keysOf((await idle.add('a.txt', note())).id);
  const passDays = (days: number) =>
    attache.sql(
      'UPDATE conversations SET active_at = active_at - make_interval(days => $2) WHERE id = ANY ($1)',
      [chats.map(({ id }) => id), days],
    );
  await passDays(20);
  await used[0].add('a.txt', note());
  await used[1].send('Still here.');
  await user.patch(used[2].path, { title: 'Still here' }).expect(200);
  await passDays(20);

  await eventually(async () => expect(await attache.storedKeys()).not.toContain(key));
  const { items } = await user.read('/v1/conversations');
  expect(items.map(({ id }) => id).reverse()).toEqual(used.map(({ id }) => id));
});

it("the sweeps remove what a crash left behind, once it is old, and nothing of anybody else's", async () => {
  await fill(await Chat.of(await attache.signIn()));
  await attache.worker.stop('SIGTERM');
  const named = await attache.storedKeys();
  const [{ id }] = await attache.sql('SELECT id FROM installation');
  const [orphan, unknown, restored] = [1, 2, 3].map(() => `${id}/${randomUUID()}`);
  for (const key of [orphan, unknown, restored])
    await attache.storage.put(key, () => Readable.from(['left']), 4);
  // The second is an upload that was in flight when another database was dumped, and restored as this one.
  await attache.sql(`INSERT INTO unrecorded_keys VALUES ($1, 'unrecorded_keys'::regclass::oid), ($2, 1)`, [
    orphan,
    restored,
  ]);
  for (const name of ['old.spool', 'young.spool', 'foreign.txt']) {
    const path = join(String(attache.env.SPOOL_DIR), name);
    await writeFile(path, 'left');
    if (name !== 'young.spool') await utimes(path, 0, 0);
  }
  await attache.sql('UPDATE sessions SET expires_at = now()');

  const patient = await attache.startWorker();
  await eventually(async () => {
    expect((await attache.spooledFiles()).sort()).toEqual(['foreign.txt', 'young.spool']);
    expect(await holdings()).toMatchObject({ sessions: 0, doomed_keys: 0 });
  });
  await patient.stop('SIGTERM');
  expect(await holdings()).toMatchObject({ doomed_keys: 0, keys: expect.arrayContaining([orphan]) });

  await attache.startWorker({ SWEEP_GRACE_S: 0.2 });
  await eventually(async () =>
    expect(await holdings()).toMatchObject({
      unrecorded_keys: 0,
      keys: [...named, unknown, restored].sort(),
    }),
  );
  expect(attache.logs).toContain('"objects":1,"msg":"swept"');
});
