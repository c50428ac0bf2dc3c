import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { textPdf } from './fixtures/pdf.ts';
import { MIB, note } from './fixtures/uploads.ts';
import { Chat } from './support/chat.ts';
import { Client, problem } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { Installation, useInstallation } from './support/installation.ts';
import { useS3Proxy } from './support/s3-proxy.ts';

const storage = useS3Proxy();
const attache = useInstallation(() => ({ S3_ENDPOINT: storage.url }));

let chat: Chat;
beforeEach(async () => void (chat = await Chat.of(await attache.signIn())));

async function alter(id: string, content: string) {
  const [key] = await attache.keysOf(id);
  const forged = Buffer.from(content.replace('line', 'LINE'));
  await attache.storage.put(key, () => Readable.from([forged]), forged.length);
}

describe.each([60, 3 * MIB])('an altered file of %i bytes', (size) => {
  it('is refused as a download, whole or in part', async () => {
    const content = note(size);
    const { id } = await chat.add('a.txt', content);
    await alter(id, content);
    expect((await chat.user.download(id)).status).toBe(410);
    expect((await chat.user.download(id, '', { headers: { range: 'bytes=0-9' } })).status).toBe(410);
  });

  it('is mended by the next upload of the right one, even if nobody has noticed', async () => {
    const content = note(size);
    const { id } = await chat.add('a.txt', content);
    await alter(id, content);
    await chat.add('a.txt', content);
    expect((await (await chat.user.download(id)).text()) === content).toBe(true);
  });
});

describe('a large download', () => {
  it('breaks off when bytes change on their way', async () => {
    const { id } = await chat.add('a.txt', note(3 * MIB));
    storage.alterBodies = true;
    await expect((await chat.user.download(id)).text()).rejects.toThrow('terminated');
  });

  it('goes on when storage hangs up halfway, as it does on a slow reader', async () => {
    const content = note(3 * MIB);
    const { id } = await chat.add('a.txt', content);
    storage.hangUpAfterBytes = 0.7 * MIB;
    expect((await (await chat.user.download(id)).text()) === content).toBe(true);
  });
});

it('many page pictures share one local copy, and pixels that go to a model read no original', async () => {
  const pages = Array.from({ length: 12 }, (_, index) => `Page ${index} ${randomBytes(4).toString('hex')}`);
  const { id, resourceId } = await chat.add('a.pdf', await textPdf(pages));
  const [key] = await attache.keysOf(id);
  await eventually(async () => (await attache.spooledFiles()).length === 0);
  storage.requests.length = 0;
  const thumbnails = await Promise.all(
    pages.map((_, at) => chat.user.download(id, `variant=thumbnail&page=${at + 1}`)),
  );
  expect(thumbnails.map(({ status }) => status)).toEqual(pages.map(() => 200));
  for (const page of [1, 2, 1])
    await chat.user.read(`${chat.path}/resources/${resourceId}/data-url?page=${page}`);
  expect(
    storage.requests.filter((request) => request.startsWith('GET') && request.includes(key)),
  ).toHaveLength(1);
});

it("what is made from a user's files has a quota of its own, which deleting frees", async () => {
  const used = async () => {
    const statement =
      'SELECT bytes::int FROM derived_usage JOIN users ON id = user_id WHERE external_id = $1';
    return (await attache.sql(statement, [chat.user.session.userId]))[0]?.bytes ?? 0;
  };
  const long = await chat.add('long.txt', note(200_000));
  await chat.user.wholeText(long.id);
  expect(await used()).toBeGreaterThanOrEqual(200_000);

  const strict = await attache.startApi({ USER_STORAGE_MB: 0.1 });
  const { id } = await chat.add('a.pdf', await textPdf([note()]));
  const thumbnail = async () => (await chat.user.at(strict.url).download(id, 'variant=thumbnail')).status;
  expect(await thumbnail()).toBe(413);
  await chat.user.delete(`/v1/attachments/${long.id}`).expect(204);
  expect(await thumbnail()).toBe(200);
  await strict.stop();
  await chat.user.delete(`/v1/attachments/${id}`).expect(204);
  expect(await used()).toBe(0);
});

it('a wrong storage folder fails the health check, and neither takes files nor marks any as lost', async () => {
  const { id } = await chat.add('a.txt', note());
  const STORAGE_DIR = await mkdtemp(join(tmpdir(), 'attache-wrong-'));
  const astray = await attache.startApi({ STORAGE_DIR });
  const user = chat.user.at(astray.url);
  await new Client(astray.url).get('/health/ready').expect(problem(503, 'unavailable'));
  await user.upload(chat.id, 'b.txt', note()).expect(problem(503, 'storage_unavailable'));
  expect((await user.download(id)).status).toBe(503);
  expect(astray.output).toContain('Check STORAGE_DIR');
  await astray.stop();
  await rm(STORAGE_DIR, { recursive: true });
  expect((await chat.user.download(id)).status).toBe(200);
});

it("a worker on a copy of an older database leaves the original's newer files alone", async () => {
  const copy = new Installation();
  await copy.prepare({ SWEEP_GRACE_S: 0.1 });
  await (await copy.startWorker()).stop();
  const [{ id: installationId }] = await attache.sql('SELECT id FROM installation');
  await copy.sql('UPDATE installation SET id = $1', [installationId]);
  const { id } = await chat.add('a.txt', note());

  const worker = await copy.startWorker();
  await eventually(() => worker.output.split('"objects":0,"msg":"swept"').length > 15);
  await copy.stop();
  expect((await chat.user.download(id)).status).toBe(200);
});
