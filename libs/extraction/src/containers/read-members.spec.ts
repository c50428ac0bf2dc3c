import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import iconv from 'iconv-lite';
import { excerptText } from '#excerpt';
import { ParserPool, readMembers, type ContainerLimits, type Member } from '#extraction';
import { zip } from '../../../../test/fixtures/containers.ts';
import { encryptedOffice } from '../../../../test/fixtures/documents.ts';
import { eml, msg } from '../../../../test/fixtures/mail.ts';
import { textPdf } from '../../../../test/fixtures/pdf.ts';
import { extractionOf, LIMITS, textOf, withSource } from '../../../../test/fixtures/reading.ts';

// Every archive here, past a limit or not, is dealt with under these caps on memory and time.
const parsers = new ParserPool({
  size: 1,
  warm: false,
  background: false,
  memoryMb: 400,
  limits: LIMITS,
  onRestart,
});
const timeoutMs = 30_000;
const restarts: string[] = [];
function onRestart(reason: string) {
  restarts.push(reason);
}
afterEach(() => expect(restarts).toEqual([]));
afterAll(() => parsers.close());

function unpack(file: Uint8Array, overrides: Partial<ContainerLimits> = {}) {
  return withSource(file, 'file', async (source) => {
    const members: (Member & { text: string; bytes: Buffer })[] = [];
    const warnings = await readMembers(source, {
      ...{ parsers, timeoutMs, folder: dirname(source.path), budget: 1000 },
      limits: { members: 100, depth: 3, unpackedBytes: 2 ** 24, ...overrides },
      onMember(member) {
        members[member.position] = {
          ...member,
          text: excerptText(member.extraction.excerpt),
          bytes: readFileSync(member.path),
        };
      },
    });
    return {
      members,
      details: warnings.map(({ detail }) => detail),
      written: readdirSync(dirname(source.path), { recursive: true }),
    };
  });
}

/** Changes a number in the archive's list of its entries. */
function withField(archive: Buffer, name: string, offset: number, change: (value: number) => number): Buffer {
  const at = archive.lastIndexOf(name) - 46 + offset;
  archive.writeUInt32LE(change(archive.readUInt32LE(at)) >>> 0, at);
  return archive;
}
const [FLAGS, CHECKSUM, SIZE] = [8, 16, 24];

it('reads the members of containers inside containers, each under its own', async () => {
  const pdf = Buffer.from(await textPdf(['Lease']));
  const earlier = eml({ subject: 'Earlier', text: 'Old', attachments: { 'lease.pdf': pdf } });
  const outlook = msg({ body: 'Hi', forwarded: { subject: 'Inner', body: 'Deep' } });
  const { members, details } = await unpack(
    eml({ text: 'New', attachments: { 'a.eml': earlier, 'b.msg': outlook } }),
  );
  expect(members).toMatchObject([
    { filename: 'Earlier.eml', parentPosition: null, text: expect.stringContaining('Old') },
    {
      filename: 'lease.pdf',
      parentPosition: 0,
      kind: 'pdf',
      text: expect.stringContaining('Lease'),
      bytes: pdf,
    },
    { filename: 'b.msg', parentPosition: null },
    { filename: 'Inner.msg', parentPosition: 2, text: expect.stringContaining('Deep') },
  ]);
  expect(details).toEqual([]);
});

it('lists a zip’s files with their paths, and passes over clutter', async () => {
  const file = zip({
    'app/': '',
    'app/a/index.ts': 'one',
    'app/b/index.ts': 'two',
    'app/b/Index.ts': 'three',
    'app/__init__.py': '',
    '__MACOSX/app/._a': 'x',
    'app/.DS_Store': 'x',
    'app/.git/HEAD': 'x',
    'app/node_modules/left/index.js': 'x',
  });
  expect(await textOf(file)).toBe(
    'Zip archive with 4 files\n- app/a/index.ts (3 bytes)\n- app/b/index.ts (3 bytes)\n- app/b/Index.ts (5 bytes)\n- app/__init__.py (0 bytes)\n',
  );
  expect((await extractionOf(file)).warnings).toEqual([
    { code: 'not_read', detail: expect.stringContaining('node_modules') },
  ]);
  const { members } = await unpack(file);
  expect(members.map(({ filename, text }) => [filename, text])).toEqual([
    ['app/a/index.ts', 'one'],
    ['app/b/index.ts', 'two'],
    ['Index.ts', 'three'],
  ]);
});

