import { parse as parseDisposition } from 'content-disposition';
import iconv from 'iconv-lite';
import sharp from 'sharp';
import {
  docx,
  encryptedOffice,
  encryptedOpenDocument,
  odt,
  paragraph,
  pptx,
  shape,
} from './fixtures/documents.ts';
import { cornersOf, frames, heic, quarters, UPRIGHT } from './fixtures/pictures.ts';
import { problem, type User } from './support/client.ts';
import { useInstallation } from './support/installation.ts';

const attache = useInstallation({ MAX_MEGAPIXELS: 1, MAX_UNZIPPED_MB: 1 });
let user: User;
let chat: string;

beforeEach(async () => {
  user = await attache.signIn();
  chat = await user.newChat();
});

/** Uploads as a browser does, claiming a type. */
function upload(filename: string, content: string | Uint8Array, contentType: string) {
  const path = `/v1/conversations/${chat}/attachments`;
  return user.post(path).attach('file', Buffer.from(content), { filename, contentType });
}

async function bytesOf(id: string, query = '') {
  return Buffer.from(await (await user.download(id, query)).arrayBuffer());
}

describe('a name', () => {
  it.each(['отчёт за май.txt', '会議の記録.txt', 'تقرير.txt', 'résumé 😀.txt'])(
    'like %s comes back as it was',
    async (name) => {
      const row = await user.add(chat, name.normalize('NFD'), 'Text');
      expect(row.filename).toBe(name);
      const { headers } = await user.download(row.id);
      expect(parseDisposition(headers.get('content-disposition')).parameters.filename).toBe(name);
    },
  );

  it('that is very long is shortened, and keeps its extension', async () => {
    const row = await user.add(chat, `${'長'.repeat(900)}.csv`, 'a,b\n1,2\n');
    expect(row).toMatchObject({ status: 'ready', kind: 'sheet', filename: `${'長'.repeat(251)}.csv` });
  });

  it('that two files share keeps them apart', async () => {
    const rows = await Promise.all(['One', 'Two'].map((text) => user.add(chat, 'notes.txt', text)));
    expect(rows[0].resourceId).not.toBe(rows[1].resourceId);
    expect(await Promise.all(rows.map(({ id }) => user.wholeText(id)))).toEqual(['One', 'Two']);
    expect((await Promise.all(rows.map(({ id }) => bytesOf(id)))).map(String)).toEqual(['One', 'Two']);
  });
});

it('takes the type from the content, not from the browser or the name', async () => {
  const picture = await upload('a.pdf', await quarters().png().toBuffer(), 'application/pdf').expect(202);
  expect(picture.body).toMatchObject({ kind: 'image', mimeType: 'image/png' });
  const text = await upload('a.bmp', 'BMW and MZ are makes\n', 'image/bmp').expect(202);
  expect(text.body).toMatchObject({ kind: 'text', mimeType: 'text/plain' });
  await upload('a.txt', Buffer.alloc(100), 'text/plain').expect(problem(415, 'unsupported_type'));
});

describe('text', () => {
  it.each([
    ['shift_jis', '名前,年齢\n田中,30\n'],
    ['gb18030', '姓名,年龄\n张三,30\n'],
    ['windows-1251', 'Имя,Город\nИван,Москва\n'],
    ['utf-16be', '\ufeffname,city\nZoë,東京\n'],
  ])('in %s is read, and downloads untouched with its charset', async (encoding, text) => {
    const bytes = iconv.encode(text, encoding);
    const row = await user.add(chat, 'people.csv', bytes);
    expect(row).toMatchObject({ status: 'ready', encoding });
    expect(await user.wholeText(row.id)).toContain(text.replace('\ufeff', ''));
    expect((await user.download(row.id)).headers.get('content-type')).toBe(`text/csv; charset=${encoding}`);
    expect(await bytesOf(row.id)).toEqual(bytes);
  });

  it('is right at its end, however long its plain start', async () => {
    const text = `${'a plain line\n'.repeat(40_000)}Привет из Москвы, до свидания\n`;
    const row = await user.add(chat, 'long.log', iconv.encode(text, 'windows-1251'));
    expect(row).toMatchObject({ encoding: 'windows-1251', truncated: true });
    expect((await user.wholeText(row.id)).slice(-60)).toBe(text.slice(-60));
  });

  it('is read in the encoding that the upload names', async () => {
    const bytes = Buffer.from(Array.from({ length: 128 }, (_, index) => 128 + ((index * 37) % 128)));
    const { body } = await user.upload(chat, 'a.txt', bytes).field('encoding', 'koi8-r').expect(202);
    expect(await user.settled(body.id)).toMatchObject({ status: 'ready', encoding: 'koi8-r' });
  });

  it('with a NUL is stored, before the cut and past it', async () => {
    const filler = 'a plain line\n'.repeat(6000);
    const row = await user.add(chat, 'a.log', `first\0 line\n${filler}last\0 line\n`);
    expect(row).toMatchObject({ status: 'ready', truncated: true });
    expect(await user.wholeText(row.id)).toBe(`first line\n${filler}last line\n`);
  });
});

