import { createHash } from 'node:crypto';
import { zip } from './fixtures/containers.ts';
import { encryptedOffice } from './fixtures/documents.ts';
import { eml } from './fixtures/mail.ts';
import { mixedPdf, textPdf } from './fixtures/pdf.ts';
import { xlsx } from './fixtures/sheets.ts';
import { Chat, resourceIdsIn, useModels } from './support/chat.ts';
import { problem } from './support/client.ts';
import { eventually } from './support/eventually.ts';

const { attache, provider, newChat } = useModels(
  { sees: { vision: true }, blind: { vision: false }, small: { vision: true, contextChars: 9000 } },
  { MAX_MEMBERS: 400, MAX_UNPACKED_MB: 4, MAX_CONTAINER_DEPTH: 3, USER_STORAGE_MB: 3 },
);

/** Large enough to go to storage, where small members stay in PostgreSQL. */
const LOG = 'The boiler was checked.\n'.repeat(2000);

async function forwardedMail() {
  const prices = await xlsx({
    Prices: [
      ['Item', 'Amount'],
      ['Chair', 187],
      ['Desk', 420],
    ],
  });
  const lease = await textPdf(['The notice period is three months.']);
  const earlier = eml({
    subject: 'Earlier',
    text: 'We spoke on Monday.',
    attachments: { 'boiler.log': LOG },
  });
  const attachments = {
    'prices.xlsx': prices,
    'lease.pdf': lease,
    'a.eml': earlier,
    'locked.docx': encryptedOffice(),
  };
  return eml({ text: 'See the attachments.', attachments });
}

const sourceTree = (count: number) =>
  zip(
    Object.fromEntries(
      Array.from({ length: count }, (_, n) => [`src/part-${n}.ts`, `export const part = ${n};\n`]),
    ),
  );

async function resourcesOf({ user, path }: Chat) {
  const items = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await user.read(`${path}/resources${cursor && `?cursor=${cursor}`}`);
    items.push(...page.items);
    cursor = page.nextCursor ?? null;
  }
  return items;
}

/** Each resource as `container > member`, with a star if it has been sent. */
async function treeOf(chat: Chat) {
  const items = await resourcesOf(chat);
  const pathOf = ({ parentId, filename }) =>
    parentId ? `${pathOf(items.find(({ id }) => id === parentId))} > ${filename}` : filename;
  return items.map((item) => pathOf(item) + (item.messageId ? '*' : ''));
}

const named = async (chat: Chat, name: string) =>
  (await resourcesOf(chat)).find(({ filename }) => filename === name);

const TREE = [
  'offer.eml',
  'offer.eml > prices.xlsx',
  'offer.eml > lease.pdf',
  'offer.eml > Earlier.eml',
  'offer.eml > Earlier.eml > boiler.log',
];
const SENT_TREE = TREE.map((path) => `${path}*`);

/** Gives a check that the user holds nothing, and that storage has none of the keys that they held. */
async function leftovers({ user }: Chat) {
  const { userId } = user.session;
  const [{ id }] = await attache.sql('SELECT id FROM users WHERE external_id = $1', [userId]);
  const held = await attache.sql(
    `SELECT key FROM objects WHERE user_id = $1 AND key IS NOT NULL
     UNION SELECT v.key FROM variants v JOIN objects o ON o.id = object_id WHERE user_id = $1`,
    [id],
  );
  expect(held.length).toBeGreaterThan(1);
  return () =>
    eventually(async () => {
      expect(
        await attache.sql(
          'SELECT FROM objects WHERE user_id = $1 UNION ALL SELECT FROM files WHERE user_id = $1 AND kind <> $2',
          [id, 'link'],
        ),
      ).toEqual([]);
      const stored = await attache.storedKeys();
      expect(held.filter(({ key }) => stored.includes(key))).toEqual([]);
    });
}

