import { randomBytes, randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { globalAgent } from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { jest } from '@jest/globals';
import { loadSettings } from '#settings';
import { chooseDriver } from '#storage';
import { useS3Proxy } from './support/s3-proxy.ts';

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

describe('the S3 driver', () => {
  const proxy = useS3Proxy();
  const S3_BUCKET = `test-${randomUUID()}`;
  const driverWith = (settings = {}) =>
    chooseDriver(loadSettings({ ...process.env, S3_ENDPOINT: proxy.url, S3_BUCKET, ...settings }));
  const put = (key: string) => driverWith().put(key, () => Readable.from(['whole']), 5);
  beforeAll(() => driverWith().prepare());

  it.each(['drop', 429, 500, 502, 503, 504] as const)('sends a file again after %s', async (fault) => {
    proxy.faults.push(fault, fault);
    await put(`flaky/${fault}`);
    expect(String(await buffer(await driverWith().get(`flaky/${fault}`)))).toBe('whole');
  });

  it('does not try for ever', async () => {
    proxy.faults.push(500, 500, 500);
    await expect(put('flaky/lasts')).rejects.toMatchObject({ code: 500 });
  });

  it('takes a 404 for deleting an absent key as success, and no other refusal', async () => {
    proxy.faults.push(404, 403);
    await driverWith().remove('absent/key');
    await expect(driverWith().remove('absent/key')).rejects.toThrow();
  });

  it("can put the bucket into the host's name", async () => {
    const { port } = new URL(proxy.url);
    const hosts = [];
    const connection = jest.spyOn(globalAgent, 'createConnection').mockImplementation(({ host }) => {
      hosts.push(host);
      return connect(Number(port), '127.0.0.1');
    });
    proxy.faults.push(204);
    await driverWith({ S3_ENDPOINT: `http://localhost:${port}`, S3_ADDRESSING: 'virtual-host' }).remove(
      'some/key',
    );
    connection.mockRestore();
    expect([hosts, proxy.requests.at(-1)]).toEqual([[`${S3_BUCKET}.localhost`], 'DELETE /some/key']);
  });
});
