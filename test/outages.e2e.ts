import { startTimeOf } from '../dist/apps/cli/src/launcher/start-time.js';
import { note } from './fixtures/uploads.ts';
import { Client, problem, type User } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { useInstallation } from './support/installation.ts';
import { OpenUpload } from './support/open-upload.ts';
import { signalAll, whileStopped } from './support/parsers.ts';
import { useRelay } from './support/relay.ts';

const postgres = useRelay('DATABASE_URL');
const redis = useRelay('REDIS_URL');
const storage = useRelay('S3_ENDPOINT');
const attache = useInstallation(() => ({
  DATABASE_URL: postgres.url,
  REDIS_URL: redis.url,
  S3_ENDPOINT: storage.url,
  WORKER_CONCURRENCY: 1,
}));

const health = (probe: string) => new Client(attache.url).get(`/health/${probe}`);
const upload = async (text = note()) => (await user.upload(chat, 'a.txt', text).expect(202)).body.id;
const expectReady = async (id: string) => expect(await user.settled(id)).toMatchObject({ status: 'ready' });
const interruptions = () => attache.worker.output.split('job interrupted').length - 1;

let user: User;
let chat: string;
beforeEach(async () => {
  await eventually(() => health('ready').expect(200));
  user = await eventually(() => attache.signIn());
  chat = await user.newChat();
  await expectReady(await upload());
});

afterEach(() => expect(attache.logs).not.toMatch(/.*"level":"(error|fatal)".*/));

describe('when a server is away', () => {
  it.each([
    ['PostgreSQL', postgres],
    ['Redis', redis],
    ['storage', storage],
  ])('the API is live but not ready, and names %s', async (name, relay) => {
    relay.cut();
    await health('live').expect(200);
    await health('ready').expect(problem(503, 'unavailable', { detail: `No answer from ${name}.` }));
    await attache.admin.get('/metrics').expect(200);
  });

  it('PostgreSQL: requests get 503, and a file in hand is settled afterwards', async () => {
    const socket = await user.listen(chat);
    const before = interruptions();
    const id = await whileStopped(attache.worker.parsers, async () => {
      const id = await upload();
      await attache.taken(id);
      postgres.cut();
      return id;
    });
    await user.get('/v1/me').expect(problem(503, 'unavailable'));
    await user.upload(chat, 'a.txt', note()).expect(problem(503, 'unavailable'));
    await eventually(() => interruptions() > before + 3);
    postgres.restore();
    await socket.heard('attachment.processed', { attachmentId: id, status: 'ready' });
  });

  it("storage: a worker that shares the API's spool reads a new file from there", async () => {
    const id = await whileStopped([attache.worker.process.pid], () => upload().finally(() => storage.cut()));
    await expectReady(id);
  });

  it('storage: an accepted file that has left the spool waits for it, past any count of attempts', async () => {
    const before = interruptions();
    const spoolEmpties = () => eventually(async () => expect(await attache.spooledFiles()).toEqual([]));
    await spoolEmpties();
    const id = await whileStopped([attache.worker.process.pid], async () => {
      const id = await upload();
      await spoolEmpties();
      storage.cut();
      return id;
    });
    await eventually(() => interruptions() > before + 3);
    expect((await user.download(id)).status).toBe(503);
    storage.restore();
    await expectReady(id);
  });

  it('storage: the bytes of a file discarded meanwhile go when it is back', async () => {
    const [{ id }] = await user.unsent(chat);
    const [key] = await attache.keysOf(id);
    storage.cut();
    await user.delete(`/v1/attachments/${id}`).expect(204);
    storage.restore();
    await eventually(async () => expect(await attache.storedKeys()).not.toContain(key));
  });

  it.each(['cut', 'freeze'] as const)(
    'Redis (%s): uploads go on, and are processed afterwards',
    async (fault) => {
      redis[fault]();
      const id = await upload();
      await attache.admin.get('/admin/queues/api/queues').expect(problem(503, 'unavailable'));
      expect(await user.read(`/v1/attachments/${id}?wait=0.2`)).toMatchObject({ status: 'pending' });
      redis.restore();
      await expectReady(id);
    },
  );

  it('one that has gone silent hangs no request', async () => {
    const [{ id }] = await user.unsent(chat);
    const { url } = await user.read(`/v1/attachments/${id}/url`);
    storage.freeze();
    const [download] = await Promise.all([
      fetch(url),
      user.upload(chat, 'a.txt', note()).expect(problem(503, 'storage_unavailable')),
    ]);
    expect(download.status).toBe(503);
    postgres.freeze();
    await user.get('/v1/me').expect(problem(503, 'unavailable'));
  });

  it('an API and a worker that start without Redis and storage work once those are there', async () => {
    await Promise.all([attache.api.stop(), attache.worker.stop()]);
    redis.cut();
    storage.cut();
    [attache.api, attache.worker] = await Promise.all([attache.startApi(), attache.startWorker()]);
    user = user.at(attache.url);
    const socket = await user.listen(chat);
    redis.restore();
    storage.restore();
    await eventually(() => socket.all('subscribed').length > 1);
    await socket.heard('attachment.processed', { attachmentId: await upload(), status: 'ready' });
  });
});

it("a killed worker's file is taken over, and its parsers end", async () => {
  const { parsers } = attache.worker;
  const id = await whileStopped(parsers, async () => {
    const id = await upload();
    await attache.taken(id);
    await attache.worker.stop('SIGKILL');
    return id;
  });
  attache.worker = await attache.startWorker();
  await expectReady(id);
  await eventually(() => !parsers.some(startTimeOf));
});

describe('on SIGTERM', () => {
  it('a worker finishes the file in hand, takes no other, and exits', async () => {
    const { worker } = attache;
    const [inHand, waiting] = await whileStopped(worker.parsers, async () => {
      const ids = [await upload(), await upload()];
      await attache.taken(ids[0]);
      // As a terminal or a service manager sends it: to every process.
      signalAll([worker.process.pid, ...worker.parsers], 'SIGTERM');
      await eventually(() => worker.output.includes('draining'));
      return ids;
    });
    expect(await worker.exited).toEqual([0, null]);
    expect((await user.unsent(chat)).slice(1)).toMatchObject([
      { id: inHand, status: 'ready' },
      { id: waiting, status: 'pending' },
    ]);
    attache.worker = await attache.startWorker();
    await expectReady(waiting);
  });

  it('an API finishes an upload, tells sockets to go elsewhere, and exits', async () => {
    const { api } = attache;
    const socket = await user.listen(chat);
    const before = await attache.spooledFiles();
    const open = new OpenUpload(user, chat);
    await eventually(async () => (await attache.spooledFiles()).some((name) => !before.includes(name)));
    api.process.kill('SIGTERM');
    expect(await socket.closed).toBe(1001);
    expect(await open.finish()).toMatchObject({ httpStatus: 202 });
    expect(await api.exited).toEqual([0, null]);
  });
});
