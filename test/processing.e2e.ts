import { setTimeout as sleep } from 'node:timers/promises';
import { handbook, pictureOfWords } from './fixtures/handbook.ts';
import { scannedPdf, textPdf } from './fixtures/pdf.ts';
import { hollowWorkbook, MIB, note, picture, TWO_MODELS } from './fixtures/uploads.ts';
import type { User } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { useInstallation, type Role } from './support/installation.ts';
import { isReadingAFile, signalAll, whileStopped } from './support/parsers.ts';

// Each group of tests runs the worker that it needs.
const attache = useInstallation({ MODELS: TWO_MODELS }, { worker: false });

let worker: Role;
let user: User;
let chat: string;
beforeEach(async () => {
  user = await attache.signIn();
  chat = await user.newChat();
});

function useWorker(settings: Record<string, number>) {
  beforeAll(async () => (worker = await attache.startWorker(settings)));
  afterAll(() => worker.stop());
}

const upload = async (name = 'a.txt', content: string | Uint8Array = note()) =>
  (await user.upload(chat, name, content).expect(202)).body.id;

async function expectAnotherUserIsServed() {
  const other = await attache.signIn();
  expect(await other.add(await other.newChat(), 'a.txt', note())).toMatchObject({ status: 'ready' });
}

const expectRestarts = (reason: string, count: number) =>
  eventually(async () =>
    expect(await attache.metric('attache_parser_restarts_total', { reason })).toBe(count),
  );

describe('with one parser', () => {
  useWorker({ WORKER_CONCURRENCY: 1 });
  beforeEach(expectAnotherUserIsServed);

  async function crashParser() {
    const pid = await eventually(() => worker.parsers.find(isReadingAFile) ?? false);
    signalAll([pid], 'SIGKILL');
    await eventually(() => !worker.parsers.includes(pid));
  }

  it('a file that has taken over a second tells its progress', async () => {
    const socket = await user.listen(chat);
    const pdf = await textPdf(['One', 'Two', 'Three']);
    const id = await whileStopped(worker.parsers, async () => {
      const id = await upload('a.pdf', pdf);
      await attache.taken(id);
      await sleep(2000);
      return id;
    });
    await socket.heard('attachment.progress', { attachmentId: id, done: 1, total: 3 });
  });

  it('a file whose parser crashes once is tried again', async () => {
    const id = await upload('a.xlsx', hollowWorkbook(40));
    await crashParser();
    expect(await user.settled(id)).toMatchObject({ status: 'ready' });
    await expectRestarts('crashed', 1);
  });

  it('a file that crashes each parser fails, and the next file is fine', async () => {
    const id = await upload('a.xlsx', hollowWorkbook(900));
    for (let crashes = 0; crashes < 3; crashes++) await crashParser();
    expect(await user.settled(id)).toMatchObject({ status: 'failed', error: 'crashed' });
    await expectAnotherUserIsServed();
  });

  it("one user's slow files do not hold up another's file, nor get the spare slot themselves", async () => {
    const ids = await whileStopped(worker.parsers, async () => {
      const ids = [await upload(), await upload(), await upload()];
      await attache.taken(ids[0]);
      await expectAnotherUserIsServed();
      await expectAnotherUserIsServed();
      expect((await user.unsent(chat)).map(({ status }) => status)).toEqual([
        'pending',
        'pending',
        'pending',
      ]);
      return ids;
    });
    for (const id of ids) expect(await user.settled(id)).toMatchObject({ status: 'ready' });
  });

  it('OCR does not hold up a file that needs none', async () => {
    await attache.host.put(`/v1/users/${user.session.userId}`, { model: 'blind' }).expect(200);
    const scan = await scannedPdf(['The parcel left the depot on Monday morning.']);
    const before = worker.parsers;
    const id = await upload('scan.pdf', scan);
    const ocrParser = await eventually(() => worker.parsers.find((pid) => !before.includes(pid)) ?? false);
    await whileStopped([ocrParser], async () => {
      expect(await user.add(chat, 'a.txt', note())).toMatchObject({ status: 'ready' });
      expect(await user.read(`/v1/attachments/${id}`)).toMatchObject({ status: 'pending' });
    });
    await user.delete(`/v1/attachments/${id}`).expect(204);
  });
});

