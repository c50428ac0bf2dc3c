import { zip } from '../../../test/fixtures/containers.ts';
import { withFile } from '../../../test/fixtures/reading.ts';
import { ZipArchive } from './zip-archive.ts';

const READERS = {
  buffer: (archive: ZipArchive, name: string) => archive.buffer(name),
  stream: async (archive: ZipArchive, name: string) =>
    Buffer.concat(await Array.fromAsync(archive.stream(name))),
};

describe.each(Object.entries(READERS))('%s', (_name, reader) => {
  const read = (file: Buffer, name: string, unzippedBytes = Infinity) =>
    withFile(file, async (path) => {
      await using archive = await ZipArchive.open(path, { unzippedBytes });
      return (await reader(archive, name)).toString();
    });
  const large = () => zip({ part: 'x'.repeat(500_000) });

  it('finds an entry whatever its case and slashes', async () => {
    const file = zip({ 'Word\\Document.xml': 'text', empty: '' });
    expect(await read(file, '/word/document.xml')).toBe('text');
    expect(await read(file, 'empty')).toBe('');
    await expect(read(file, 'other')).rejects.toThrow('unreadable');
  });

  it('reads up to the limit, and no further', async () => {
    expect(await read(large(), 'part', 500_000)).toHaveLength(500_000);
    await expect(read(large(), 'part', 499_999)).rejects.toThrow('too_large');
  });

  it('counts what an entry holds, not what it claims', async () => {
    const file = large();
    const claimedSizeAt = file.lastIndexOf('PK\x01\x02') + 24;
    file.writeUInt32LE(10, claimedSizeAt);
    expect(await read(file, 'part', 500_000)).toHaveLength(500_000);
    await expect(read(file, 'part', 499_999)).rejects.toThrow('too_large');
  });
});
