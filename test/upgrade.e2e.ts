import { scannedPdf } from './fixtures/pdf.ts';
import { picture, TORN_PDF } from './fixtures/uploads.ts';
import { Version1 } from './fixtures/version-1.ts';
import { Chat } from './support/chat.ts';
import { User } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { FakeProvider } from './support/fake-provider/index.ts';
import { Installation } from './support/installation.ts';

const attache = new Installation();
const provider = new FakeProvider();

const clauses = Array.from({ length: 400 }, (_, index) => `Clause ${index} holds for`);
const CONTRACT = clauses.map((start) => `<p>${start} <strike>60</strike> 30 days.</p>`).join('');
/** The first release gave no sign of the struck figure, so its text is shorter than today's. */
const CONTRACT_START = clauses
  .slice(0, 150)
  .map((start) => `${start} 60 30 days.\n\n`)
  .join('');
const OLD_REPORT = {
  resourceId: 'res_00000000',
  sentAs: 'text',
  chars: 11,
  truncated: false,
  pagesNotShown: [],
};

let old: Record<string, any>;
let user: User;
let chat: Chat;

async function fill(v1: Version1) {
  const chat = await v1.chat({ title: 'Lease', external_id: 'host-chat' });
  const question = await v1.message(chat, 'user', 'What is the rent?', {
    report: JSON.stringify([OLD_REPORT]),
  });
  await v1.message(chat, 'assistant', 'It is 900.');
  const hosts = await v1.message(chat, 'user', '', { host_key: 'host-1' });

  const note = await v1.ready(await v1.file('rent.txt', 'Rent is 900'), 'Rent is 900');
  const sent = await v1.attach(chat, note, question);
  const contract = await v1.ready(await v1.file('contract.html', CONTRACT), CONTRACT_START, {
    truncated: true,
  });
  const halfStored = { page: 0, seq: 3, chars: 9, text: 'left over', illegible: false };
  await v1.insert('text_chunks', { reading_id: contract.reading_id, ...halfStored });

  const csv = 'part,count\nwasher,12\nbolt,30\n';
  const sheet = await v1.ready(await v1.file('stock.csv', csv), `[Sheet: data]\n${csv}`, {
    page: 1,
    unit: 'rows',
  });
  const tables = { name: `tables-${sheet.reading_id}`, mime_type: 'application/vnd.sqlite3' };
  await v1.insert('variants', { object_id: sheet.object_id, ...tables, ...(await v1.blob('old tables')) });

  const description = '[Page 1, described by a model]\nA teal square.\n';
  const described = await v1.ready(await v1.file('photo.png', await picture()), description, {
    ...{ page: 1, recipe: null, pixel_pages: [1], stand_in_pages: [1], width: 64, height: 48, frames: 1 },
  });
  const scan = await v1.ready(
    await v1.file('scan.pdf', await scannedPdf(['The parcel left the depot on Monday.'])),
    '',
    {
      ...{ pages: 1, pixel_pages: [1], all_pixel_pages: [1] },
    },
  );
  const timedOut = '[Page 1 is a picture that OCR could not read]\n';
  const illegible = { page: 1, seq: 0, chars: timedOut.length, text: timedOut, illegible: true };
  await v1.insert('text_chunks', { reading_id: scan.reading_id, ...illegible });

  const fork = await v1.chat({ parent_id: chat.id });
  const copy = await v1.message(fork, 'user', 'What is the rent?');
  return {
    ...{ chat, fork, sent, hosts },
    forked: await v1.attach(fork, { ...note, resource_id: sent.resource_id }, copy),
    contract: await v1.attach(chat, contract, hosts),
    described: await v1.attach(chat, described, question),
    link: await v1.attach(
      chat,
      { filename: 'plan', kind: 'link', uri: 'https://example.com/plan', status: 'ready' },
      question,
    ),
    unsent: await v1.attach(chat, { ...sheet, version: 2, idempotency_key: 'upload-1' }),
    scan: await v1.attach(chat, scan),
    pending: await v1.attach(chat, {
      ...(await v1.file('late.txt', 'Came late')),
      status: 'pending',
      generation: 2,
    }),
    failed: await v1.attach(chat, {
      ...(await v1.file('torn.pdf', TORN_PDF)),
      status: 'failed',
      error: 'unreadable',
    }),
  };
}