describe('with a worker that has not yet started a spare parser', () => {
  useWorker({ WORKER_CONCURRENCY: 1 });
  beforeEach(expectAnotherUserIsServed);

  it("the spare slot gets past the slow user's waiting files, to all of another's", async () => {
    const other = await attache.signIn();
    const ids = await whileStopped(worker.parsers, async () => {
      const ids = [await upload(), await upload()];
      await attache.taken(ids[0]);
      // Admitted together, so the last has a worse priority than the slow user's second file.
      const data = (await picture()).toString('base64');
      const items = Array(3).fill({ type: 'image', mimeType: 'image/png', data });
      const added = await other
        .post(`/v1/conversations/${await other.newChat()}/resources`, { items })
        .expect(201);
      for (const { id } of added.body.items)
        expect(await other.settled(id)).toMatchObject({ status: 'ready' });
      expect((await user.unsent(chat)).map(({ status }) => status)).toEqual(['pending', 'pending']);
      return ids;
    });
    for (const id of ids) expect(await user.settled(id)).toMatchObject({ status: 'ready' });
  });
});

describe('a file past a limit fails as too_large, and other files go on:', () => {
  useWorker({ MAX_MEGAPIXELS: 1, MAX_UNZIPPED_MB: 4, MAX_TEXT_CHARS: 500_000 });
  afterEach(expectAnotherUserIsServed);
  const tooLarge = { status: 'failed', error: 'too_large' };

  it('MAX_MEGAPIXELS', async () => {
    expect(await user.add(chat, 'a.png', await picture(1000, 1000))).toMatchObject({ status: 'ready' });
    expect(await user.add(chat, 'a.png', await picture(1001, 1000))).toMatchObject(tooLarge);
  });

  it('MAX_UNZIPPED_MB', async () => {
    expect(await user.add(chat, 'a.xlsx', hollowWorkbook(3))).toMatchObject({ status: 'ready' });
    expect(await user.add(chat, 'a.xlsx', hollowWorkbook(5))).toMatchObject(tooLarge);
  });

  it('but past MAX_TEXT_CHARS, what is kept is served, and the text and a warning say where it ends', async () => {
    const content = note(MIB);
    const { id } = await user.add(chat, 'a.txt', content);
    const [kept, ending] = (await user.wholeText(id)).split('\n[');
    expect(content.startsWith(kept)).toBe(true);
    expect(kept.length).toBeGreaterThan(495_000);
    expect(kept.length).toBeLessThanOrEqual(500_000);
    expect(ending).toContain('only up to 500,000 characters');
    expect(await user.read(`/v1/attachments/${id}`)).toMatchObject({
      status: 'ready',
      warnings: [{ code: 'not_read' }],
    });
  });
});

describe('with two parsers', () => {
  useWorker({ WORKER_CONCURRENCY: 2 });
  const lastPage = (id: string) => user.patiently(() => user.get(`/v1/attachments/${id}/text?page=100`));
  const expectWholeFileJobs = (count: number) =>
    eventually(async () =>
      expect(await attache.metric('attache_queue_depth', { queue: 'whole-file', state: 'active' })).toBe(
        count,
      ),
    );

  async function addLongPdf() {
    const pages = Array.from({ length: 100 }, (_, index) => `Sheet ${index + 1} of the ledger.\n`.repeat(40));
    const { id } = await user.add(chat, 'a.pdf', await textPdf(pages));
    expect((await lastPage(id)).body.text).toContain('Sheet 100 of');
    await expectWholeFileJobs(0);
    return id;
  }

  it('one of them reads all of a long PDF, so no process has to start', async () => {
    await addLongPdf();
    expect(worker.parsers).toHaveLength(2);
  });

  it('uploads do not wait for the one that is reading a long PDF', async () => {
    const id = await addLongPdf();
    await attache.sql(
      'UPDATE extractions SET all_pixel_pages = NULL WHERE id = (SELECT extraction_id FROM files f JOIN attachments a ON a.file_id = f.id WHERE a.id = $1)',
      [id],
    );
    const { reading } = await whileStopped(worker.parsers, async () => {
      const reading = lastPage(id);
      await expectWholeFileJobs(1);
      // One upload gets the other stopped parser, and one gets a new process.
      const ids = [await upload(), await upload()];
      await eventually(async () =>
        (await user.unsent(chat)).some((row) => ids.includes(row.id) && row.status === 'ready'),
      );
      return { reading };
    });
    expect((await reading).body.text).toContain('Sheet 100 of');
  });
});

