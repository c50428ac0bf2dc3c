import { hash } from 'node:crypto';
import { MIB, note, picture, program, TORN_PDF, TWO_MODELS } from './fixtures/uploads.ts';
import { problem, type User } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { useInstallation } from './support/installation.ts';
import { FILE_PART, OpenUpload } from './support/open-upload.ts';
import { useRelay } from './support/relay.ts';

const storage = useRelay('S3_ENDPOINT');
const attache = useInstallation(() => ({
  S3_ENDPOINT: storage.url,
  MODELS: TWO_MODELS,
  MAX_ATTACHMENT_MB: 1,
  MAX_ATTACHMENTS_PER_MESSAGE: 5,
  UNSENT_FILES: 8,
  USER_STORAGE_MB: 2,
}));

let user: User;
let chat: string;
beforeEach(async () => {
  user = await attache.signIn();
  chat = await user.newChat();
});

const override = (changes: object) =>
  attache.host.put(`/v1/users/${user.session.userId}`, changes).expect(200);
const times = <Item>(count: number, make: (index: number) => Item) =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const outcomes = (responses: { status: number; body: any }[]) => {
  const groups = Map.groupBy(responses, ({ status, body }) => body.limit ?? body.code ?? status);
  return Object.fromEntries([...groups].map(([outcome, group]) => [outcome, group.length]));
};

async function expectNothingLeftOver() {
  await eventually(async () => {
    const named = await attache.sql('SELECT key FROM objects UNION SELECT key FROM variants');
    expect(await attache.storedKeys()).toEqual(named.map(({ key }) => key).sort());
    expect(await attache.spooledFiles()).toEqual([]);
  });
}

it('answers with the pending row, whose facts come from the content', async () => {
  const png = await picture();
  const { body } = await user
    .post(`/v1/conversations/${chat}/attachments`)
    .attach('file', png, { filename: 'report.pdf', contentType: 'application/pdf' })
    .expect(202);
  const facts = {
    kind: 'image',
    mimeType: 'image/png',
    sizeBytes: png.length,
    contentSha256: hash('sha256', png),
  };
  expect(body).toMatchObject({ ...facts, conversationId: chat, messageId: null, status: 'pending' });
  expect(await user.settled(body.id)).toMatchObject({ status: 'ready', pixels: true, width: 64, height: 48 });
});

it.each([
  ['C:\\\\Users\\\\me\\\\notes.txt', 'notes.txt'],
  ['../../notes.txt', 'notes.txt'],
  ['re\u0301sume\u0301 履歴書.txt', 'résumé 履歴書.txt'],
  ['photo\u202Egpj.txt', 'photogpj.txt'],
  ['bell\x07 and\0 escape\x1b.txt', 'bell and escape.txt'],
  ['two%0Alines.txt', 'twolines.txt'],
  [`${'long'.repeat(100)}.txt`, `${'long'.repeat(100).slice(0, 251)}.txt`],
])('shows the name %j as %j', async (given, filename) => {
  const upload = new OpenUpload(user, chat, FILE_PART.replace('notes.txt', given));
  expect(await upload.finish()).toMatchObject({ httpStatus: 202, filename });
});