describe('a mail with a workbook, a PDF and a mail inside it', () => {
  it('is one attachment, whose members are resources that every call reads', async () => {
    const chat = await Chat.of(await attache.signIn({ overrides: { maxAttachmentsPerMessage: 2 } }));
    const mail = await chat.add('offer.eml', await forwardedMail());
    expect(mail).toMatchObject({
      kind: 'mail',
      parentId: null,
      warnings: [{ code: 'not_read', detail: expect.stringContaining('locked.docx') }],
    });
    expect(await treeOf(chat)).toEqual(TREE);
    const note = await chat.add('note.txt', 'A second file fits.');
    expect((await chat.unsent()).map(({ id }) => id)).toEqual([mail.id, note.id]);
    expect((await chat.user.read('/v1/files')).items).toHaveLength(2);

    const [prices, lease, log] = await Promise.all(
      ['prices.xlsx', 'lease.pdf', 'boiler.log'].map((name) => named(chat, name)),
    );
    const sql = 'SELECT sum(Amount) FROM Prices';
    const { body } = await chat.user.patiently(() =>
      chat.user.post(`/v1/attachments/${prices.id}/query`, { sql }),
    );
    expect(body.rows).toEqual([[607]]);
    expect(await chat.user.wholeText(log.id)).toBe(LOG);
    expect(await (await chat.user.download(log.id)).text()).toBe(LOG);
    const bytes = Buffer.from(await (await chat.user.download(lease.id)).arrayBuffer());
    expect(createHash('sha256').update(bytes).digest('hex')).toBe(lease.contentSha256);
    expect(await (await chat.user.download(lease.id, '', { headers: { Range: 'bytes=1-3' } })).text()).toBe(
      'PDF',
    );
    expect((await chat.user.download(lease.id, 'variant=thumbnail')).status).toBe(200);
    expect(await chat.user.wholeText(mail.id)).toContain('See the attachments.');
    expect((await chat.user.settled(mail.id)).warnings).toEqual(mail.warnings);
    await (await attache.signIn()).get(`/v1/attachments/${lease.id}`).expect(problem(404, 'not_found'));
  });

  it('is sent, searched, forked, detached, used again and deleted with its members', async () => {
    const chat = await newChat();
    const { user } = chat;
    const mail = await chat.add('offer.eml', await forwardedMail());
    await chat.send('What is in here?', [mail]);
    expect(provider.requests.at(-1).text).toMatch(
      /locked\.docx[^]*Chair,187[^]*three months[^]*We spoke on Monday/,
    );
    expect(await treeOf(chat)).toEqual(SENT_TREE);
    const [message] = await chat.messages();
    expect(message.attachments.map(({ id }) => id)).toEqual([mail.id]);
    const { resourceId } = await named(chat, 'lease.pdf');
    expect(
      (await chat.tool('resource_search', { resource_id: resourceId, query: 'notice period' })).text,
    ).toContain('three months');

    const { hits } = await user.read(`${chat.path}/search?q=notice`);
    expect(hits).toMatchObject([{ resourceId, page: 1 }]);

    const fork = new Chat(user, (await chat.post('fork', {}).expect(201)).body.id);
    expect(await treeOf(fork)).toEqual(SENT_TREE);

    await user.delete(`${chat.path}/messages?from=${message.id}`).expect(204);
    expect(await treeOf(chat)).toEqual(TREE);
    expect(await chat.unsent()).toMatchObject([{ id: mail.id }]);

    const other = await Chat.of(user);
    const items = [mail, await named(chat, 'Earlier.eml')].map(({ id }) => ({ type: 'attachment', id }));
    await other.post('resources', { items }).expect((response) => expect(response.ok).toBe(true));
    expect(await treeOf(other)).toEqual([...TREE, 'Earlier.eml', 'Earlier.eml > boiler.log']);

    const expectNothingLeft = await leftovers(chat);
    await user.delete(`/v1/attachments/${mail.id}`).expect(204);
    expect(await treeOf(chat)).toEqual([]);
    await user.delete(other.path).expect(204);
    expect((await fork.tool('resource_read', { resource_id: resourceId })).text).toContain('three months');
    await user.delete(`/v1/attachments/${(await named(fork, 'offer.eml')).id}/content`).expect(204);
    expect(await treeOf(fork)).toEqual(['offer.eml*']);
    await expectNothingLeft();
  });

  it('keeps its members when its message is replaced', async () => {
    const chat = await newChat();
    const mail = await chat.add('offer.eml', await forwardedMail());
    await chat.send('What is in here?', [mail]);
    const replace = async (attachmentIds: string[]) =>
      chat
        .post('turns', { text: 'And now?', attachmentIds, replaceFrom: (await chat.messages())[0].id })
        .expect(200);
    await replace([mail.id]);
    expect(provider.requests.at(-1).text).toContain('three months');
    expect(await treeOf(chat)).toEqual(SENT_TREE);
    await replace([]);
    expect(await treeOf(chat)).toEqual(TREE);
  });

  it('has members that go only with it, and come once when it is processed again', async () => {
    const chat = await newChat();
    const mail = await chat.add('offer.eml', await forwardedMail());
    const lease = await named(chat, 'lease.pdf');
    const refusal = problem(400, 'invalid_args', { detail: expect.stringContaining(mail.id) });
    await chat.user.delete(`/v1/attachments/${lease.id}`).expect(refusal);
    await chat.user.delete(`/v1/attachments/${lease.id}/content`).expect(refusal);
    await chat.user.post(`/v1/attachments/${lease.id}/reprocess`).expect(refusal);
    expect((await chat.request('Read it', [lease])).body.code).toBe('invalid_attachments');

    await chat.user.post(`/v1/attachments/${mail.id}/reprocess`).expect(202);
    await chat.user.settled(mail.id);
    expect(await treeOf(chat)).toEqual(TREE);

    const resources = await resourcesOf(chat);
    const { files } = (await chat.post('preview', { text: 'Hi', attachmentIds: [mail.id] }).expect(200)).body;
    expect(files.map(({ attachmentId }) => attachmentId)).toEqual(resources.map(({ id }) => id));
    const { report } = await chat.render('m1', resources);
    expect(report.map(({ resourceId }) => resourceId)).toEqual(resources.map(({ resourceId }) => resourceId));
    expect(await treeOf(chat)).toEqual(SENT_TREE);
  });
});