describe('with default limits', () => {
  useWorker({});

  it('a PDF of 14,000 short pages is read to its end', async () => {
    const pages = Array.from({ length: 14_000 }, (_, index) => `Sheet ${index + 1}`);
    const { id } = await user.add(chat, 'a.pdf', await textPdf(pages));
    const { body } = await user.patiently(() => user.get(`/v1/attachments/${id}/text?page=14000`));
    expect(body.text).toContain('Sheet 14000');
  }, 180_000);
});

describe('with little memory', () => {
  useWorker({ PARSER_MEMORY_MB: 300 });

  it('a file that needs more fails as too_large, and the next file is fine', async () => {
    // An interlaced picture can only be decoded whole.
    const png = await picture(11_000, 11_000, { progressive: true, compressionLevel: 1 });
    expect(await user.add(chat, 'a.png', png)).toMatchObject({ status: 'failed', error: 'too_large' });
    await expectRestarts('too_large', 1);
    await expectAnotherUserIsServed();
  });
});

describe('with a short deadline', () => {
  useWorker({ WORKER_CONCURRENCY: 1, PROCESSING_DEADLINE_S: 4 });

  it('a parser that hangs is ended, its file fails as timeout, and the next file is fine', async () => {
    await expectAnotherUserIsServed();
    const hung = worker.parsers;
    await whileStopped(hung, async () => {
      const [first, next] = [await upload(), await upload()];
      expect(await user.settled(first)).toMatchObject({ status: 'failed', error: 'timeout' });
      expect(await user.settled(next)).toMatchObject({ status: 'ready' });
      expect(worker.parsers).not.toContain(hung[0]);
    });
    await expectRestarts('timeout', 1);
  });
});

describe('OCR that runs out of time', () => {
  const words = 'The parcel left the depot on Monday.';
  afterEach(() => worker.stop());

  it.each([
    ['a scanned page', () => scannedPdf([words]), { pages: [1] }],
    ['a picture', async () => handbook(1, {}, { 1: await pictureOfWords(words) }), { pictures: [1] }],
  ])('is no verdict on %s, which is tried again', async (_, make, unread) => {
    worker = await attache.startWorker();
    const { id } = await user.add(chat, 'a.pdf', await make());
    const path = `/v1/conversations/${chat}`;
    await user
      .post(`${path}/render`, { format: 'anthropic', messages: [{ key: 'm', attachmentIds: [id] }] })
      .expect(200);
    await user.patiently(() => user.get(`/v1/attachments/${id}/outline`));
    const search = () => user.read(`${path}/search?q=parcel`);

    await worker.stop();
    worker = await attache.startWorker({ PROCESSING_DEADLINE_S: 0.01 });
    expect(await search()).toMatchObject({ hits: [], unsearched: [unread] });
    await worker.stop();
    await attache.emptyRedis();
    worker = await attache.startWorker();
    await eventually(async () =>
      expect(await search()).toMatchObject({ hits: [{ page: 1 }], unsearched: [] }),
    );
  });
});