describe('refusals', () => {
  afterEach(expectNothingLeftOver);

  it('come in their order: each file also has every later fault', async () => {
    await times(2, () => user.add(chat, 'full.txt', note(MIB)));
    await override({ model: 'blind', maxAttachmentsPerMessage: 2 });
    storage.cut();
    const noEncoding = Buffer.from('<meta charset="iso-2022-kr">\x1b$)C');

    await user
      .post(`/v1/conversations/${chat}/attachments`)
      .field('other', 'x')
      .expect(problem(400, 'file_unreadable'));
    await user.upload(chat, 'a.exe', '').expect(problem(422, 'empty_file'));
    await user.upload(chat, 'a.exe', program(MIB + 1)).expect(problem(413, 'too_large'));
    await user.upload(chat, 'a.txt', program()).expect(problem(415, 'unsupported_type'));
    await user
      .upload(chat, 'a.txt', noEncoding)
      .expect(problem(415, 'unsupported_encoding', { detail: expect.stringMatching(/save it as UTF-8/i) }));
    await user.upload(chat, 'a.png', await picture()).expect(problem(422, 'no_vision_model'));
    await user.upload(chat, 'a.txt', note()).expect(problem(409, 'too_many', { limit: 'per_message' }));
    await override({ maxAttachmentsPerMessage: null });
    await user.upload(chat, 'a.txt', note()).expect(problem(413, 'quota_exceeded'));
    await user.delete(`/v1/attachments/${(await user.unsent(chat))[0].id}`).expect(204);
    await user.upload(chat, 'a.txt', note()).expect(problem(503, 'storage_unavailable'));
    storage.restore();
    expect(await user.unsent(chat)).toHaveLength(1);
  });

  it('name a body that is not one whole file part', async () => {
    const post = () => user.post(`/v1/conversations/${chat}/attachments`);
    const multipart = (body: string) => post().type('multipart/form-data; boundary=edge').send(body);
    const file = Buffer.from(note());
    for (const send of [
      () => post(),
      () => post().send({ file: 'text' }),
      () => post().type('multipart/form-data').send('no boundary'),
      () => multipart(`${FILE_PART}cut short`),
      () => multipart('--edge\r\nno header\r\n\r\ntext\r\n--edge--\r\n'),
      () => post().attach('upload', file, 'a.txt'),
      () => post().attach('file', file, 'a.txt').attach('file', file, 'b.txt'),
    ]) {
      await send().expect(problem(400, 'file_unreadable'));
    }
    expect(await user.unsent(chat)).toEqual([]);
  });

  it("hold the size to the byte, and to the user's own limit", async () => {
    await user.upload(chat, 'a.txt', note(MIB)).expect(202);
    await user.upload(chat, 'a.txt', note(MIB + 1)).expect(problem(413, 'too_large'));
    await override({ maxAttachmentMb: 0.5 });
    await user.upload(chat, 'a.txt', note(MIB / 2 + 1)).expect(problem(413, 'too_large'));
  });

  it.each([
    ['a file', FILE_PART + note(2 * MIB)],
    ['a preamble', note(3 * MIB)],
  ])('do not wait for the end of %s that is too large', async (_what, start) => {
    expect(await new OpenUpload(user, chat, start).answer).toMatchObject({ code: 'too_large' });
  });

  it('of the caller come before the body', async () => {
    const other = await attache.signIn();
    expect(await new OpenUpload(other, chat).answer).toMatchObject({ code: 'not_found' });
  });

  it('end an upload whose session is revoked halfway', async () => {
    const upload = new OpenUpload(user, chat);
    await eventually(async () => (await attache.spooledFiles()).length > 0);
    await attache.host.delete(`/v1/sessions/${user.session.id}`).expect(204);
    expect(await upload.answer).toMatchObject({ code: 'session_gone' });
  });

  it('end an upload whose chat is deleted halfway', async () => {
    const upload = new OpenUpload(user, chat);
    await eventually(async () => (await attache.spooledFiles()).length > 0);
    await user.delete(`/v1/conversations/${chat}`).expect(204);
    expect(await upload.finish()).toMatchObject({ code: 'not_found' });
  });

  it('end an upload that stalls', async () => {
    const api = await attache.startApi({ UPLOAD_STALL_S: 0.3 });
    expect(await new OpenUpload(user.at(api.url), chat).answer).toMatchObject({ code: 'file_unreadable' });
    await api.stop();
  });

  it('are not logged as errors when the client leaves', async () => {
    const upload = new OpenUpload(user, chat);
    await eventually(async () => (await attache.spooledFiles()).length > 0);
    upload.request.destroy();
    await expectNothingLeftOver();
    expect(await user.unsent(chat)).toEqual([]);
    expect(attache.logs).not.toMatch(/"level":"(error|fatal)"/);
  });
});

describe('24 uploads at once', () => {
  afterEach(expectNothingLeftOver);

  it('to one chat do not pass the cap of a message', async () => {
    expect(outcomes(await times(24, () => user.upload(chat, 'a.txt', note())))).toEqual({
      202: 5,
      per_message: 19,
    });
    expect(await user.unsent(chat)).toHaveLength(5);
  });

  it.each([1, 24])('to %i chats do not pass the cap of unsent files', async (count) => {
    await override({ maxAttachmentsPerMessage: 100 });
    const chats = await times(count, () => user.newChat());
    const responses = await times(24, (index) => user.upload(chats[index % count], 'a.txt', note()));
    expect(outcomes(responses)).toEqual({ 202: 8, unsent_files: 16 });
    expect((await user.read('/v1/attachments')).items).toHaveLength(8);
  });

  it.each([1, 24])('to %i chats do not pass the quota', async (count) => {
    const chats = await times(count, () => user.newChat());
    const responses = await times(24, (index) => user.upload(chats[index % count], 'a.txt', note(MIB / 2)));
    expect(outcomes(responses)).toEqual({ 202: 4, quota_exceeded: 20 });
  });

  it('with one Idempotency-Key all give one row', async () => {
    await override({ maxAttachmentsPerMessage: 1 });
    const text = note();
    const responses = await times(24, () => user.upload(chat, 'a.txt', text).set('Idempotency-Key', 'k'));
    expect(outcomes(responses)).toEqual({ 202: 24 });
    expect(new Set(responses.map(({ body }) => body.id)).size).toBe(1);
  });
});

