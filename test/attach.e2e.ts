import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Chat } from './support/chat.ts';
import { useInstallation } from './support/installation.ts';
import { attache as runCommand } from './support/launcher.ts';

const folder = mkdtempSync(join(tmpdir(), 'attache-attach-'));
const workspace = join(folder, 'work');
mkdirSync(workspace);
writeFileSync(join(workspace, 'notes #1.txt'), 'Some notes');
writeFileSync(join(workspace, 'stock.csv'), 'part,count\nwasher,12\n');
writeFileSync(join(workspace, 'empty.txt'), '');
writeFileSync(join(workspace, 'torn.pdf'), '%PDF-1.7\nand nothing more');
const notesUri = pathToFileURL(join(workspace, 'notes #1.txt')).href;

const attache = useInstallation({ STORAGE_DIR: join(folder, 'files') });
afterAll(() => rmSync(folder, { recursive: true }));

const newChat = async () => Chat.of(await attache.signIn());
const attach = ({ id, user }: Chat, ...args: string[]) =>
  runCommand(['attach', id, '--workspace', 'work', ...args], folder, {
    PUBLIC_URL: attache.url,
    ATTACHE_TOKEN: user.session.token,
  });

describe('attach', () => {
  it('uploads paths and URIs, with progress, and prints their settled rows', async () => {
    const chat = await newChat();
    const { code, stdout, stderr } = await attach(chat, 'stock.csv', notesUri);
    const rows = await chat.unsent();
    expect(rows).toMatchObject([{ kind: 'sheet' }, { filename: 'notes #1.txt' }]);
    expect(stdout).toBe(rows.map((row) => `${row.id}\t${row.resourceId}\tready\t${row.filename}\n`).join(''));
    expect([code, stderr]).toEqual([0, expect.stringContaining('stock.csv: 100% uploaded')]);
  });

  it('names a file that is refused or fails, and goes on', async () => {
    const { code, stdout, stderr } = await attach(
      await newChat(),
      '--json',
      'empty.txt',
      'torn.pdf',
      'stock.csv',
    );
    expect(JSON.parse(stdout)).toMatchObject([{ status: 'failed' }, { status: 'ready' }]);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/empty\.txt: empty_file[^]*torn\.pdf: unreadable/),
    ]);
  });

  it.each([
    ['', 'empty_path'],
    ['file://fileserver.invalid/a.txt', 'remote_uri'],
    [`${notesUri}#top`, 'uri_query_or_fragment'],
    ['file:///a%2Fb.txt', 'invalid_path'],
    ['absent.txt', 'file_unreadable'],
  ])('uploads nothing when a path is "%s"', async (path, fault) => {
    const chat = await newChat();
    expect(await attach(chat, 'stock.csv', path)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(fault),
    });
    expect(await chat.unsent()).toEqual([]);
  });

  it("says so when the chat is not the user's", async () => {
    const chat = new Chat(await attache.signIn(), (await newChat()).id);
    expect(await attach(chat, 'stock.csv')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not_found'),
    });
  });
});

it('locate prints where the bytes lie', async () => {
  const { id } = await (await newChat()).add('a.txt', 'Find me');
  const env = Object.fromEntries(Object.entries(attache.env).map(([name, value]) => [name, String(value)]));
  const locate = (given: string, more = {}) => runCommand(['locate', given], folder, { ...env, ...more });
  expect(readFileSync((await locate(id)).stdout.trim(), 'utf8')).toBe('Find me');
  expect((await locate(id, { STORAGE_DIR: '' })).stdout).toBe(
    `s3://attache/${(await attache.keysOf(id))[0]}\n`,
  );
  expect(await locate(randomUUID())).toMatchObject({ code: 1, stderr: expect.stringContaining('not_found') });
});
