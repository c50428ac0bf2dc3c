import { createHash } from 'node:crypto';
import iconv from 'iconv-lite';
import { compoundFile, zip } from '../../../../test/fixtures/containers.ts';
import { docx, encryptedOffice, odt, paragraph, pptx, shape } from '../../../../test/fixtures/documents.ts';
import { heic, quarters } from '../../../../test/fixtures/pictures.ts';
import { detectionOf, extractionOf, textOf } from '../../../../test/fixtures/reading.ts';

const scrambled = (outputLength: number) => createHash('shake256', { outputLength }).update('seed').digest();
const refusal = (code: string) => expect.objectContaining({ code });
const PLAIN_ROWS = 'id,name,amount\n' + '1,plain row,30\n'.repeat(70_000);

describe('the type', () => {
  it.each(['png', 'jpeg', 'webp', 'gif', 'avif', 'tiff'] as const)(
    'of a %s is not its name’s',
    async (format) => {
      const picture = await quarters().toFormat(format).toBuffer();
      expect(await detectionOf(picture, 'notes.txt')).toMatchObject({
        format,
        kind: 'image',
        encoding: null,
      });
    },
  );

  it.each([
    ['heic', heic()],
    ['docx', docx(paragraph('Hello'))],
    ['pptx', pptx([{ shapes: shape('Hello') }])],
    ['odt', odt('<text:p>Hello</text:p>')],
    ['zip', zip({ 'notes.txt': 'Hello' })],
    ['xls', compoundFile({ Workbook: 'records' })],
    ['docx', zip({ 'word/media/film.bin': scrambled(3_000_000), 'word/document.xml': '<w:document/>' })],
  ])('of a %s is not its name’s', async (format, bytes) => {
    expect(await detectionOf(bytes, 'photo.jpg')).toMatchObject({ format });
  });

  it.each([
    ['a.csv', 'csv'],
    ['a.TSV', 'tsv'],
    ['a.htm', 'html'],
    ['a.md', 'markdown'],
    ['a.json', 'text'],
    ['Makefile', 'text'],
    ['a.pdf', 'text'],
    ['a.png', 'text'],
    ['a.xlsx', 'text'],
  ])('of plain text named %s is %s', async (name, format) => {
    expect(await detectionOf('one,two\n', name)).toMatchObject({ format, encoding: 'utf-8' });
  });

  it.each([
    'BMW',
    'MZ',
    'ID3',
    'GIF89a',
    'OTTO',
    'PK',
    'BZh',
    'RIFF',
    'fLaC',
    'II*',
    'PAR1',
    '%PDF-',
    '%!PS',
    '{\\rtf1',
  ])('of text that begins with %s is text', async (start) => {
    const text = `${start} steht für München und Köln\n`;
    for (const encoding of ['utf-8', 'windows-1252']) {
      expect(await textOf(iconv.encode(text, encoding))).toBe(text);
    }
  });

  it.each([
    ['random bytes', scrambled(4000)],
    ['zeros', Buffer.alloc(4000)],
    ['a program', Buffer.concat([Buffer.from('\x7fELF\x02\x01\x01'), Buffer.alloc(200)])],
    ['an old Word file that embeds a workbook', compoundFile({ WordDocument: 'x', 'Pool/Workbook': 'y' })],
  ])('of %s is not supported', async (_what, bytes) => {
    await expect(detectionOf(bytes, 'a.txt')).rejects.toEqual(refusal('unsupported_type'));
  });

  it('of a zip that only holds the parts of another type is zip', async () => {
    const sources = zip({ 'META-INF/MANIFEST.MF': 'Main-Class: App', 'App.java': 'class App {}' });
    expect(await detectionOf(sources, 'sources.zip')).toMatchObject({ format: 'zip' });
    expect(await detectionOf(docx(paragraph('Hello')), 'a.zip')).toMatchObject({ format: 'docx' });
  });

  it('of plain text after a damaged PDF header follows its name', async () => {
    expect(await detectionOf('%PDF-1.7 and no more', 'a.pdf')).toMatchObject({ format: 'pdf' });
    expect(await detectionOf('%PDF-1.7 and no more', 'a.txt')).toMatchObject({ format: 'text' });
  });

  it('of an encrypted Office file, which cannot be seen, follows its name', async () => {
    expect(await detectionOf(encryptedOffice(), 'a.xlsx')).toMatchObject({ format: 'xlsx' });
    expect(await detectionOf(encryptedOffice(), 'a.png')).toMatchObject({ format: 'docx' });
  });
});

