import { note, picture, TORN_PDF } from './fixtures/uploads.ts';
import { Chat, useModels } from './support/chat.ts';
import { problem } from './support/client.ts';
import { eventually } from './support/eventually.ts';

const { attache, provider, newChat } = useModels(
  { sees: { vision: true }, blind: { vision: false } },
  { VISION_MODEL: 'sees', HISTORY_CHARS: 1000 },
);

const reuse = (chat: Chat, { id }: { id: string }) =>
  chat.post('resources', { items: [{ type: 'attachment', id }] });
const reused = async (chat: Chat, file: { id: string }) =>
  (await reuse(chat, file).expect(201)).body.items[0];
const takeOut = (chat: Chat, { id }: { id: string }) =>
  chat.user.delete(`/v1/attachments/${id}/content`).expect(204);
const forkOf = async (chat: Chat) => new Chat(chat.user, (await chat.post('fork', {}).expect(201)).body.id);

/** The tables in which the text stands. */
async function tablesWith(text: string) {
  const tables = await attache.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  const searches = tables.map(
    ({ tablename }) => `SELECT '${tablename}' AS name FROM ${tablename} t WHERE strpos(t::text, $1) > 0`,
  );
  return (await attache.sql(searches.join(' UNION '), [text])).map(({ name }) => name);
}

describe('a file used again in another chat', () => {
  it('is ready at once, is not copied, and outlives its first chat', async () => {
    const first = await newChat();
    const content = note();
    const file = await first.add('terms.txt', content);
    await first.send('Read', [file]);
    const second = await Chat.of(first.user);
    const again = await reused(second, file);
    expect(again).toMatchObject({
      status: 'ready',
      messageId: null,
      filename: 'terms.txt',
      conversationId: second.id,
    });
    expect(await attache.keysOf(again.id)).toEqual(await attache.keysOf(file.id));

    await first.user.delete(first.path).expect(204);
    await eventually(async () => (await attache.keysOf(file.id)).length === 0);
    await second.send('Read', [again]);
    expect(provider.requests.at(-1).text).toContain(content);
    expect(await (await first.user.download(again.id)).text()).toBe(content);
  });

  it("must be the user's own and ready, and counts against the cap for a message", async () => {
    const chat = await Chat.of(await attache.signIn({ overrides: { maxAttachmentsPerMessage: 1 } }));
    const failed = await chat.user.add(chat.id, 'torn.pdf', TORN_PDF);
    await reuse(chat, failed).expect(problem(409, 'not_ready'));
    const file = await chat.add('a.txt', note());
    await reuse(await newChat(), file).expect(problem(404, 'not_found'));
    await reuse(chat, file).expect(problem(409, 'too_many'));
  });

  it('can be processed again there without changing the first chat', async () => {
    const first = await newChat('sees');
    const file = await first.add('photo.png', await picture());
    await first.send('Look', [file]);
    const before = await first.messages();
    const again = await reused(await Chat.of(first.user), file);
    await attache.host.put(`/v1/users/${first.user.session.userId}`, { model: 'blind' }).expect(200);
    await first.user.post(`/v1/attachments/${again.id}/reprocess`).expect(202);
    expect(await first.user.settled(again.id)).toMatchObject({ status: 'ready', pixels: false });
    expect(await first.messages()).toEqual(before);
  });
});

it("a user's files are listed once each, newest first, and found by a part of the name in any case", async () => {
  const chat = await newChat();
  const { user } = chat;
  const content = note();
  const lease = await chat.add('Mietvertrag MÜLLER (50%).txt', content);
  await chat.send('Read', [lease]);
  await forkOf(chat);
  const other = await Chat.of(user);
  await reused(other, lease);
  await other.add(lease.filename, content);
  await other.add('notes.txt', note());
  await user.add(other.id, 'torn.pdf', TORN_PDF);
  const deleted = await Chat.of(user);
  await deleted.add('gone.txt', note());
  await user.delete(deleted.path).expect(204);
  await (await newChat()).add('theirs.txt', note());

  const names = async (query = '') =>
    (await user.read(`/v1/files?${query}`)).items.map(({ filename }) => filename);
  expect(await names()).toEqual(['notes.txt', lease.filename]);
  expect(await names(`q=${encodeURIComponent('müller (50%')}`)).toEqual([lease.filename]);
  expect(await names('q=n.tes')).toEqual([]);
  const { nextCursor } = await user.read('/v1/files?limit=1');
  expect(await names(`cursor=${nextCursor}`)).toEqual([lease.filename]);
  for (const item of (await user.read('/v1/files')).items) await reused(chat, item);
});

describe('taking a sent file out', () => {
  it('keeps every message, deletes its bytes and text, and tells prompts and tools', async () => {
    const chat = await newChat();
    const secret = note().slice(0, 36);
    const file = await chat.add('wrong client.txt', `${secret}\n`.repeat(100));
    await chat.send('One', [file]);
    await chat.send('Two');
    await chat.user.wholeText(file.id);
    const keys = await attache.keysOf(file.id);
    const socket = await chat.user.listen(chat.id);
    expect(await tablesWith(secret)).toEqual(expect.arrayContaining(['extractions', 'text_chunks']));

    await takeOut(chat, file);
    await takeOut(chat, file);
    await socket.heard('attachment.removed', { attachmentId: file.id });
    expect(await chat.transcript()).toEqual(['user: One', 'assistant: OK', 'user: Two', 'assistant: OK']);
    expect((await chat.messages())[0].attachments).toMatchObject([
      { id: file.id, removed: true, contentSha256: null },
    ]);
    expect(await tablesWith(secret)).toEqual([]);
    await eventually(async () => (await attache.storedKeys()).every((key) => !keys.includes(key)));
    await chat.user.get(`/v1/attachments/${file.id}/text`).expect(problem(410, 'resource_missing'));
    await reuse(chat, file).expect(problem(410, 'resource_missing'));
    expect((await chat.user.read('/v1/files')).items).toEqual([]);

    await chat.send('Three');
    expect(provider.requests.at(-1).text).toMatch(/removed/);
    expect(provider.requests.at(-1).text).not.toContain(secret);
    expect(await chat.tool('resource_read', { resource_id: file.resourceId })).toMatchObject({
      isError: true,
      text: expect.stringMatching(/removed/),
    });
  });

  it('leaves it in a fork, and does not return it to unsent with its message', async () => {
    const chat = await newChat();
    const content = note();
    const file = await chat.add('a.txt', content);
    await chat.send('One', [file]);
    const fork = await forkOf(chat);
    await takeOut(chat, file);
    await fork.send('Two');
    expect(provider.requests.at(-1).text).toContain(content);

    await chat.user.delete(`${chat.path}/messages?from=${(await chat.messages())[0].id}`).expect(204);
    expect((await chat.user.read(`${chat.path}/resources`)).items).toEqual([]);
  });
});

it('signing out ends the token, its sockets and its addresses, and no other session', async () => {
  const chat = await newChat();
  const { user } = chat;
  const elsewhere = await attache.signIn({ userId: user.session.userId });
  const { url } = await user.read(`/v1/attachments/${(await chat.add('a.txt', note())).id}/url`);
  const socket = await user.listen(chat.id);
  await user.delete('/v1/me/session').expect(204);
  await user.get('/v1/me').expect(problem(401, 'session_gone'));
  expect([await socket.closed, (await fetch(url)).status]).toEqual([4401, 404]);
  await elsewhere.get(chat.path).expect(200);
});