describe('a stale pending row', () => {
  const timedOut = { status: 'failed', error: 'timeout' };
  const backdate = (id: string, column: string) =>
    attache.updateFile(id, `${column} = now() - interval '1 hour'`);

  it('fails when its user next reads or adds rows, if no worker lives', async () => {
    const api = await attache.startApi({ PROCESSING_DEADLINE_S: 0.1, STALE_MARGIN_S: 0.1 });
    user = (await attache.signIn({ overrides: { maxAttachmentsPerMessage: 1 } })).at(api.url);
    chat = await user.newChat();
    expect(await user.settled(await upload())).toMatchObject(timedOut);
    await upload();
    await eventually(upload);
    await eventually(async () =>
      expect(await user.unsent(chat)).toMatchObject([timedOut, timedOut, timedOut]),
    );
    await api.stop();
  });

  it('fails once a worker has had it too long, and stays so; one that only waits does not', async () => {
    worker = await attache.startWorker({ WORKER_CONCURRENCY: 1 });
    const api = await attache.startApi({ PROCESSING_DEADLINE_S: 10, STALE_MARGIN_S: 10 });
    // The rule leaves out time before the database started, which must be longer ago than the deadline.
    await eventually(
      async () =>
        (await attache.sql(`SELECT WHERE pg_postmaster_start_time() < now() - interval '20 s'`)).length > 0,
    );
    user = user.at(api.url);
    const [taken, waiting] = await whileStopped(worker.parsers, async () => {
      const ids = [await upload(), await upload()];
      await attache.taken(ids[0]);
      await backdate(ids[0], 'taken_at');
      await backdate(ids[1], 'queued_at');
      expect(await user.unsent(chat)).toMatchObject([timedOut, { status: 'pending' }]);
      return ids;
    });
    expect(await user.settled(waiting)).toMatchObject({ status: 'ready' });
    expect(await user.settled(taken)).toMatchObject({ ...timedOut, version: 2 });
    await Promise.all([api.stop(), worker.stop()]);
  });
});

it("a user's backlog of files, or of whole reads, goes behind another user's first", async () => {
  const other = await attache.signIn();
  const otherChat = await other.newChat();
  const socket = await user.listen(chat);
  socket.send('subscribe', { token: other.session.token, conversationId: otherChat });
  const expectWaiting = (queue: string, count: number) =>
    eventually(
      async () => (await attache.metric('attache_queue_depth', { queue, state: 'waiting' })) >= count,
    );
  const ids = [];
  for (let count = 0; count < 6; count++) ids.push(await upload('a.txt', note(70_000)));
  const { body: theirs } = await other.upload(otherChat, 'a.txt', note(70_000)).expect(202);
  await expectWaiting('extract', 7);
  expect(await attache.metric('attache_queue_age_seconds', { queue: 'extract' })).toBeGreaterThan(0);
  worker = await attache.startWorker({ WORKER_CONCURRENCY: 1 });
  await eventually(() => socket.all('attachment.processed').length === 7);
  const order = await attache.sql(
    'SELECT a.id FROM attachments a JOIN files f ON f.id = file_id WHERE a.id = ANY ($1) ORDER BY taken_at',
    [[...ids, theirs.id]],
  );
  expect(order.findIndex(({ id }) => id === theirs.id)).toBeLessThan(2);
  await worker.stop();

  // Whole reads start by themselves, so these are put back to before that.
  await attache.emptyRedis();
  await attache.sql(
    'DELETE FROM text_indexes; DELETE FROM text_chunks; UPDATE extractions SET all_pixel_pages = NULL',
  );
  const reads = ids.map((id) => user.wholeText(id));
  await expectWaiting('whole-file', 6);
  reads.push(other.wholeText(theirs.id));
  await expectWaiting('whole-file', 7);
  const { queues } = await attache.admin.read(
    '/admin/queues/api/queues?activeQueue=whole-file&status=prioritized',
  );
  const [{ id }] = await attache.sql(
    'SELECT extraction_id AS id FROM attachments a JOIN files f ON f.id = file_id WHERE a.id = $1',
    [theirs.id],
  );
  const line = queues.flatMap(({ jobs }) => jobs);
  const { priority } = line.find(({ data }) => data.extractionId === id).opts;
  expect(line.filter(({ opts }) => opts.priority > priority).length).toBeGreaterThanOrEqual(5);
  worker = await attache.startWorker();
  await Promise.all(reads);
  await worker.stop();
});

describe('the reconciler', () => {
  it('adds the jobs that Redis has lost', async () => {
    const id = await upload();
    await eventually(async () => (await attache.metric('attache_queue_depth', { state: 'waiting' })) > 0);
    await attache.emptyRedis();
    worker = await attache.startWorker();
    expect(await user.settled(id)).toMatchObject({ status: 'ready' });
  });

  it('runs a finished job again when its row is pending, as after a restore', async () => {
    const { id } = await user.add(chat, 'a.txt', note());
    await attache.updateFile(id, `status = 'pending', extraction_id = NULL, taken_at = NULL`);
    expect(await user.settled(id)).toMatchObject({ status: 'ready', version: 3 });
  });
});
