import { Redis } from 'ioredis';
import { note, picture, TORN_PDF } from './fixtures/uploads.ts';
import { Chat, useModels } from './support/chat.ts';
import { Client, problem, type User } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { Installation, type Role } from './support/installation.ts';
import { whileStopped } from './support/parsers.ts';
import { redisContents } from './support/redis-contents.ts';

const RATE_LIMIT = 150;

const { attache, provider } = useModels(
  { sees: { vision: true }, blind: { vision: false } },
  { LOG_LEVEL: 'debug', RATE_LIMIT_PER_MINUTE: RATE_LIMIT, HISTORY_CHARS: 1000, WORKER_CONCURRENCY: 1 },
);

let secondApi: Role;
let secondWorker: Role;
beforeAll(
  async () => ([secondApi, secondWorker] = await Promise.all([attache.startApi(), attache.startWorker()])),
);

let here: Chat;
let there: Chat;
let user: User;
beforeEach(async () => {
  user = await attache.signIn();
  here = await Chat.of(user);
  there = new Chat(user.at(secondApi.url), here.id);
});

const alternately = <Result>(count: number, call: (chat: Chat) => Result) =>
  Promise.all(Array.from({ length: count }, (_, index) => call(index % 2 ? here : there)));
const countOf = (status: number, responses: { status: number }[]) =>
  responses.filter((each) => each.status === status).length;

describe('two APIs and two workers', () => {
  it('share events, addresses and work', async () => {
    const socket = await there.user.listen(here.id);
    const rows = await whileStopped([...attache.worker.parsers, ...secondWorker.parsers], async () => {
      const rows = await alternately(
        2,
        async (chat) => (await chat.user.upload(chat.id, 'a.txt', note()).expect(202)).body,
      );
      // Each worker has room for one.
      for (const { id } of rows) await attache.taken(id);
      return rows;
    });
    for (const { id } of rows) await socket.heard('attachment.processed', { attachmentId: id, version: 2 });
    const { url } = await user.read(`/v1/attachments/${rows[0].id}/url`);
    expect((await fetch(url.replace(attache.url, secondApi.url))).status).toBe(200);
  });

  it('share the caps', async () => {
    expect(countOf(202, await alternately(24, (chat) => chat.user.upload(chat.id, 'a.txt', note())))).toBe(
      20,
    );
  });

  it("share a user's rate limit, which is theirs alone", async () => {
    // A count that Redis is slow to answer lets its request pass, so ask until one is refused.
    await alternately(RATE_LIMIT - 1, (chat) => chat.user.get('/v1/me').expect(200));
    const otherSession = await attache.signIn({ userId: user.session.userId });
    for (const limited of [there.user, otherSession]) {
      const { headers } = await eventually(
        () => limited.get('/v1/attachments/unknown').expect(problem(429, 'rate_limited')),
        2,
      );
      expect(Number(headers['retry-after'])).toBeGreaterThan(0);
    }
    await (await attache.signIn()).get('/v1/me').expect(200);
  });

  it('run one turn at a time, and end it and the sockets when either revokes its session', async () => {
    const socket = await there.user.listen(here.id);
    const hold = provider.hold();
    provider.script({ text: 'Half an answer', hold });
    const turn = there.request('First').catch(() => undefined);
    await hold.reached;
    await here.request('Second').expect(problem(409, 'conversation_busy'));
    await attache.host.delete(`/v1/sessions/${user.session.id}`).expect(204);
    expect(await socket.closed).toBe(4401);
    await turn;
    await eventually(() => provider.requests[0].aborted);
  });
});

describe('the dashboard', () => {
  it('shows why a job failed, and its retry processes the file again', async () => {
    const row = await here.add('photo.png', await picture());
    const useModel = (model: string) =>
      attache.host.put(`/v1/users/${user.session.userId}`, { model }).expect(200);
    await useModel('blind');
    await user.post(`/v1/attachments/${row.id}/reprocess`).expect(202);
    const job = await eventually(async () => {
      const { queues } = await attache.admin.read('/admin/queues/api/queues?activeQueue=slow&status=failed');
      return queues.flatMap(({ jobs }) => jobs).find(({ data }) => data.attachmentId === row.id) ?? false;
    });
    expect(job.failedReason).toBe('no_vision_model');

    await useModel('sees');
    await attache.admin.put(`/admin/queues/api/queues/slow/${job.id}/retry`).expect(204);
    const socket = await user.listen(here.id);
    await eventually(() => expect(JSON.stringify(socket.messages)).toContain('"status":"ready"'));
  });

  it('shows a file that timed out with no worker running as failed, and so a retry that fails again', async () => {
    const outage = new Installation();
    await outage.start({ PROCESSING_DEADLINE_S: 0.1, STALE_MARGIN_S: 0.1 }, { worker: false });
    await using stack = new AsyncDisposableStack();
    stack.defer(() => outage.stop());
    const owner = await outage.signIn();
    const { body } = await owner.upload(await owner.newChat(), 'torn.pdf', TORN_PDF).expect(202);
    await eventually(
      async () => (await outage.sql(`SELECT FROM files WHERE error = 'timeout'`)).length === 1,
    );
    await outage.api.stop();
    const longer = { PROCESSING_DEADLINE_S: 60 };
    [outage.api] = await Promise.all([outage.startApi(longer), outage.startWorker(longer)]);
    const failedAs = (failedReason: string) =>
      eventually(async () => {
        const { queues } = await outage.admin.read(
          '/admin/queues/api/queues?activeQueue=extract&status=failed',
        );
        const jobs = queues.flatMap((queue) => queue.jobs);
        expect(jobs).toMatchObject([{ failedReason, data: { attachmentId: body.id } }]);
        return jobs[0];
      });
    const { id } = await failedAs('timeout');
    await outage.admin.put(`/admin/queues/api/queues/extract/${id}/retry`).expect(204);
    expect(await failedAs('unreadable')).toMatchObject({ id });
  });

  it('is a page that asks a browser for the password', async () => {
    await new Client(attache.url)
      .get('/admin/queues')
      .expect(401)
      .expect('WWW-Authenticate', /^Basic/);
    await attache.admin.get('/admin/queues').expect(200).expect('Content-Type', /html/);
  });

  it('may load nothing from another origin', async () => {
    const { headers } = await attache.admin.get('/admin/queues').expect(200);
    expect(headers['content-security-policy']).toMatch(/^default-src 'self' 'unsafe-inline' data:;/);
  });
});