describe('room', () => {
  it('in a message is not taken by a failed file, until that is reprocessed', async () => {
    await override({ maxAttachmentsPerMessage: 1 });
    const failed = await user.add(chat, 'torn.pdf', TORN_PDF);
    expect(failed).toMatchObject({ status: 'failed', error: 'unreadable' });
    await user.upload(chat, 'a.txt', note()).expect(202);
    await user.post(`/v1/attachments/${failed.id}/reprocess`).expect(problem(409, 'too_many'));
  });

  it('among unsent files is taken by failed ones, and freed with their chat', async () => {
    for (let count = 0; count < 8; count++) await user.add(chat, 'torn.pdf', TORN_PDF);
    const next = await user.newChat();
    await user.upload(next, 'a.txt', note()).expect(problem(409, 'too_many', { limit: 'unsent_files' }));
    await user.delete(`/v1/conversations/${chat}`).expect(204);
    await user.upload(next, 'a.txt', note()).expect(202);
  });

  it('in the quota counts distinct bytes, and is freed with their chat', async () => {
    const [first, second] = [note(MIB), note(MIB)];
    for (const text of [first, second, first]) await user.upload(chat, 'a.txt', text).expect(202);
    const next = await user.newChat();
    await user.upload(next, 'a.txt', 'x').expect(problem(413, 'quota_exceeded'));
    await user.delete(`/v1/conversations/${chat}`).expect(204);
    await user.upload(next, 'a.txt', note(MIB)).expect(202);
  });
});

describe('the same bytes', () => {
  it('of one user are stored once and extracted once, even when they come together', async () => {
    const runsOf = (stage: string) =>
      attache.metric('attache_stage_seconds_count', { stage, format: 'markdown' });
    const text = note();
    const rows = await times(6, async () => user.add(await user.newChat(), 'a.md', text));
    expect(new Set((await Promise.all(rows.map(({ id }) => attache.keysOf(id)))).flat()).size).toBe(1);
    await expectNothingLeftOver();
    await eventually(async () => (await runsOf('queue')) === 6);
    await eventually(async () => expect(await runsOf('extract')).toBe(1));
  });

  it('of two users are two objects, under keys that say nothing', async () => {
    const other = await attache.signIn();
    const text = note();
    const rows = [
      await user.add(chat, 'payroll.txt', text),
      await other.add(await other.newChat(), 'payroll.txt', text),
    ];
    const [[mine], [theirs]] = await Promise.all(rows.map(({ id }) => attache.keysOf(id)));
    expect(mine).not.toBe(theirs);
    expect(mine).toMatch(/^[\da-f-]{36}\/[\da-f-]{36}$/);
  });

  it('survive a discard that races their next upload', async () => {
    const text = note();
    let row = await user.add(chat, 'a.txt', text);
    for (let round = 0; round < 15; round++) {
      [, row] = await Promise.all([
        user.delete(`/v1/attachments/${row.id}`).expect(204),
        user.add(chat, 'a.txt', text),
      ]);
      expect(await (await user.download(row.id)).text()).toBe(text);
    }
    await expectNothingLeftOver();
  });

  it('mend an object whose bytes were lost', async () => {
    const text = note();
    const row = await user.add(chat, 'a.txt', text);
    await attache.storage.remove((await attache.keysOf(row.id))[0]);
    expect((await user.download(row.id)).status).toBe(410);
    await user.add(chat, 'again.txt', text);
    expect(await (await user.download(row.id)).text()).toBe(text);
  });
});

it('gives a repeated Idempotency-Key its row as it is now, in that chat and for that file only', async () => {
  const text = note();
  const send = (to: string, content = text) => user.upload(to, 'a.txt', content).set('Idempotency-Key', 'k');
  const row = await user.settled((await send(chat)).body.id);
  await send(chat).expect(202, row);
  await send(chat, note()).expect(problem(400, 'invalid_args'));
  expect((await send(await user.newChat()).expect(202)).body.id).not.toBe(row.id);
});