beforeAll(async () => {
  await provider.listen();
  await attache.prepare({ MODELS: JSON.stringify({ fake: { ...provider.modelSettings(), vision: true } }) });
  const v1 = new Version1(attache);
  await v1.create();
  old = await fill(v1);
  [attache.api, attache.worker] = await Promise.all([attache.startApi(), attache.startWorker()]);
  user = new User(attache.url, { id: '', token: v1.token, userId: 'early-user' });
  chat = new Chat(user, old.chat.id);
});
afterAll(() => Promise.all([attache.stop(), provider.close()]));

it.each(['sent', 'forked', 'contract', 'described', 'link', 'unsent', 'scan', 'failed'])(
  'the %s attachment keeps its ids and facts',
  async (name) => {
    const before = old[name];
    const now = await user.read(`/v1/attachments/${before.id}`);
    expect(now).toMatchObject({
      ...{
        conversationId: before.conversation_id,
        messageId: before.message_id,
        resourceId: before.resource_id,
      },
      ...{ filename: before.filename, kind: before.kind, mimeType: before.mime_type, uri: before.uri },
      ...{ status: before.status, error: before.error, contentSha256: before.content_sha256 },
      createdAt: before.created_at.toISOString(),
    });
    expect(now.version).toBeGreaterThanOrEqual(before.version);
  },
);

it('a pending file becomes ready, and an upload that is repeated is still recognised', async () => {
  expect(await user.settled(old.pending.id)).toMatchObject({ status: 'ready', textChars: 9 });
  const bytes = await (await user.download(old.unsent.id)).text();
  const { body } = await user
    .upload(chat.id, 'stock.csv', bytes)
    .set('Idempotency-Key', 'upload-1')
    .expect(202);
  expect(body.id).toBe(old.unsent.id);
});

it("messages keep their files and reports, a host's keeps its key, and the model gets the same history", async () => {
  const [question, answer] = await chat.messages();
  expect(question).toMatchObject({
    text: 'What is the rent?',
    report: [{ ...OLD_REPORT, pages: [], warnings: [] }],
  });
  expect(question.attachments.map(({ id }) => id)).toEqual([old.sent.id, old.described.id, old.link.id]);
  expect(answer).toMatchObject({ text: 'It is 900.', toolCalls: [] });
  expect((await chat.render('host-1', [old.contract])).messages).toMatchObject([{ messageId: old.hosts.id }]);
  await chat.send('Thanks');
  for (const text of ['Rent is 900', 'A teal square.', 'It is 900.', CONTRACT_START.trim()])
    expect(provider.requests.at(-1).text).toContain(text);
});

it('a text that the old reader began goes on without a gap or a repeat', async () => {
  const text = await user.wholeText(old.contract.id);
  expect(text.slice(0, CONTRACT_START.length)).toBe(CONTRACT_START);
  expect(text.slice(CONTRACT_START.length)).toMatch(/^Clause 150 holds for ~~60~~ 30 days/);
  expect(text.match(/Clause \d+ holds for/g)).toEqual(clauses);
  expect(text).not.toContain('left over');
});

it('tables are built again, and a page that OCR gave up on gets another try', async () => {
  const query = () =>
    user.post(`/v1/attachments/${old.unsent.id}/query`, { sql: 'SELECT sum(count) FROM data' });
  expect((await user.patiently(query)).body.rows).toEqual([[42]]);
  expect(await user.wholeText(old.scan.id)).toContain('The parcel left the depot');
});

it("a fork's file outlives the other chat's, and its bytes go with the last", async () => {
  const v1Keys = await attache.keysOf(old.forked.id);
  const second = (await user.post(`/v1/conversations/${old.fork.id}/fork`, {}).expect(201)).body;
  await user.delete(`/v1/conversations/${old.fork.id}`).expect(204);
  await eventually(async () => (await attache.keysOf(old.forked.id)).length === 0);
  const [copy] = (await user.read(`/v1/conversations/${second.id}/resources`)).items;
  expect(await (await user.download(copy.id)).text()).toBe('Rent is 900');
  expect(await attache.keysOf(copy.id)).toEqual(v1Keys);
});