it('takes a member’s name only as a label', async () => {
  const { members, written } = await unpack(zip({ '../../up.txt': 'a', '/etc/b\n\u202e.txt': 'b' }));
  expect(members.map(({ label }) => label)).toEqual(['up.txt', 'etc/b.txt']);
  expect(written.filter((path) => !/^(file|members-\w+(\/\d)?)$/.test(String(path)))).toEqual([]);
});

it.each([
  ['cp437', 'Übersicht März.txt'],
  ['cp850', 'Relatório de ações.txt'],
  ['windows-1252', 'Résumé détaillé.txt'],
  ['cp866', 'Отчёт за март.txt'],
  ['shift_jis', '見積書.txt'],
  ['gbk', '合同文件.txt'],
  ['big5', '會議記錄.txt'],
  ['euc-kr', '계약서.txt'],
  ['utf-8', 'Grüße 東京.txt'],
])('reads a name in %s that the zip does not declare', async (encoding, name) => {
  const raw = iconv.encode(name, encoding).toString('latin1');
  const placeholder = 'n'.repeat(raw.length);
  const file = Buffer.from(
    zip({ [placeholder]: 'a' })
      .toString('latin1')
      .replaceAll(placeholder, () => raw),
    'latin1',
  );
  expect(await textOf(file)).toContain(`- ${name} (`);
});

it('names each member that is locked, damaged or of another type, and reads the rest', async () => {
  const file = zip({
    'locked.txt': 'secret',
    'locked.docx': encryptedOffice(),
    'flipped.txt': 'changed on the way',
    'swollen.txt': 'x'.repeat(2_000_000),
    'cut.zip': zip({ 'a.txt': 'Hello' }).subarray(0, 50),
    'tool.exe': Buffer.concat([Buffer.from('\x7fELF\x02\x01\x01'), Buffer.alloc(200)]),
    'good.txt': 'Fine',
  });
  withField(file, 'locked.txt', FLAGS, (flags) => flags | 1);
  withField(file, 'flipped.txt', CHECKSUM, (checksum) => checksum ^ 1);
  withField(file, 'swollen.txt', SIZE, () => 10);
  const { members, details } = await unpack(file);
  expect(members).toMatchObject([{ filename: 'good.txt', text: 'Fine' }]);
  expect(details).toEqual([
    '"locked.txt", "locked.docx" were not read, because they are locked with a password.',
    '"flipped.txt", "swollen.txt", "cut.zip" were not read, because they are damaged.',
    '"tool.exe" was not read, because it is of a type that cannot be read.',
  ]);
});

describe('the limits, which count through all containers', () => {
  const nested = (depth: number): Buffer =>
    zip(depth === 1 ? { 'a.txt': 'a' } : { 'a.zip': nested(depth - 1) });
  const inner = zip({ 'a.txt': 'x'.repeat(5000), 'b.txt': 'b' });
  const twice = zip({ 'one.zip': inner, 'two.zip': inner });

  it.each([
    ['members', twice, 6, 'more than 5 files'],
    ['unpackedBytes', twice, 2 * (inner.length + 5001), 'Unpacked, this is over'],
    ['depth', nested(4), 4, 'more than 3 deep'],
  ])('on %s take an archive at it, and refuse one past it', async (limit, file, most, named) => {
    expect((await unpack(file, { [limit]: most })).details).toEqual([]);
    await expect(unpack(file, { [limit]: most - 1 })).rejects.toMatchObject({
      code: 'too_large',
      advice: expect.stringContaining(named),
    });
  });

  it('refuse gigabytes before anything is unpacked', async () => {
    const bomb = withField(zip({ 'zeros.txt': '0' }), 'zeros.txt', SIZE, () => 4e9);
    await expect(unpack(bomb)).rejects.toThrow('too_large');
    await expect(unpack(eml({ text: 'Hi', attachments: { 'a.zip': bomb } }))).rejects.toThrow('too_large');
  });
});
