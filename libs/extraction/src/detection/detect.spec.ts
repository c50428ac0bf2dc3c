import { createHash } from 'node:crypto';
import iconv from 'iconv-lite';
import { compoundFile, zip } from '../../../../test/fixtures/containers.ts';
import { docx, encryptedOffice, odt, paragraph, pptx, shape } from '../../../../test/fixtures/documents.ts';
import { heic, quarters } from '../../../../test/fixtures/pictures.ts';
import { detectionOf, textOf } from '../../../../test/fixtures/reading.ts';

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
    ['an archive', zip({ 'notes.txt': 'Hello' })],
    ['a cut archive', zip({ 'notes.txt': 'Hello' }).subarray(0, 50)],
    ['a program', Buffer.concat([Buffer.from('\x7fELF\x02\x01\x01'), Buffer.alloc(200)])],
    ['an old Word file that embeds a workbook', compoundFile({ WordDocument: 'x', 'Pool/Workbook': 'y' })],
  ])('of %s is not supported', async (_what, bytes) => {
    await expect(detectionOf(bytes, 'a.txt')).rejects.toEqual(refusal('unsupported_type'));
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
    ['windows-1252', 'item,price\nTea,£3.50\nCake,£4\n'],
    ['windows-1252', 'name,city\nPeña,Madrid\n'],
    ['windows-1252', 'It’s a “quoted” word – really\n'],
  ];

  it.each(TABLES)('of a short table in %s is found', async (encoding, text) => {
    expect(await detectionOf(iconv.encode(text, encoding), 'a.csv')).toMatchObject({ encoding });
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

  it('stays UTF-8 when one character is cut in half', async () => {
    const line = 'Le café est déjà prêt.\n';
    const bytes = Buffer.concat([Buffer.from(line.repeat(3)), Buffer.of(0xc3), Buffer.from(line)]);
    expect(await textOf(bytes)).toBe(`${line.repeat(3)}\ufffd${line}`);
  });

  it('of bytes that spell no language cannot be told, but may be given', async () => {
    const bytes = scrambled(2000).map((byte) => byte | 0x80);
    await expect(detectionOf(bytes)).rejects.toEqual(refusal('unsupported_encoding'));
    expect(await detectionOf(bytes, 'a.txt', 'latin1')).toMatchObject({ encoding: 'windows-1252' });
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