describe('a picture', () => {
  it('reaches the model upright and without its place, and the original is untouched', async () => {
    const photo = await quarters()
      .rotate(270)
      .withMetadata({ orientation: 6 })
      .withExifMerge({ IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '51/1 30/1 3230/100' } })
      .jpeg()
      .toBuffer();
    const row = await user.add(chat, 'photo.jpg', photo);
    expect(row).toMatchObject({ status: 'ready', pixels: true, width: 128, height: 64 });
    for (const variant of ['model', 'thumbnail']) {
      const picture = await bytesOf(row.id, `variant=${variant}`);
      expect(await cornersOf(picture)).toEqual(UPRIGHT);
      expect((await sharp(picture).metadata()).exif).toBeUndefined();
    }
    expect(await bytesOf(row.id)).toEqual(photo);
  });

  it.each([
    ['image/heic', async () => heic()],
    ['image/webp', () => quarters().webp().toBuffer()],
    ['image/avif', () => quarters().avif().toBuffer()],
  ])('of type %s reaches the model as JPEG or PNG', async (mimeType, make) => {
    const row = await user.add(chat, 'picture', await make());
    expect(row).toMatchObject({ status: 'ready', mimeType });
    const response = await user.download(row.id, 'variant=model');
    expect(response.headers.get('content-type')).toMatch(/^image\/(jpeg|png)$/);
    expect(await cornersOf(Buffer.from(await response.arrayBuffer()))).toEqual(UPRIGHT);
  });

  it('with several pages shows any of them', async () => {
    const row = await user.add(chat, 'fax.tif', await (await frames('red', 'blue')).tiff().toBuffer());
    expect(await cornersOf(await bytesOf(row.id, 'variant=model&page=2'))).toEqual(Array(4).fill('blue'));
  });
});

it.each([
  [
    'a.docx',
    docx(paragraph('Hello'), { footer1: ['w:ftr', paragraph('Draft')] }),
    'Hello\n\nFooter: Draft\n',
  ],
  [
    'a.pptx',
    pptx([{ shapes: shape('Hello'), notes: 'Smile' }]),
    '[Slide 1]\n\nHello\n\nSpeaker notes:\n> Smile\n',
  ],
  ['a.odt', odt('<text:p>Hello</text:p>'), 'Hello\n'],
  ['a.html', '<script>go()</script><h1>Hello</h1>', '# Hello\n'],
])('%s becomes Markdown', async (name, file, text) => {
  const row = await user.add(chat, name, file);
  expect(row).toMatchObject({ status: 'ready', kind: 'document', textChars: text.length });
  expect(await user.wholeText(row.id)).toBe(text);
});

it.each([
  ['locked.docx', 'password_protected', async () => encryptedOffice()],
  ['locked.xlsx', 'password_protected', async () => encryptedOffice()],
  ['locked.odt', 'password_protected', async () => encryptedOpenDocument('content.xml')],
  ['past MAX_MEGAPIXELS.png', 'too_large', () => quarters(1001, 1000).png().toBuffer()],
  ['past MAX_UNZIPPED_MB.docx', 'too_large', async () => docx(paragraph(' '.repeat(2 ** 20)))],
  ['cut.png', 'unreadable', async () => (await quarters().png().toBuffer()).subarray(0, 80)],
])('%s is admitted, and fails as %s', async (name, error, make) => {
  expect(await user.add(chat, name, await make())).toMatchObject({ status: 'failed', error });
});