describe('the encoding', () => {
  const TABLES = [
    ['shift_jis', '名前,年齢\n田中,30\n'],
    ['euc-jp', '商品,価格\n東京のりんご,100\n'],
    ['iso-2022-jp', '商品,価格\n東京のりんご,100\n'],
    ['gb18030', '姓名,年龄\n张三,30\n'],
    ['big5', '姓名,年齡\n張三,30\n'],
    ['euc-kr', '이름,나이\n김철수,30\n'],
    ['windows-1251', 'Имя;Город\nИван;Москва\n'],
    ['koi8-r', 'Имя;Город\nИван;Москва\n'],
    ['windows-1250', 'Miasto;Ulica\nŁódź;Świętokrzyska\nGdańsk;Długa\n'],
    ['windows-1252', 'sensor,value\nHall,21.5°C\nRoof,19.0°C\n'],
    ['windows-1252', 'name,city\nPeña,Madrid\n'],
    ['windows-1252', 'It’s a “quoted” word – really\n'],
  ];

  it.each(TABLES)('of a short table in %s is found', async (encoding, text) => {
    expect(await textOf(iconv.encode(text, encoding))).toBe(text);
  });

  it.each([...TABLES.filter(([it]) => it !== 'iso-2022-jp'), ['utf-8', 'Zoë,€5\n']])(
    'is %s when only the end of a long file shows it',
    async (encoding, end) => {
      expect((await textOf(iconv.encode(PLAIN_ROWS + end, encoding))).slice(PLAIN_ROWS.length)).toBe(end);
    },
  );

  it('of accents among many numbers is not an Asian one', async () => {
    const names = ['España', 'Japón', 'México', 'Túnez'];
    const text = Array.from({ length: 200 }, (_, i) => `${i},${names[i % 4]},${i * 7919},${i * 31.5},2024\n`);
    expect(await detectionOf(iconv.encode(text.join(''), 'latin1'))).toMatchObject({
      encoding: 'windows-1252',
    });
  });

  it.each([
    ['utf-8', true],
    ['utf-16le', true],
    ['utf-16be', true],
    ['utf-32le', true],
    ['utf-32be', true],
    ['utf-16le', false],
    ['utf-16be', false],
  ])('%s is read, with a byte order mark: %s', async (encoding, addBOM) => {
    for (const text of ['Plain words only\n', 'Grüße 😀 from 東京\n'.repeat(5000), `${PLAIN_ROWS}Привет\n`]) {
      expect((await textOf(iconv.encode(text, encoding, { addBOM }))) === text).toBe(true);
    }
  });

  it('that a page declares is taken, unless its bytes deny it', async () => {
    const page = (charset: string) =>
      `<html><head><!-- ${'x'.repeat(99)} --><meta charset="${charset}"></head><p>Nr 5 ł`;
    expect(await textOf(iconv.encode(page('iso-8859-2'), 'iso-8859-2'), 'a.html')).toBe('Nr 5 ł\n');
    expect(await textOf(page('iso-8859-2') + ' ', 'a.html')).toBe('Nr 5 ł\n');
  });

  it.each([
    ['ASCII', 'plain', false],
    ['UTF-8', 'Zoë', false],
    ['UTF-8 that is longer than the part looked at', `a${'東京'.repeat(50_000)}`, false],
    ['UTF-16', iconv.encode('Zoë', 'utf-16le', { addBOM: true }), false],
    ['a page that declares it', iconv.encode('<meta charset="latin1">Köln', 'latin1'), false],
    [
      'XML that declares it',
      iconv.encode('<?xml version="1.0" encoding="koi8-r"?><a>Да</a>', 'koi8-r'),
      false,
    ],
    ['a page that wrongly declares UTF-8', iconv.encode('<meta charset="utf-8">Köln', 'latin1'), true],
    ['legacy text', iconv.encode('Köln', 'latin1'), true],
  ])('of %s is told from a guess', async (_what, content, encodingGuessed) => {
    expect(await detectionOf(content)).toMatchObject({ encodingGuessed });
  });

  it('that some bytes break is told as damage', async () => {
    const { warnings } = await extractionOf(Buffer.from('\xef\xbb\xbfcaf\xe9 au lait', 'latin1'));
    expect(warnings).toEqual([{ code: 'damaged', detail: expect.stringContaining('not valid utf-8') }]);
    expect((await extractionOf('café au lait')).warnings).toEqual([]);
  });

  it('that the uploader names is no guess', async () => {
    const detection = await detectionOf(iconv.encode('£3.50', 'latin1'), 'a.txt', 'latin1');
    expect(detection).toMatchObject({ encoding: 'windows-1252', encodingGuessed: false });
  });

  it('that we cannot decode is refused', async () => {
    const page = Buffer.from('<meta charset="iso-2022-kr">\x1b$)C\x0e!!\x0f', 'latin1');
    await expect(detectionOf(page)).rejects.toEqual(refusal('unsupported_encoding'));
  });
});

it.each([
  ['a NUL', 'before\0after', 'beforeafter'],
  ['the padding of a crashed log', `started\n${'\0'.repeat(4096)}`, 'started\n'],
  ['colour codes', '\x1b[32mok\x1b[0m one\n\x1b[31mfailed\x1b[0m two\n', 'ok one\nfailed two\n'],
  ['any line ends', 'one\r\ntwo\rthree\n\x1a', 'one\ntwo\nthree\n'],
])('text with %s is text, and comes out clean', async (_what, text, clean) => {
  expect(await textOf(text)).toBe(clean);
});
