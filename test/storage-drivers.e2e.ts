import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { loadSettings } from '#settings';
import { chooseDriver } from '#storage';

const scratch = mkdtempSync(join(tmpdir(), 'attache-storage-'));
afterAll(() => rmSync(scratch, { recursive: true }));

describe.each([
  ['S3', { S3_BUCKET: `test-${randomUUID()}`, STORAGE_DIR: '' }],
  ['folder', { STORAGE_DIR: join(scratch, 'not', 'made', 'yet') }],
])('the %s driver', (_name, settings) => {
  const driver = chooseDriver(loadSettings({ ...process.env, ...settings }));
  const put = (key: string, bytes: Buffer) => driver.put(key, () => Readable.from([bytes]), bytes.length);
  const keysIn = async (folder: string) =>
    (await Array.fromAsync(driver.list(folder))).map(({ key }) => key).sort();

  beforeAll(() => Promise.all([driver.prepare(), driver.prepare()]));

  it.each([1, 70_000, 9_000_000])('gives back %i bytes', async (size) => {
    const bytes = randomBytes(size);
    await put(`sizes/${size}`, bytes);
    expect((await buffer(await driver.get(`sizes/${size}`))).equals(bytes)).toBe(true);
  });

  it('gives ranges with both ends', async () => {
    await put('ranges/digits', Buffer.from('0123456789'));
    const read = async (start: number, end: number) =>
      String(await buffer(await driver.get('ranges/digits', { start, end })));
    expect([await read(0, 0), await read(0, 3), await read(4, 6), await read(9, 9)]).toEqual([
      '0',
      '0123',
      '456',
      '9',
    ]);
  });

  it('gives null for what is absent or removed, and removes that without complaint', async () => {
    await put('removed/key', Buffer.from('x'));
    await driver.remove('removed/key');
    for (const key of ['removed/key', 'never/there']) {
      await driver.remove(key);
      expect(await driver.get(key)).toBeNull();
      expect(await driver.get(key, { start: 0, end: 1 })).toBeNull();
    }
  });

  it('stores nothing of a source that fails halfway', async () => {
    async function* failing() {
      yield randomBytes(100_000);
      throw new Error('The disk failed');
    }
    await expect(driver.put('failed/key', () => Readable.from(failing()), 200_000)).rejects.toThrow();
    expect(await keysIn('failed')).toEqual([]);
  });

  it('lists one folder, with times, and not one whose name only starts alike', async () => {
    for (const key of ['list/b', 'list/a', 'list-too/c']) await put(key, Buffer.from('x'));
    expect(await keysIn('list')).toEqual(['list/a', 'list/b']);
    expect(await keysIn('empty')).toEqual([]);
    const [{ modifiedAt }] = await Array.fromAsync(driver.list('list'));
    expect(Math.abs(Date.now() - modifiedAt.getTime())).toBeLessThan(600_000);
  });
});

it('the S3 driver sends a file again after a dropped connection and a SlowDown, but not for ever', async () => {
  const faults: (number | 'drop')[] = [];
  const flaky = createServer((incoming, answer) => {
    const fault = faults.shift();
    if (fault === 'drop') return incoming.socket.destroy();
    if (fault) return incoming.resume().once('end', () => answer.writeHead(fault).end());
    const { method, headers, url } = incoming;
    const passed = request(process.env.S3_ENDPOINT + url, { method, headers }, (response) =>
      response.pipe(answer.writeHead(response.statusCode, response.headers)),
    );
    incoming.pipe(passed);
  });
  await once(flaky.listen(0, '127.0.0.1').unref(), 'listening');
  const S3_ENDPOINT = `http://127.0.0.1:${(flaky.address() as AddressInfo).port}`;
  const driver = chooseDriver(loadSettings({ ...process.env, S3_ENDPOINT, S3_BUCKET: randomUUID() }));
  const put = (key: string) => driver.put(key, () => Readable.from(['whole']), 5);
  await driver.prepare();

  faults.push('drop', 503);
  await put('flaky/passes');
  expect(String(await buffer(await driver.get('flaky/passes')))).toBe('whole');
  faults.push(500, 500, 500);
  await expect(put('flaky/lasts')).rejects.toMatchObject({ code: 500 });
  flaky.close();
});