it('either API gives the metrics of all processes', async () => {
  await there.add('a.csv', 'part,count\nwasher,12\n');
  await user.add(here.id, 'torn.pdf', TORN_PDF);
  await there.user.upload(here.id, 'a.txt', '').expect(422);
  await eventually(async () => {
    for (const stage of ['admit', 'queue', 'fetch', 'extract']) {
      expect(await attache.metric('attache_stage_seconds_count', { stage, format: 'csv' })).toBe(1);
    }
    expect(await attache.metric('attache_outcomes_total', { code: 'unreadable' })).toBe(1);
    expect(await attache.metric('attache_refusals_total', { code: 'empty_file' })).toBe(1);
    expect(await attache.metric('attache_queue_depth', { queue: 'extract', state: 'failed' })).toBe(1);
  });
});

it.each(['/health/live', '/health/ready', '/docs', '/openapi.json'])('%s is open', async (path) => {
  await new Client(attache.url).get(path).expect(200);
});

it('no log line, job, metric or dashboard page holds a name, content, a token or an address', async () => {
  const marker = 'zanzibar';
  const text = await here.add(`${marker}.txt`, `${marker}\n`.repeat(500));
  const sheet = await here.add(`${marker}.csv`, `${marker},count\n${marker},12\n`);
  await user.add(here.id, `${marker}.pdf`, `${TORN_PDF} ${marker}`);
  await user.upload(here.id, `${marker}.txt`, '').expect(422);
  await user.patiently(() => user.get(`/v1/attachments/${text.id}/search?q=${marker}`));
  await user.patiently(() =>
    user.post(`/v1/attachments/${sheet.id}/query`, { sql: `SELECT ${marker}s FROM data` }),
  );
  await user.patch(here.path).type('json').send(`{"title": ${marker}}`).expect(400);
  provider.script({ status: 400, message: `Cannot read ${marker}` });
  await here.send(`About ${marker}`, [text]);
  const { url } = await user.read(`/v1/attachments/${text.id}/url`);
  for (const address of [url, `${url}%E0`, `${attache.url}/${marker}`])
    await (await fetch(address)).arrayBuffer();
  (await user.listen(here.id)).raw.send(`{${marker} ${user.session.token}`);
  // A fault of our own, whose database error quotes the row.
  await attache.sql(`ALTER TABLE attachments ADD CONSTRAINT broken CHECK (false) NOT VALID`);
  await user.upload(here.id, `${marker}.txt`, marker).expect(problem(500, 'internal_error'));
  await attache.sql('ALTER TABLE attachments DROP CONSTRAINT broken');
  await eventually(() => expect(attache.logs).toContain('"status":500'));

  const [{ id }] = await attache.sql('SELECT id FROM installation');
  const redis = new Redis(process.env.REDIS_URL);
  const places = {
    logs: attache.logs,
    redis: await redisContents(redis, `attache:${id}:*`).finally(() => redis.disconnect()),
    metrics: (await attache.admin.get('/metrics').expect(200)).text,
    dashboard: (
      await attache.admin.get('/admin/queues/api/queues?activeQueue=extract&status=latest').expect(200)
    ).text,
  };
  expect(places.redis).toContain(text.id);
  expect(places.dashboard).toContain(text.id);
  const { SERVICE_KEY, ADMIN_PASSWORD, SIGNING_SECRET, S3_SECRET_KEY } = attache.env;
  const secrets = [
    marker,
    user.session.token,
    url.split('.').at(-1),
    SERVICE_KEY,
    ADMIN_PASSWORD,
    SIGNING_SECRET,
    S3_SECRET_KEY,
  ];
  const leaks = Object.keys(places).filter((place) =>
    secrets.some((secret) => places[place].includes(secret)),
  );
  expect(leaks).toEqual([]);
  for (const line of attache.logs.split('\n').slice(0, -1)) expect(JSON.parse(line)).toHaveProperty('level');
});
