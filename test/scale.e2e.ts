import { Readable } from 'node:stream';
import pg from 'pg';
import { migrate } from '#common';
import { note, picture } from './fixtures/uploads.ts';
import { Chat } from './support/chat.ts';
import { crowd } from './support/crowd.ts';
import { eventually } from './support/eventually.ts';
import { FakeProvider } from './support/fake-provider/index.ts';
import { Installation } from './support/installation.ts';

const ROWS = 100_000;

let attache: Installation;
let provider: FakeProvider;
beforeEach(() => void ([attache, provider] = [new Installation(), new FakeProvider()]));
afterEach(() => Promise.all([attache.stop(), provider.close()]));

/** A connection reports what it has read when it ends, at the latest. */
const allHaveLeft = (application: string) =>
  eventually(async () => {
    const statement =
      'SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1';
    expect(await attache.sql(statement, [application])).toEqual([]);
  });

async function useEveryRoute(userId: string) {
  const user = await attache.signIn({ userId });
  const chat = await Chat.of(user);
  await user.listen(chat.id);
  const [text, sheet, photo] = [
    await chat.add('long.txt', note(5000)),
    await chat.add('stock.csv', 'part,count\nwasher,12\n'),
    await chat.add('photo.png', await picture()),
  ];
  await user.wholeText(text.id);
  await user.patiently(() => user.post(`/v1/attachments/${sheet.id}/query`, { sql: 'SELECT * FROM data' }));
  await (await user.download(photo.id, 'variant=thumbnail')).arrayBuffer();
  await user.post(`/v1/attachments/${photo.id}/reprocess`).expect(202);
  await user.delete(`/v1/attachments/${photo.id}`).expect(204);
  await chat.send('Read this.', [text]);
  await chat.render('first', [sheet]);
  await chat.tool('resource_search', { resource_id: text.resourceId, query: 'line' });
  for (const list of [
    '/v1/conversations?limit=50',
    '/v1/attachments',
    '/v1/files?limit=50',
    `${chat.path}/attachments`,
    `${chat.path}/resources`,
  ]) {
    await user.read(list);
  }
  const { body: fork } = await chat.post('fork', {}).expect(201);
  await user.delete(`${chat.path}/messages?from=${(await chat.messages())[0].id}`).expect(204);
  for (const id of [chat.id, fork.id]) await user.delete(`/v1/conversations/${id}`).expect(204);
  await attache.admin.get('/metrics').expect(200);
}

// PostgreSQL plans a prepared statement for its values at first, and later may keep one plan for all.
it.each(['custom', 'generic'])(
  `with %s plans, nothing scans a table or an index of ${ROWS} rows`,
  async (plans) => {
    await provider.listen();
    const MODELS = JSON.stringify({ fake: { ...provider.modelSettings(), vision: true } });
    const PGOPTIONS = `-c plan_cache_mode=force_${plans}_plan`;
    await attache.prepare({ MODELS, HISTORY_CHARS: 1000, RETENTION_DAYS: 30, PGOPTIONS });
    const connectionString = String(attache.env.DATABASE_URL);
    await migrate(connectionString);
    const filler = new pg.Client({ connectionString, application_name: 'filler' });
    await filler.connect();
    await filler.query(crowd(ROWS)).finally(() => filler.end());
    await allHaveLeft('filler');
    // Storage without a single one of the crowd's files would be refused as the wrong one.
    const [{ id }] = await attache.sql('SELECT id FROM installation');
    await attache.storage.prepare();
    await attache.storage.put(`${id}/crowd`, () => Readable.from(['Hello']), 5);
    await attache.sql('SELECT pg_stat_reset()');

    [attache.api, attache.worker] = await Promise.all([attache.startApi(), attache.startWorker()]);
    await Promise.all(['regular', 'newcomer'].map(useEveryRoute));
    await attache.host.delete('/v1/users/newcomer').expect(204);
    await eventually(async () => {
      expect(await attache.storedKeys()).toEqual([`${id}/crowd`]);
      expect(await attache.sql('SELECT FROM users WHERE external_id IS NULL')).toEqual([]);
    });
    await Promise.all([attache.api.stop(), attache.worker.stop()]);
    await allHaveLeft('attache');

    const reads = await attache.sql(
      `SELECT relname AS name, seq_tup_read::int AS rows FROM pg_stat_user_tables
     UNION ALL SELECT indexrelname, idx_tup_read::int FROM pg_stat_user_indexes`,
    );
    expect(reads.find(({ name }) => name === 'attachments_pkey').rows).toBeGreaterThan(0);
    expect(reads.filter(({ rows }) => rows > ROWS / 10)).toEqual([]);
  },
  300_000,
);