it.each([
  ['sees', { pictures: [expect.anything()] }],
  ['blind', { text: expect.stringMatching(/read by OCR\]\n.*Invoice/) }],
])('a scan inside a mail reaches a model that is set as "%s"', async (model, expected) => {
  const chat = await newChat(model);
  const scan = await mixedPdf([{ scan: 'Invoice for forty chairs' }]);
  await chat.send('What is this?', [
    await chat.add('scan.eml', eml({ text: 'Scanned', attachments: { 'scan.pdf': scan } })),
  ]);
  expect(provider.requests.at(-1)).toMatchObject(expected);
});

describe('a zip', () => {
  it('of hundreds of files has each as a member, and few of them in a prompt', async () => {
    const chat = await newChat();
    const archive = await chat.add('source.zip', sourceTree(400));
    expect(await resourcesOf(chat)).toHaveLength(401);
    await chat.send('Summarise this', [archive]);
    expect(provider.requests.at(-1).text).toContain('src/part-399.ts');
    expect(resourceIdsIn(provider.requests.at(-1)).length).toBeLessThan(20);
  });

  it.each(['sees', 'small'])(
    'gives the member that matches the question to the model "%s"',
    async (model) => {
      const chat = await newChat(model);
      const notes = Array.from({ length: 300 }, (_, n) => [
        `notes/${n}.txt`,
        `Note ${n} says little.\n`.repeat(40),
      ]);
      const archive = zip({
        ...Object.fromEntries(notes),
        'z/terms.txt': 'The walrus discount is 17 percent.',
      });
      await chat.send('How large is the walrus discount?', [await chat.add('notes.zip', archive)]);
      expect(provider.requests.at(-1).text).toContain('17 percent');
      await chat.send('Summarise these', [await chat.add('source.zip', sourceTree(50))]);
      expect((await chat.transcript()).map((line) => line.split(':')[0])).toEqual([
        'user',
        'assistant',
        'user',
        'assistant',
      ]);
    },
  );

  it('gives a member that is asked for by its name, and tells the user that others are left out', async () => {
    const chat = await newChat();
    const archive = await chat.add('source.zip', sourceTree(60));
    await chat.send('What does part-41.ts do?', [archive]);
    expect(provider.requests.at(-1).text).toContain('part = 41;');
    expect((await chat.messages())[0].report[0]).toMatchObject({ truncated: true });

    const notes = Array.from({ length: 30 }, (_, n) => [`memo${n}.txt`, `Walrus ${'x'.repeat(n)}.`]);
    await chat.send('Keep these', [await chat.add('notes.zip', zip(Object.fromEntries(notes)))]);
    await chat.send('Translate memo29.txt');
    expect(provider.requests.at(-1).text).toContain(`Walrus ${'x'.repeat(29)}.`);

    const read = (name: string) => chat.tool('resource_read', { resource_id: name });
    expect((await read('src/part-57.ts')).text).toContain('part = 57;');
    expect((await read('part-5.ts')).text).toContain('part = 5;');
    await chat.send('Keep this', [await chat.add('again.zip', sourceTree(6))]);
    const ambiguous = await read('part-5.ts');
    expect([ambiguous.isError, resourceIdsIn(ambiguous).length]).toEqual([true, 2]);
  });

  it('goes without its members when the message leaves no room for them', async () => {
    const chat = await newChat('small');
    await chat.send('word '.repeat(1300), [await chat.add('source.zip', sourceTree(50))]);
    expect((await chat.transcript()).at(-1)).toBe('assistant: OK');
    expect(provider.requests.at(-1).text).toMatch(/Not shown: \d+ of the 50 files/);
  });

  it.each([
    ['MAX_MEMBERS', 'too_large', () => sourceTree(401)],
    ['MAX_UNPACKED_MB', 'too_large', () => zip({ 'a.txt': 'a'.repeat(4 * 2 ** 20 + 1) })],
    [
      'MAX_CONTAINER_DEPTH',
      'too_large',
      () => [1, 2, 3].reduce((inner) => zip({ 'a.zip': inner }), sourceTree(1)),
    ],
    ['USER_STORAGE_MB', 'quota_exceeded', () => zip({ 'a.txt': 'a'.repeat(3 * 2 ** 20) })],
  ])('past %s fails as %s, and leaves no member', async (_limit, error, make) => {
    const chat = await newChat();
    expect(await chat.user.add(chat.id, 'a.zip', make())).toMatchObject({ status: 'failed', error });
    expect(await treeOf(chat)).toEqual(['a.zip']);
  });

  it('names the limit that it has passed, also from inside another container', async () => {
    const chat = await newChat();
    const { errorDetail } = await chat.user.add(chat.id, 'a.zip', zip({ 'inner.zip': sourceTree(401) }));
    expect(errorDetail).toContain('more than 400 files');
  });

  it('counts towards the quota with its unpacked bytes', async () => {
    const chat = await newChat();
    await chat.add('a.zip', zip({ 'a.txt': 'a'.repeat(2.5 * 2 ** 20) }));
    expect((await chat.user.upload(chat.id, 'b.txt', 'b'.repeat(2 ** 20))).body.code).toBe('quota_exceeded');
  });

  it('that is held up lets other files pass, and has each member once after its worker is killed', async () => {
    const chat = await newChat();
    const other = await newChat();
    // The worker stops halfway through recording the members: their files are written, and their attachments not yet.
    await attache.sql(`
      CREATE TABLE gate (); INSERT INTO gate DEFAULT VALUES;
      CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN WHILE EXISTS (SELECT FROM gate) LOOP PERFORM pg_sleep(0.05); END LOOP; RETURN NEW; END $$;
      CREATE TRIGGER wait_at_gate BEFORE INSERT ON attachments
        FOR EACH ROW WHEN (NEW.root_id IS NOT NULL) EXECUTE FUNCTION wait_at_gate();`);
    const { body } = await chat.user.upload(chat.id, 'source.zip', sourceTree(60)).expect(202);
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'`;
    await eventually(async () => (await attache.sql(waiting)).length > 0);
    await other.add('note.txt', 'Not held up');

    await attache.worker.stop();
    await attache.sql('DELETE FROM gate');
    attache.worker = await attache.startWorker();
    expect(await chat.user.settled(body.id)).toMatchObject({ status: 'ready' });
    expect(await treeOf(chat)).toEqual([
      'source.zip',
      ...Array.from({ length: 60 }, (_, n) => `source.zip > part-${n}.ts`),
    ]);
  });
});
